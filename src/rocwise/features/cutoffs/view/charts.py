"""The figures of one marker."""

from collections.abc import Callable, Sequence
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.features.cutoffs.pictures import Bins, Stops
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.view import sentences
from rocwise.features.tables.point import AtPrevalence
from rocwise.features.tables.view import explorer as sliders
from rocwise.present.charts import Chart, DistributionChart, Explorer, LineChart, Mark, roc_chart
from rocwise.text import Message, Text
from rocwise.views import curves, words


def of(curve: CurveData, points: Sequence[CurvePoint]) -> dict[str, Callable[[], Chart]]:
    return {
        "roc": partial(roc, curve, points),
        "distribution": partial(distribution, curve, points),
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


def distribution(curve: CurveData, points: Sequence[CurvePoint]) -> DistributionChart:
    bins, scale = Bins.of(curve, points[0].cutoff if points else None), curve.scale
    caption = _caption(curve, points)
    if bins.logarithmic:
        caption.append(Message("cutoffs.caption_log"))
    if bins.clipped:
        caption.append(Message("cutoffs.caption_clipped"))
    if scale.has_limits:
        caption.append(Message("cutoffs.caption_limits"))
    # A preset grade is positive itself, so its line runs along the grade's near edge.
    shift = scale.sign / 2 if scale.grades else 0
    cutoffs = [
        (sentences.name(point), point.cutoff - (0 if point.chosen else shift))
        for point in points
        if bins.edges[0] <= point.cutoff <= bins.edges[-1]
    ]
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
    stops, own = Stops.of(curve, points), curve.sample.n_cases / curve.sample.n_analysed
    outline = curves.line(curve, None, count=400)
    return sliders.explorer(stops.criteria, stops.first, stops.cells, own, projections, outline)
