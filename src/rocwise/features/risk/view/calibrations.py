"""Calibration, of one model or of several side by side."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.features.risk.calibration import Calibration
from rocwise.present.charts import Axis, ErrorBars, Guide, Histogram, Line, LineChart, Ribbon
from rocwise.present.records import Cell, Number, Table
from rocwise.text import Message, Style, Text
from rocwise.views import words
from rocwise.views.words import label, term

Name = TypeVar("Name", bound=Text)

MOST_WITH_INTERVALS = 2  # more models than this would hide each other behind bands and points
AXIS_ENDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 1.0)
MEASURES: dict[str, tuple[Message, Style]] = {
    "intercept": (Message("risk.intercept"), "index"),
    "slope": (Message("risk.slope"), "index"),
    "observed_over_expected": (Message("risk.observed_over_expected"), "ratio"),
    "brier": (Message("risk.brier"), "index"),
}


def answer(found: Calibration) -> list[Text]:
    """State the calibration, and any fault that its intervals make clear."""
    ratio, slope = found.observed_over_expected, found.slope
    stated = words.stated(ratio, "ratio")
    if math.isnan(slope.value):
        said = [Message("risk.answer_ratio", name=found.name, ratio=stated)]
    else:
        steepness = words.stated(slope, "index")
        said = [Message("risk.answer", name=found.name, ratio=stated, slope=steepness)]
    faults = {
        "risk.too_high": ratio.high < 1,
        "risk.too_low": ratio.low > 1,
        "risk.too_extreme": slope.value > 0 and slope.high < 1,
        "risk.too_moderate": slope.low > 1,
    }
    return [*said, *(Message(key, name=found.name) for key, clear in faults.items() if clear)]


def table(models: Mapping[Name, Calibration], aucs: Sequence[Estimate] = ()) -> Table:
    """Give each model, or each cohort, a column. Their `aucs` may lead."""
    rows: list[list[Cell]] = [
        [title, *(words.number(each.estimates[name], style) for each in models.values())]
        for name, (title, style) in MEASURES.items()
    ]
    title = Message("risk.calibration_title")
    if aucs:
        rows.insert(0, [term("auc"), *(words.number(auc, "index") for auc in aucs)])
        title = Message("risk.performance_title")
    first = next(iter(models.values()))
    footnotes = [Message("risk.footnote_ideal"), *weighting(first.prevalence)]
    return Table(words.with_level(title, first.level), ["", *models], rows, footnotes)


def details(found: Calibration) -> list[Table]:
    """List the groups behind the plotted points and, where they are valid, the tests of fit."""
    rows: list[list[Cell]] = [
        [
            str(place),
            Number(group.n, "count"),
            Number(group.n_cases, "count"),
            Number(group.predicted, "percent"),
            words.number(group.observed, "percent"),
        ]
        for place, group in enumerate(found.groups, start=1)
    ]
    risks = Message("risk.mean_predicted"), Message("risk.observed")
    header: list[Text] = [Message("risk.group"), "n", term("cases"), *risks]
    title = words.with_level(Message("risk.groups_title", name=found.name), found.level)
    tables = [Table(title, header, rows, weighting(found.prevalence), detail=True)]
    tests: list[list[Cell]] = []
    if test := found.hosmer_lemeshow:
        name = Message("risk.hosmer_lemeshow", df=test.df)
        tests.append([name, Number(test.statistic, "index"), Number(test.p_value, "p")])
    if test := found.spiegelhalter:
        name = Message("risk.spiegelhalter")
        tests.append([name, Number(test.statistic, "index"), Number(test.p_value, "p")])
    if tests:
        title, footnote = Message("risk.tests_title", name=found.name), "risk.footnote_tests"
        header = ["", Message("risk.statistic"), "P"]
        tables.append(Table(title, header, tests, [Message(footnote)], detail=True))
    return tables


def weighting(prevalence: float | None) -> list[Text]:
    """Say that a case-control sample was weighted, if it was."""
    return [] if prevalence is None else [Message("risk.weighted", prevalence=prevalence)]


def methods(found: Calibration) -> Iterator[Message]:
    """Describe how the calibration was judged."""
    yield Message("risk.method_calibration")
    yield Message("risk.method_calibration_intervals", level=found.level)
    if found.hosmer_lemeshow:
        yield Message("risk.method_hosmer_lemeshow")
    if found.spiegelhalter:
        yield Message("risk.method_spiegelhalter")
    if any(note.code == "certain_risks" for note in found.notes):
        yield Message("risk.method_certain")
    if math.isinf(found.slope.value):
        yield Message("risk.method_infinite_slope")
    if found.prevalence is not None:
        yield Message("risk.weighted", prevalence=found.prevalence)
    if found.clustered:
        yield Message("risk.method_clusters")


def caption(models: Mapping[Name, Calibration]) -> list[Text]:
    """Say who was analysed, for each model if they differ."""
    samples = {each.sample for each in models.values()}
    if len(samples) == 1:
        return words.caption(*samples)
    return [
        words.pair(name, said)
        for name, each in models.items()
        for said in words.caption(each.sample)
    ]


def titled(title: Text, names: Sequence[Text]) -> Text:
    """Name a lone model in its figure's title. Several are named in the legend."""
    return words.pair(title, names[0]) if len(names) == 1 else title


def chart(models: Mapping[Name, Calibration]) -> LineChart:
    """Draw observed against predicted risk. One model also shows how its risks are spread."""
    first, full = next(iter(models.values())), len(models) <= MOST_WITH_INTERVALS
    lines = [_line(name, each, full) for name, each in models.items()]
    highest = max(map(_highest_risk, models.values()))
    limits = 0, next(end for end in AXIS_ENDS if end >= min(1.2 * highest, 1))
    histograms = []
    if len(models) == 1:
        edges, cases, controls = first.histogram
        histograms = [
            Histogram(term("cases"), edges, cases / cases.sum()),
            Histogram(term("controls"), edges, controls / controls.sum()),
        ]
    said = [Message("risk.caption_calibration", level=first.level)] if full else []
    return LineChart(
        titled(Message("risk.calibration_chart"), list(models)),
        [*caption(models), *weighting(first.prevalence), *said],
        Axis(Message("risk.predicted"), "percent", limits),
        Axis(Message("risk.observed"), "percent", limits),
        lines,
        [Guide(Message("risk.perfect"), "diagonal")],
        square=True,
        histograms=histograms,
    )


def _highest_risk(found: Calibration) -> float:
    grouped = [max(group.predicted, group.observed.value) for group in found.groups]
    return max([*grouped, *found.curve.predicted.tolist()])


def _line(name: Text, found: Calibration, full: bool) -> Line:
    curve, ribbon, points = found.curve, None, None
    if full and len(curve.predicted):
        band = label("band_pointwise", level=found.level)
        ribbon = Ribbon(band, curve.predicted, curve.low, curve.high)
    if full or not len(curve.predicted):
        rows = [(g.predicted, g.observed.value, *g.observed.limits[:2]) for g in found.groups]
        points = ErrorBars(None, *np.transpose(rows))
    return Line(name, curve.predicted, curve.observed, ribbon=ribbon, points=points)
