"""The figures of a comparison."""

from collections.abc import Sequence
from dataclasses import replace

from rocwise.core.curve import CurveData
from rocwise.core.result import unique
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.view import sentences, tables
from rocwise.present.charts import ForestChart, Guide, Line, LineChart, Mark, Ribbon, roc_chart
from rocwise.text import Message, Text
from rocwise.views import curves, words
from rocwise.views.words import term

MOST_PAIRS_DRAWN = 15
MOST_AREAS_SHADED = 3


def caption(own: Sequence[CurveData]) -> list[Text]:
    """Say who was analysed: once, or for each curve where they differ."""
    lower = unique(curves.direction(curve) for curve in own if curve.scale.direction == "lower")
    if len({curve.sample for curve in own}) == 1:
        return [*words.caption(own[0].sample), *lower]
    each = [words.pair(curve.name, said) for curve in own for said in words.caption(curve.sample)]
    return [*each, *lower]


def overlay(comparison: Comparison, title: Text) -> LineChart:
    """Draw the curves together, and show the part of them that is compared."""
    own = [curve.data for curve in comparison.curves]
    if (span := comparison.span) is None:
        lines = [curves.line(curve, curves.with_auc(curve.name, curve)) for curve in own]
        return roc_chart(title, caption(own), lines)
    lines = _marked_lines(comparison) if span.is_point else _shaded_lines(comparison)
    chart = roc_chart(title, caption(own), lines)
    edges = [
        Guide(None, "vertical", 1 - at)
        if span.axis == "specificity"
        else Guide(None, "horizontal", at)
        for at in sorted({span.low, span.high} - {0, 1})
    ]
    return replace(chart, guides=[*chart.guides, *edges])


def _marked_lines(comparison: Comparison) -> list[Line]:
    assert comparison.span is not None
    axis, at, lines = comparison.span.axis, comparison.span.low, []
    for curve, rate in zip(comparison.curves, comparison.rates, strict=True):
        if axis == "specificity":
            measure, mark = term("sensitivity"), Mark(None, 1 - at, rate)
        else:
            measure, mark = term("specificity"), Mark(None, 1 - rate, at)
        name = Message("compare.with_rate", name=curve.name, measure=measure, rate=rate)
        lines.append(curves.line(curve.data, name, [mark]))
    return lines


def _shaded_lines(comparison: Comparison) -> list[Line]:
    lines = []
    for area in comparison.partial_aucs:
        value = words.stated(area.raw, "index")
        name = Message("compare.with_partial", name=area.curve.name, value=value)
        ribbon = None
        if len(comparison.curves) <= MOST_AREAS_SHADED:
            ribbon = Ribbon(None, *area.outline(curves.DRAWN_POINTS), role="area")
        lines.append(curves.line(area.curve, name, ribbon=ribbon))
    return lines


def forest(comparison: Comparison) -> ForestChart:
    """Draw each curve's own area above the differences between them."""
    own, area = [curve.data for curve in comparison.curves], sentences.compared(comparison)
    panels = []
    if comparison.span is None:
        aucs = [(curve.name, words.number(curve.auc, "index")) for curve in own]
        panels.append(ForestChart.Panel(term("auc"), aucs, 0.5))
    elif parts := comparison.partial_aucs:
        rows = [(part.curve.name, words.number(part.raw, "index")) for part in parts]
        panels.append(
            ForestChart.Panel(sentences.own_title(comparison), rows, comparison.span.chance)
        )
    if len(comparison.pairs) <= MOST_PAIRS_DRAWN or not panels:
        gaps = [
            (sentences.pair_name(pair), words.number(pair.difference, sentences.style(comparison)))
            for pair in tables.clearest(comparison)
        ]
        panels.append(ForestChart.Panel(Message("compare.differences_title", area=area), gaps, 0))
    title = sentences.title(comparison) if comparison.span else Message("compare.forest_title")
    return ForestChart(words.with_level(title, comparison.settings.level), caption(own), panels)
