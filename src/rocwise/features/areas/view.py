"""Partial areas, bands, and precision against recall."""

from collections.abc import Iterator, Sequence
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.core.result import describe, unique
from rocwise.features.areas.areas import Band, PartialAuc, PrecisionRecall
from rocwise.features.areas.measuring import uses_bins
from rocwise.present.charts import Axis, Guide, Line, LineChart, Ribbon, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term


def range_name(axis: str, ends: tuple[float, float]) -> Message:
    """Write "specificity 90% to 100%"."""
    key = "areas.range_specificity" if axis == "specificity" else "areas.range_sensitivity"
    return Message(key, low=ends[0], high=ends[1])


def interval_methods(curve: CurveData) -> Iterator[Message]:
    """Say how the interval of a partial AUC or an average precision was found."""
    drawn = methods.resamples(curve.settings, curve.is_clustered)
    yield Message("areas.method_area_interval", level=curve.settings.level, resamples=drawn)
    if uses_bins(curve):
        yield Message("areas.method_bins")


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
        methods=[
            *methods.of_curve(curve),
            Message("areas.method_partial", range=over),
            *interval_methods(curve),
        ],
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
        title=label("curve_title", name=curve.name),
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
    title = Message("areas.precision_recall_title", name=result.curve.name)
    return [precision_section(title, [result], words.caption(result.curve.sample))]


def precision_section(
    title: Text, results: Sequence[PrecisionRecall], caption: Sequence[Text]
) -> Section:
    """Show the precision-recall curves of one marker or of several."""
    answers = [
        Message(
            "areas.answer_precision",
            name=each.curve.name,
            at=_at_prevalence(each),
            value=words.stated(each.average_precision, "index"),
        )
        for each in results
    ]
    rows: list[list[Cell]] = [
        [
            each.curve.name,
            Number(each.prevalence, "percent"),
            words.number(each.average_precision, "index"),
        ]
        for each in results
    ]
    curve = results[0].curve
    named = words.with_level(term("average_precision"), curve.settings.level)
    described = [sentence for each in results for sentence in methods.of_curve(each.curve)]
    described.append(Message("areas.method_precision"))
    if results[0].stated:
        described.append(Message("areas.method_precision_stated"))
    return Section(
        title=title,
        answer=answers,
        notes=unique(*(each.notes for each in results)),
        data=curves.data_table(curve) if len(results) == 1 else None,
        tables=[
            Table(named, ["", term("prevalence"), term("average_precision")], rows, detail=True)
        ],
        methods=[*described, *interval_methods(curve)],
        charts={"precision-recall": partial(_precision_chart, title, results, caption)},
        reported=["precision-recall"],
    )


def _at_prevalence(result: PrecisionRecall) -> Message:
    key = "areas.at_stated" if result.stated else "areas.at_own"
    return Message(key, prevalence=result.prevalence)


def _precision_chart(
    title: Text, results: Sequence[PrecisionRecall], caption: Sequence[Text]
) -> LineChart:
    lines = [
        Line(
            Message(
                "areas.with_precision",
                name=each.curve.name,
                value=words.stated(each.average_precision, "index"),
            ),
            *each.steps(curves.DRAWN_POINTS),
        )
        for each in results
    ]
    baselines = [
        Guide(Message("figures.baseline", prevalence=prevalence), "horizontal", prevalence)
        for prevalence in dict.fromkeys(each.prevalence for each in results)
    ]
    if results[0].stated:
        caption = [Message("areas.caption_stated", prevalence=results[0].prevalence), *caption]
    x, y = Message("figures.recall"), Message("figures.precision")
    return LineChart(
        title, caption, Axis.proportion(x), Axis.proportion(y), lines, baselines, square=True
    )
