"""Partial areas, bands, and precision against recall."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rocwise.analysis.views import curve_charts, curves, methods, words
from rocwise.analysis.views.words import label, term
from rocwise.present.charts import Line, PrecisionRecallChart, Ribbon, RocChart
from rocwise.present.records import Number, Section, Table
from rocwise.text import Message, Text

if TYPE_CHECKING:
    from rocwise.analysis.areas import Band, PartialAuc, PrecisionRecall
    from rocwise.analysis.curve import Curve


def range_name(axis: str, ends: tuple[float, float]) -> Message:
    return label(f"range_{axis}", low=ends[0], high=ends[1])


def _bootstrapped(curve: "Curve", *definition: Text) -> list[Text]:
    drawn = methods.resamples(curve._settings, curve._patients is not None)
    interval = methods.sentence("area_interval", level=curve._settings.level, resamples=drawn)
    return [*methods.of_curve(curve), *definition, interval]


def partial_auc(area: "PartialAuc") -> Section:
    curve, over = area._curve, range_name(area.axis, area.range)
    raw, standardised = (words.stated(each, "index") for each in (area.raw, area.standardised))
    table = Table(
        words.with_level(term("partial_auc"), area.raw.confidence_level),
        [label("range"), label("raw"), label("standardised")],
        [[over, words.number(area.raw, "index"), words.number(area.standardised, "index")]],
    )
    return Section(
        title=label("pair", first=term("partial_auc"), second=curve.name),
        answer=[
            Message(
                "answers.partial", name=curve.name, range=over, raw=raw, standardised=standardised
            )
        ],
        notes=area.notes,
        data=curves.data_table(curve),
        tables=[table],
        methods=_bootstrapped(curve, methods.sentence("partial", range=over)),
        charts={"partial": partial(_shaded, area)},
        reported=["partial"],
    )


def _shaded(area: "PartialAuc") -> RocChart:
    curve, (low, high) = area._curve, area.range
    line = curve_charts.line(curve, curve.name)
    if area.axis == "specificity":
        x, floor, top = line.x.clip(1 - high, 1 - low), 0.0, line.y
    else:
        start = np.interp(low, line.y, line.x)
        x, floor, top = np.maximum(line.x, start), low, line.y.clip(low, high)
    x, top = np.r_[x, x[-1]], np.r_[top, top[-1]]
    inside = np.interp(x, line.x, line.y)  # clipping x must not lift the shading off the curve
    named = label("pair", first=term("partial_auc"), second=words.stated(area.raw, "index"))
    ribbon = Ribbon(named, x, np.full(len(x), floor), np.maximum(np.minimum(top, inside), floor))
    title = label("pair", first=term("partial_auc"), second=range_name(area.axis, area.range))
    return RocChart(title, words.caption(curve.sample), [replace(line, ribbon=ribbon)])


def band(band: "Band") -> Section:
    curve, named = band._curve, label(f"band_{band.kind}", level=band.confidence_level)
    rates = np.array([0.01, 0.05, 0.1, 0.2, 0.3, 0.5])
    limits = (np.interp(rates, band.false_positive_rate, edge) for edge in (band.low, band.high))
    rows = [
        [Number(1 - rate, "rate"), Number(low, "percent"), Number(high, "percent")]
        for rate, low, high in zip(rates, *limits, strict=True)
    ]
    return Section(
        title=label("pair", first=named, second=curve.name),
        notes=band.notes,
        data=curves.data_table(curve),
        tables=[Table(named, [term("specificity"), label("lowest"), label("highest")], rows)],
        methods=[
            *methods.of_curve(curve),
            methods.sentence(f"band_{band.kind}", level=band.confidence_level),
        ],
        charts={"band": partial(curve_charts.roc, curve, band=band)},
        reported=["band"],
    )


def precision_recall(result: "PrecisionRecall") -> Section:
    curve, estimate = result._curve, result.average_precision
    at = label("at_stated" if result.stated else "at_own", prevalence=result.prevalence)
    title = label("precision_recall_title", name=curve.name)
    answer = Message(
        "answers.precision", name=curve.name, at=at, value=words.stated(estimate, "index")
    )

    def chart() -> PrecisionRecallChart:
        drawn = result._at(curve._tally.spaced(curve_charts.DRAWN_POINTS)[1:])
        recall, first = np.unique(drawn["recall"], return_index=True)
        x, y = np.r_[0, recall.repeat(2)[:-1]], drawn["precision"][first].repeat(2)
        named = label(
            "pair", first=term("average_precision"), second=words.stated(estimate, "index")
        )
        return PrecisionRecallChart(
            title, [answer, *words.caption(curve.sample)], Line(named, x, y), result.prevalence
        )

    table = Table(
        words.with_level(term("average_precision"), estimate.confidence_level),
        ["", term("prevalence"), term("average_precision")],
        [[curve.name, Number(result.prevalence, "percent"), words.number(estimate, "index")]],
        detail=True,
    )
    return Section(
        title=title,
        answer=[answer],
        notes=result.notes,
        data=curves.data_table(curve),
        tables=[table],
        methods=_bootstrapped(
            curve,
            methods.sentence("precision"),
            *[methods.sentence("precision_stated")] * result.stated,
        ),
        charts={"precision-recall": chart},
        reported=["precision-recall"],
    )
