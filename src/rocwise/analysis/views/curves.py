"""A marker's curve, with any cutoffs on it."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rocwise.analysis.views import curve_charts, explorer, methods, teaching, words
from rocwise.analysis.views.words import label, term
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.stats.measures import Cells
from rocwise.text import Message, Text

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve
    from rocwise.analysis.point import Point
    from rocwise.analysis.prevalence import AtPrevalence

HEADLINE = ("sensitivity", "specificity", "lr_positive", "lr_negative")


def section(
    curve: "Curve",
    points: Sequence["Point"] = (),
    projections: Sequence["AtPrevalence"] = (),
    notes: Sequence[Message] | None = None,
) -> Section:
    first = projections[0] if projections else None
    answer: list[Text] = [auc_sentence(curve), *map(point_sentence, points[:1])]
    charts = curve_charts.of(curve, points)
    if points:
        charts |= teaching.charts(first._point if first else points[0], first)
    return Section(
        title=label("curve_title", name=curve.name),
        answer=[*answer, *map(teaching.sentence, projections[:1])],
        notes=curve.notes if notes is None else notes,
        data=data_table(curve),
        tables=[
            auc_table([curve], detail=bool(points)),
            *_tables(points),
            *_projected(projections),
        ],
        methods=[
            *methods.of_curve(curve),
            methods.sentence("band_pointwise", level=curve._settings.level),
            *methods.of_points(points, bool(projections)),
        ],
        charts=charts,
        reported=["roc", "distribution", *(["prevalence"] if projections else [])],
        explorer=partial(explorer.of_curve, curve, points, projections),
    )


def data_table(curve: "Curve") -> Table:
    return words.data_table(curve.sample, [label(curve.direction, name=curve._marker)])


def auc_sentence(curve: "Curve") -> Message:
    below = any(note.code == "auc_below_half" for note in curve.notes)
    return Message(
        "answers.auc" + "_below_chance" * below,
        name=curve.name,
        auc=words.stated(curve.auc, "index"),
    )


def point_sentence(point: "Point") -> Message:
    rates = {name: words.stated(getattr(point, name), "percent") for name in HEADLINE[:2]}
    if point.cutoff is None:
        return Message("answers.test", **rates)
    origin = "chosen" if point.chosen else "preset"
    key = f"crossval.answer_{origin}" if point.fold_cutoffs else f"answers.{origin}"
    return Message(key, criterion=point.criterion, rule=words.rule_of(point), **rates)


def auc_table(
    curves: Sequence["Curve"], *, detail: bool = False, names: Sequence[Text] = ()
) -> Table:
    rows = [
        [
            name,
            Number(curve.n_cases, "count"),
            Number(curve.n_controls, "count"),
            words.number(curve.auc, "index"),
            Number(math.nan if curve.auc.se is None else curve.auc.se, "index"),
        ]
        for name, curve in zip(names or [curve.name for curve in curves], curves, strict=True)
    ]
    header: list[Text] = ["", term("cases"), term("controls"), term("auc"), label("se")]
    title = words.with_level(label("auc_title"), curves[0].auc.confidence_level)
    return Table(title, header, rows, detail=detail)


def measure_table(
    title: Text,
    points: Sequence["Point"],
    measures: Sequence[str],
    footnotes: Sequence[Text] = (),
    *,
    names: Sequence[Text] = (),
    detail: bool = False,
) -> Table:
    """Lay out a row for each point, named by its rule unless `names` are given."""
    rows = [
        [name, words.cutoff_cell(point), *(words.measure_cell(point, each) for each in measures)]
        for name, point in zip(names or [words.rule_of(p) for p in points], points, strict=True)
    ]
    header: list[Text] = ["" if names else label("rule"), term("cutoff"), *map(term, measures)]
    return Table(
        words.with_level(title, points[0]._settings.level), header, rows, footnotes, detail
    )


def provenance(points: Sequence["Point"]) -> list[Text]:
    """Say whether each cutoff was chosen on these data, and what its intervals allow for."""
    return list(dict.fromkeys(map(_provenance, points)))


def _provenance(point: "Point") -> Text:
    origin = "chosen" if point.chosen else "preset"
    if point.fold_cutoffs:
        return Message(f"crossval.footnote_{origin}")
    if point.cutoff is None:
        return label(f"footnote_{point.interval}")
    return label(f"footnote_{origin}_{point.interval}")


def _tables(points: Sequence["Point"]) -> Iterator[Table]:
    for level in dict.fromkeys(point._settings.level for point in points):
        alike = [point for point in points if point._settings.level == level]
        yield measure_table(label("cutoffs_title"), alike, HEADLINE, provenance(alike))
        own = label("sample_prevalence_title", prevalence=alike[0].prevalence)
        predictive = "ppv", "npv", "accuracy", "odds_ratio"
        yield measure_table(own, alike, predictive, prevalence_footnotes(alike))
        if chosen := [point for point in alike if point.chosen]:
            yield _corrected(chosen)
        more = label("more_title", prevalence=alike[0].prevalence)
        yield measure_table(more, alike, ("balanced_accuracy", "youden", "f1", "mcc"), detail=True)


def prevalence_footnotes(points: Sequence["Point"]) -> list[Text]:
    fixed = any(map(methods.holds_prevalence_fixed, points))
    own = label("footnote_prevalence", prevalence=points[0].prevalence)
    return [own, *([label("footnote_fixed")] if fixed else [])]


def cutoff_interval_cell(point: "Point") -> Cell:
    assert point.cutoff_interval is not None
    if point._curve is not None and (scale := point._curve._scale).grades:
        low, high = map(scale.criterion, point.cutoff_interval.limits[:2])
        return label("graded_interval", criterion=point.criterion, low=low, high=high)
    return words.number(point.cutoff_interval, "score", shown=point.criterion)


def corrected_cell(point: "Point", name: str) -> Number:
    return Number(getattr(point, name).corrected, words.style_of(name))


def _corrected(points: Sequence["Point"]) -> Table:
    rows = [
        [words.rule_of(p), cutoff_interval_cell(p), *(corrected_cell(p, name) for name in HEADLINE)]
        for p in points
    ]
    own = words.with_level(term("cutoff"), points[0]._settings.level)
    return Table(label("corrected_title"), [label("rule"), own, *map(term, HEADLINE)], rows)


def _projected(projections: Sequence["AtPrevalence"]) -> Iterator[Table]:
    groups: dict[tuple[float, int, float], list[AtPrevalence]] = {}
    for each in projections:
        key = each.prevalence, each.population, each._point._settings.level
        groups.setdefault(key, []).append(each)
    for (prevalence, population, level), alike in groups.items():
        names = [[words.rule_of(each._point), words.cutoff_cell(each._point)] for each in alike]
        header = [label("rule"), term("cutoff")]
        yield Table(
            words.with_level(label("at_prevalence_title", prevalence=prevalence), level),
            [*header, *teaching.PREDICTIVE_HEADER],
            [
                [*name, *teaching.predictive_cells(each)]
                for name, each in zip(names, alike, strict=True)
            ],
        )
        yield Table(
            label("expected_at_title", prevalence=prevalence, population=population),
            [*header, *map(term, Cells._fields)],
            [
                [*name, *teaching.expected_cells(each)]
                for name, each in zip(names, alike, strict=True)
            ],
        )
