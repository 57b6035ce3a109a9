"""The figures of one marker."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.features.cutoffs.pictures import Bins, Stops, tradeoff
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.rows import rows_of
from rocwise.features.cutoffs.view import sentences
from rocwise.features.description.description import Description
from rocwise.features.description.view import dot_chart
from rocwise.features.tables.point import AtPrevalence
from rocwise.features.tables.view import explorer as sliders
from rocwise.present.charts import (
    Axis,
    Chart,
    DistributionChart,
    DotChart,
    Explorer,
    Guide,
    Line,
    LineChart,
    Mark,
    roc_chart,
)
from rocwise.text import Message, Text
from rocwise.views import curves, words


def of(curve: CurveData, points: Sequence[CurvePoint]) -> dict[str, Callable[[], Chart]]:
    return {
        "roc": partial(roc, curve, points),
        "dots": partial(dots, curve, points, 1),
        "distribution": partial(distribution, curve, points),
        "tradeoff": partial(_tradeoff, curve, points),
    }


def marks(points: Sequence[CurvePoint]) -> list[Mark]:
    return [
        Mark(sentences.name(point), 1 - point.specificity.value, point.sensitivity.value)
        for point in points
    ]


def roc(curve: CurveData, points: Sequence[CurvePoint]) -> LineChart:
    name, band = curves.with_auc(curve.name, curve), curves.pointwise_ribbon(curve)
    line = curves.line(curve, name, marks(points), band)
    return roc_chart(words.label("curve_title", name=curve.name), _caption(curve, points), [line])


def _caption(curve: CurveData, points: Sequence[CurvePoint]) -> list[Text]:
    return [*curves.caption(curve), *sentences.chosen_caption(points)]


def _cutoff_lines(points: Sequence[CurvePoint]) -> list[tuple[Text, float]]:
    lines: list[tuple[Text, float]] = []
    for row in rows_of([point for point in points if math.isfinite(point.cutoff)]):
        point, scale = row.point, row.point.curve.scale
        # A preset grade is positive itself, so its line runs along the grade's near edge.
        shift = scale.sign / 2 if scale.grades and point.rule == "preset" else 0
        lines.append((words.pair(sentences.rules(row), point.criterion), point.cutoff - shift))
    return lines


def dots(curve: CurveData, points: Sequence[CurvePoint], n_lines: int) -> DotChart:
    logarithmic = Bins.of(curve, None).logarithmic
    return dot_chart(
        Description.of(curve), _cutoff_lines(points)[:n_lines], logarithmic=logarithmic
    )


def _tradeoff(curve: CurveData, points: Sequence[CurvePoint]) -> LineChart:
    bins = Bins.of(curve, None)
    low, high = bins.edges[[0, -1]].tolist()
    x, sensitivity, specificity = tradeoff(curve, low, high)
    axis = Axis(
        Message("cutoffs.cutoff_of", name=curve.marker_name),
        limits=(low, high),
        scale="log" if bins.logarithmic else "linear",
        ticks=list(enumerate(curve.scale.grades)),
    )
    return LineChart(
        Message("cutoffs.tradeoff_title", name=curve.name),
        _caption(curve, points),
        axis,
        Axis.proportion(Message("cutoffs.tradeoff_axis")),
        [
            Line(words.term("sensitivity"), x, sensitivity),
            Line(words.term("specificity"), x, specificity),
        ],
        [Guide(name, "vertical", at) for name, at in _cutoff_lines(points)[:1]],
    )


def distribution(curve: CurveData, points: Sequence[CurvePoint]) -> DistributionChart:
    bins, scale = Bins.of(curve, points[0].cutoff if points else None), curve.scale
    caption = _caption(curve, points)
    if bins.logarithmic:
        caption.append(Message("cutoffs.caption_log"))
    if bins.clipped:
        caption.append(Message("cutoffs.caption_clipped"))
    if scale.has_limits:
        caption.append(words.label("caption_limits"))
    cutoffs = [line for line in _cutoff_lines(points) if bins.edges[0] <= line[1] <= bins.edges[-1]]
    return DistributionChart(
        Message("cutoffs.distribution_title", name=curve.name),
        caption,
        curve.name,
        bins.edges,
        bins.cases,
        bins.controls,
        cutoffs,
        scale.grades,
        bins.logarithmic,
    )


def explorer(
    curve: CurveData, points: Sequence[CurvePoint], projections: Sequence[AtPrevalence]
) -> Explorer:
    stops, own = Stops.of(curve, points), curve.sample.prevalence
    outline = curves.line(curve, None, count=400)
    return sliders.explorer(stops.criteria, stops.first, stops.cells, own, projections, outline)
