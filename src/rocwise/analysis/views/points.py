"""One 2x2 table, with every measure and what prevalence does to it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rocwise.analysis.views import curve_charts, curves, explorer, methods, teaching, words
from rocwise.analysis.views.words import label, term
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.stats.measures import VARY_WITH_PREVALENCE, Cells
from rocwise.text import Message, Text

if TYPE_CHECKING:
    from rocwise.analysis.estimate import Estimate
    from rocwise.analysis.point import Point
    from rocwise.analysis.prevalence import AtPrevalence, PrevalenceNeeded

ORDER = (
    *curves.HEADLINE,
    *("odds_ratio", "balanced_accuracy", "youden"),
    *VARY_WITH_PREVALENCE,
)


def section(
    point: "Point", projections: Sequence["AtPrevalence"] = (), *, teach: bool = False
) -> Section:
    """With `teach`, the prevalence is the subject, and the sample's own tables step back."""
    curve = point._curve
    charts = teaching.charts(point, projections[0] if projections else None)
    reported = ["matrix"] if point.fold_cutoffs and not projections else list(charts)
    if curve is None:
        data = words.data_table(point.sample, _reading(point)) if point.sample else None
        described = [methods.SOFTWARE, *methods.of_sample(point.sample, point.name)]
    else:
        data, described = curves.data_table(curve), [*methods.of_curve(curve)]
        drawn = curve_charts.of(curve, [point])
        charts = charts | drawn if teach else drawn | charts
    return Section(
        title=label("test_named", name=point.name) if point.name else label("test_title"),
        answer=[
            curves.point_sentence(point),
            *_own_ppv(point, projections),
            *map(teaching.sentence, projections),
        ],
        notes=point.notes,
        data=data,
        tables=[*_observed(point, teach), _measures(point, teach), *_projected(projections)],
        methods=[*described, *methods.of_points([point], bool(projections))],
        charts=charts,
        reported=reported,
        explorer=partial(explorer.of_point, point, projections),
    )


def needed(result: "PrevalenceNeeded") -> Section:
    rows: list[list[Cell]] = [
        [
            words.cutoff_name(point) if point.cutoff is not None else "",
            words.number(each, "percent"),
        ]
        for point, each in zip(result._points, result.prevalences, strict=True)
    ]
    title, first = label("needed_prevalence_title", ppv=result.ppv), result.prevalences[0]
    table = Table(
        words.with_level(title, first.confidence_level),
        ["", term("prevalence")],
        rows,
        detail=len(rows) == 1,
    )
    return Section(
        title, _needed_answer(result.ppv, first) if len(rows) == 1 else [], tables=[table]
    )


def _needed_answer(ppv: float, needed: "Estimate") -> list[Text]:
    if needed.value != 0:
        stated = words.stated(needed, "percent")
        return [Message("answers.needed_prevalence", ppv=ppv, prevalence=stated)]
    if needed.confidence_level is None:
        return [Message("answers.needed_none")]
    return [
        Message("answers.needed_up_to", ppv=ppv, high=needed.high, level=needed.confidence_level)
    ]


def _reading(point: "Point") -> list[Text]:
    return (
        [label("positive_when", name=point.name, criterion=point.criterion)]
        if point.criterion
        else []
    )


def _own_ppv(point: "Point", projections: Sequence["AtPrevalence"]) -> list[Text]:
    if projections or point.prevalence is None:
        return []
    ppv = words.stated(point.ppv, "percent")
    return [Message("answers.own_ppv", prevalence=point.prevalence, ppv=ppv)]


def _observed(point: "Point", detail: bool) -> Iterator[Table]:
    if point.tp is None:
        return
    tp, fn, fp, tn = point._cells
    counts = {"test_positive": (tp, fp), "test_negative": (fn, tn)}
    if point.inconclusive:
        counts["inconclusive"] = point.inconclusive["cases"], point.inconclusive["controls"]
    cases, controls = map(sum, zip(*counts.values(), strict=True))
    rows: list[list[Cell]] = [
        [term(name), *(Number(n, "count") for n in (*pair, sum(pair)))]
        for name, pair in (counts | {"total": (cases, controls)}).items()
    ]
    header: list[Text] = ["", term("diseased"), term("healthy"), term("total")]
    yield Table(label("table_title"), header, rows, detail=detail)


def _measures(point: "Point", detail: bool) -> Table:
    if point.tp is None:
        names = [name for name in ORDER if name not in VARY_WITH_PREVALENCE]
        rates: list[list[Cell]] = [[term(name), words.measure_cell(point, name)] for name in names]
        footnote = label("footnote_rates")
        return Table(
            label("measures_title"),
            [label("measure"), *_variants(point)],
            rates,
            [footnote],
            detail,
        )

    variants = _variants(point)
    header: list[Text] = [label("measure"), *variants]
    rows: list[list[Cell]] = [
        [term(name), *(words.measure_cell(each, name) for each in variants.values())]
        for name in ORDER
    ]
    shares = (Number(each.prevalence or 0.0, "percent") for each in variants.values())
    rows.append([label("sample_prevalence"), *shares])
    if point.cutoff_interval is not None:
        header.append(label("corrected"))
        corrected: list[Cell] = [*(curves.corrected_cell(point, name) for name in ORDER), ""]
        rows = [[*row, cell] for row, cell in zip(rows, corrected, strict=True)]
        rows.insert(0, [term("cutoff"), curves.cutoff_interval_cell(point), ""])
    footnotes = [*curves.provenance([point]), *curves.prevalence_footnotes([point])]
    title = words.with_level(label("measures_title"), point._settings.level)
    return Table(title, header, rows, footnotes, detail)


def _variants(point: "Point") -> dict[Text, "Point"]:
    """Name the tables that stand side by side."""
    if point.as_errors:
        return {
            label("inconclusive_left_out"): point,
            label("inconclusive_as_errors"): point.as_errors,
        }
    if point.fold_cutoffs:
        tested: dict[Text, Point] = {Message("crossval.test_set"): point.test} if point.test else {}
        return {Message("crossval.cross_validated"): point, **tested}
    return {label("estimate_column"): point}


def _projected(projections: Sequence["AtPrevalence"]) -> Iterator[Table]:
    if not projections:
        return
    yield Table(
        words.with_level(label("predictive_title"), projections[0].accuracy.confidence_level),
        [term("prevalence"), *teaching.PREDICTIVE_HEADER],
        [[Number(at.prevalence, "rate"), *teaching.predictive_cells(at)] for at in projections],
    )
    yield Table(
        label("expected_title"),
        [term("prevalence"), label("people"), *map(term, Cells._fields)],
        [
            [
                Number(at.prevalence, "rate"),
                Number(at.population, "count"),
                *teaching.expected_cells(at),
            ]
            for at in projections
        ],
    )
