"""Partial areas, bands, and precision against recall."""

from functools import partial

from rocwise.core.curve import CurveData
from rocwise.core.result import describe
from rocwise.features.areas.areas import Band, PartialAuc, PrecisionRecall
from rocwise.present.charts import Axis, Guide, Line, LineChart, Ribbon, roc_chart
from rocwise.present.records import Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term


def range_name(axis: str, ends: tuple[float, float]) -> Message:
    key = "areas.range_specificity" if axis == "specificity" else "areas.range_sensitivity"
    return Message(key, low=ends[0], high=ends[1])


def _bootstrapped(curve: CurveData, *definition: Text) -> list[Text]:
    drawn = methods.resamples(curve.settings, curve.patients is not None)
    interval = Message("areas.method_area_interval", level=curve.settings.level, resamples=drawn)
    return [*methods.of_curve(curve), *definition, interval]


@describe.register
def _partial_auc(area: PartialAuc) -> list[Section]:
    curve, over = area.curve, range_name(area.axis, area.range)
    raw, standardised = (words.stated(each, "index") for each in (area.raw, area.standardised))
    table = Table(
        words.with_level(term("partial_auc"), area.raw.confidence_level),
        [Message("areas.range"), Message("areas.raw"), Message("areas.standardised")],
        [[over, words.number(area.raw, "index"), words.number(area.standardised, "index")]],
    )
    section = Section(
        title=words.pair(term("partial_auc"), curve.name),
        answer=[
            Message(
                "areas.answer_partial",
                name=curve.name,
                range=over,
                raw=raw,
                standardised=standardised,
            )
        ],
        notes=area.notes,
        data=curves.data_table(curve),
        tables=[table],
        methods=_bootstrapped(curve, Message("areas.method_partial", range=over)),
        charts={"partial": partial(_shaded, area)},
        reported=["partial"],
    )
    return [section]


def _shaded(area: PartialAuc) -> LineChart:
    curve = area.curve
    named = words.pair(term("partial_auc"), words.stated(area.raw, "index"))
    ribbon = Ribbon(named, *area.outline(curves.DRAWN_POINTS), role="area")
    title = words.pair(term("partial_auc"), range_name(area.axis, area.range))
    return roc_chart(
        title, words.caption(curve.sample), [curves.line(curve, curve.name, ribbon=ribbon)]
    )


@describe.register
def _band(band: Band) -> list[Section]:
    curve, named = band.curve, label(f"band_{band.kind}", level=band.confidence_level)
    rows = [
        [Number(1 - rate, "rate"), *(Number(limit, "percent") for limit in band.limits_at(rate))]
        for rate in (0.01, 0.05, 0.1, 0.2, 0.3, 0.5)
    ]
    ribbon = Ribbon(named, band.false_positive_rate, band.low, band.high)

    def chart() -> LineChart:
        line = curves.line(curve, curves.with_auc(curve.name, curve), ribbon=ribbon)
        return roc_chart(label("curve_title", name=curve.name), curves.caption(curve), [line])

    section = Section(
        title=words.pair(named, curve.name),
        notes=band.notes,
        data=curves.data_table(curve),
        tables=[
            Table(
                named,
                [term("specificity"), Message("areas.lowest"), Message("areas.highest")],
                rows,
            )
        ],
        methods=[
            *methods.of_curve(curve),
            methods.sentence(f"band_{band.kind}", level=band.confidence_level),
        ],
        charts={"band": chart},
        reported=["band"],
    )
    return [section]


@describe.register
def _precision_recall(result: PrecisionRecall) -> list[Section]:
    curve, estimate = result.curve, result.average_precision
    at = Message(
        "areas.at_stated" if result.stated else "areas.at_own", prevalence=result.prevalence
    )
    title = Message("areas.precision_recall_title", name=curve.name)
    answer = Message(
        "areas.answer_precision", name=curve.name, at=at, value=words.stated(estimate, "index")
    )

    def chart() -> LineChart:
        named = words.pair(term("average_precision"), words.stated(estimate, "index"))
        baseline = Message("figures.baseline", prevalence=result.prevalence)
        return LineChart(
            title,
            [answer, *words.caption(curve.sample)],
            Axis.proportion(Message("figures.recall")),
            Axis.proportion(Message("figures.precision")),
            [Line(words.pair(curve.name, named), *result.steps(curves.DRAWN_POINTS))],
            [Guide(baseline, "horizontal", result.prevalence)],
            square=True,
        )

    definition = [Message("areas.method_precision")]
    if result.stated:
        definition.append(Message("areas.method_precision_stated"))
    table = Table(
        words.with_level(term("average_precision"), estimate.confidence_level),
        ["", term("prevalence"), term("average_precision")],
        [[curve.name, Number(result.prevalence, "percent"), words.number(estimate, "index")]],
        detail=True,
    )
    section = Section(
        title=title,
        answer=[answer],
        notes=result.notes,
        data=curves.data_table(curve),
        tables=[table],
        methods=_bootstrapped(curve, *definition),
        charts={"precision-recall": chart},
        reported=["precision-recall"],
    )
    return [section]
