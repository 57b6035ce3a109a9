"""Tables with a row for each cutoff."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rocwise.features.cutoffs.point import CurvePoint, CutoffPoint
from rocwise.features.cutoffs.view import sentences
from rocwise.features.tables.point import AtPrevalence
from rocwise.features.tables.view import cells
from rocwise.features.tables.view.cells import HEADLINE
from rocwise.features.tables.view.methods import prevalence_footnotes
from rocwise.present.records import Cell, Number, Table
from rocwise.stats.measures import Cells
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import term

RULE = Message("cutoffs.rule")


def cutoff_cell(point: CutoffPoint) -> Number:
    return Number(point.cutoff, "score", shown=point.criterion)


def cutoff_interval_cell(point: CurvePoint) -> Cell:
    assert point.cutoff_interval is not None
    if (scale := point.curve.scale).grades:
        low, high = map(scale.criterion, point.cutoff_interval.limits[:2])
        return Message("cutoffs.graded_interval", criterion=point.criterion, low=low, high=high)
    low, high = (
        scale.attainable(each, point.curve.tally) for each in point.cutoff_interval.limits[:2]
    )
    cell = words.number(point.cutoff_interval, "score", shown=point.criterion)
    return replace(cell, low=low, high=high) if low < high else cell


def measure_table(
    title: Text,
    points: Sequence[CutoffPoint],
    measures: Sequence[str],
    footnotes: Sequence[Text] = (),
    *,
    names: Sequence[Text] = (),
    detail: bool = False,
) -> Table:
    """Lay out a row for each point, named by its rule unless `names` are given."""
    rows = [
        [name, cutoff_cell(point), *(cells.measure_cell(point, each) for each in measures)]
        for name, point in zip(names or [p.asked.label for p in points], points, strict=True)
    ]
    header: list[Text] = ["" if names else RULE, term("cutoff"), *map(term, measures)]
    level = points[0].measured.settings.level
    return Table(words.with_level(title, level), header, rows, footnotes, detail)


def of_points(points: Sequence[CurvePoint]) -> Iterator[Table]:
    for level in dict.fromkeys(point.measured.settings.level for point in points):
        alike = [point for point in points if point.measured.settings.level == level]
        title = Message("cutoffs.cutoffs_title")
        yield measure_table(title, alike, HEADLINE, sentences.provenance(alike))
        own = Message("cutoffs.sample_prevalence_title", prevalence=alike[0].prevalence)
        predictive = "ppv", "npv", "accuracy", "odds_ratio"
        yield measure_table(own, alike, predictive, prevalence_footnotes(*alike))
        if chosen := [point for point in alike if point.chosen]:
            yield _corrected(chosen)
        more = Message("cutoffs.more_title", prevalence=alike[0].prevalence)
        yield measure_table(more, alike, ("balanced_accuracy", "youden", "f1", "mcc"), detail=True)


def _corrected(points: Sequence[CurvePoint]) -> Table:
    rows = [
        [
            point.asked.label,
            cutoff_interval_cell(point),
            *(cells.corrected_cell(point, name) for name in HEADLINE),
        ]
        for point in points
    ]
    own = words.with_level(term("cutoff"), points[0].measured.settings.level)
    header = [RULE, own, *map(term, HEADLINE)]
    return Table(
        Message("cutoffs.corrected_title"), header, rows, [Message("cutoffs.footnote_corrected")]
    )


def of_projections(
    points: Sequence[CurvePoint], projections: Sequence[AtPrevalence]
) -> Iterator[Table]:
    groups: dict[tuple[float, int, float], list[tuple[CurvePoint, AtPrevalence]]] = {}
    for point in points:
        for at in projections:
            if at.point is point:
                key = at.prevalence, at.population, point.measured.settings.level
                groups.setdefault(key, []).append((point, at))
    header = [RULE, term("cutoff")]
    for (prevalence, population, level), alike in groups.items():
        yield Table(
            words.with_level(Message("cutoffs.at_prevalence_title", prevalence=prevalence), level),
            [*header, *cells.PREDICTIVE_HEADER],
            [[p.asked.label, cutoff_cell(p), *cells.predictive_cells(at)] for p, at in alike],
        )
        yield Table(
            Message("cutoffs.expected_at_title", prevalence=prevalence, population=population),
            [*header, *map(term, Cells._fields)],
            [[p.asked.label, cutoff_cell(p), *cells.expected_cells(at)] for p, at in alike],
        )
