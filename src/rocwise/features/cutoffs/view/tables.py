"""Tables with a row for each cutoff."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.point import CurvePoint, CutoffPoint
from rocwise.features.cutoffs.rows import rows_of
from rocwise.features.cutoffs.view import sentences
from rocwise.features.tables.view import cells
from rocwise.features.tables.view.cells import HEADLINE
from rocwise.features.tables.view.methods import prevalence_footnotes
from rocwise.present.records import Cell, Number, Table
from rocwise.stats.measures import Cells
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import term

RULE = Message("cutoffs.rule")
FURTHER = ("accuracy", "balanced_accuracy", "odds_ratio", "f1", "mcc")


def cutoff_cell(point: CutoffPoint) -> Number:
    return Number(point.cutoff, "score", shown=point.criterion)


def cutoff_interval_cell(point: CurvePoint) -> Cell:
    assert point.cutoff_interval is not None
    if (scale := point.curve.scale).grades:
        lowest, highest = map(scale.criterion, point.cutoff_interval.limits[:2])
        return Message(
            "cutoffs.graded_interval", criterion=point.criterion, low=lowest, high=highest
        )
    low, high = (
        scale.attainable(each, point.curve.tally) for each in point.cutoff_interval.limits[:2]
    )
    cell = words.number(point.cutoff_interval, "score", shown=point.criterion)
    return replace(cell, low=low, high=high) if low < high else cell


def of_points(points: Sequence[CurvePoint]) -> Iterator[Table]:
    """Give what the main table leaves out."""
    for level in dict.fromkeys(point.measured.settings.level for point in points):
        alike = [point for point in points if point.measured.settings.level == level]
        if chosen := [point for point in alike if point.chosen]:
            yield _corrected(chosen)
        rows = [
            [sentences.rules(row), cutoff_cell(row.point)]
            + [cells.measure_cell(row.point, each) for each in FURTHER]
            for row in rows_of(alike)
        ]
        title = Message("cutoffs.more_title", prevalence=alike[0].prevalence)
        header = [RULE, term("cutoff"), *map(term, FURTHER)]
        yield Table(words.with_level(title, level), header, rows, prevalence_footnotes(*alike))


def _corrected(points: Sequence[CurvePoint]) -> Table:
    rows = [
        [
            point.asked.label,
            cutoff_interval_cell(point),
            *(cells.corrected_cell(point, name) for name in (*HEADLINE, "youden")),
        ]
        for point in points
    ]
    own = words.with_level(term("cutoff"), points[0].measured.settings.level)
    header = [RULE, own, *map(term, (*HEADLINE, "youden"))]
    return Table(
        Message("cutoffs.corrected_title"), header, rows, [Message("cutoffs.footnote_corrected")]
    )


def of_projections(markers: Sequence[Cutoffs]) -> Iterator[Table]:
    """Give the predictive values at each stated prevalence."""
    groups: dict[tuple[float, float | None], list[list[Cell]]] = {}
    for marker in markers:
        for row, at in marker.projected_rows:
            named: list[Cell] = [row.point.name, sentences.rules(row), cutoff_cell(row.point)]
            key = at.prevalence, at.ppv.confidence_level
            groups.setdefault(key, []).append([*named, *cells.predictive_cells(at)])
    for (prevalence, level), rows in groups.items():
        yield at_prevalence(words.label("marker"), rows, prevalence, level)


def at_prevalence(
    subject: Text, rows: Sequence[Sequence[Cell]], prevalence: float, level: float | None
) -> Table:
    """Head rows that hold a `subject`, a rule, its cutoff and its predictive values."""
    title = Message("cutoffs.at_prevalence_title", prevalence=prevalence)
    header = [subject, RULE, term("cutoff"), *cells.PREDICTIVE_HEADER]
    return Table(words.with_level(title, level), header, rows, group_columns=1)


def expected(marker: Cutoffs) -> Iterator[Table]:
    groups: dict[tuple[float, int], list[list[Cell]]] = {}
    for row, at in marker.projected_rows:
        named: list[Cell] = [sentences.rules(row), cutoff_cell(row.point)]
        key = at.prevalence, at.population
        groups.setdefault(key, []).append([*named, *cells.expected_cells(at)])
    for (prevalence, population), rows in groups.items():
        title = Message("cutoffs.expected_at_title", prevalence=prevalence, population=population)
        yield Table(title, [RULE, term("cutoff"), *map(term, Cells._fields)], rows)
