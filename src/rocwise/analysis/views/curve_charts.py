"""The figures of a curve. Curves are thinned for drawing only."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rocwise.analysis.views import words
from rocwise.analysis.views.words import label
from rocwise.present.charts import Chart, DistributionChart, Line, Mark, Ribbon, RocChart
from rocwise.stats import histogram
from rocwise.text import Text

if TYPE_CHECKING:
    from rocwise.analysis.areas import Band
    from rocwise.analysis.curve import Curve
    from rocwise.analysis.point import Point

DRAWN_POINTS = 1200


def of(curve: "Curve", points: Sequence["Point"]) -> dict[str, Callable[[], Chart]]:
    return {
        "roc": partial(roc, curve, points),
        "distribution": partial(distribution, curve, points),
    }


def line(
    curve: "Curve",
    name: Text | None,
    points: Sequence["Point"] = (),
    ribbon: Ribbon | None = None,
    count: int = DRAWN_POINTS,
) -> Line:
    tally = curve._tally
    drawn = tally.spaced(count)
    marks = [
        Mark(words.cutoff_name(point), 1 - point.specificity.value, point.sensitivity.value)
        for point in points
    ]
    x, y = tally.fp[drawn] / tally.n_controls, tally.tp[drawn] / tally.n_cases
    return Line(name, x, y, ribbon=ribbon, marks=marks)


def with_auc(name: Text, curve: "Curve") -> Text:
    return label("with_auc", name=name, auc=words.stated(curve.auc, "index"))


def roc(curve: "Curve", points: Sequence["Point"] = (), band: "Band | None" = None) -> RocChart:
    band = band or curve.band()
    named = label(f"band_{band.kind}", level=band.confidence_level)
    ribbon = Ribbon(named, band.false_positive_rate, band.low, band.high)
    legend = label("auc_is", auc=words.stated(curve.auc, "index"))
    return RocChart(
        label("curve_title", name=curve.name),
        _caption(curve, points),
        [line(curve, legend, points, ribbon)],
    )


def _caption(curve: "Curve", points: Sequence["Point"]) -> list[Text]:
    chosen = [label("caption_chosen")] if any(point.chosen for point in points) else []
    return [*words.caption(curve.sample), label(curve.direction, name=curve.name), *chosen]


def distribution(curve: "Curve", points: Sequence["Point"]) -> DistributionChart:
    grades = curve._scale.grades
    if grades:
        edges, log = np.arange(-0.5, len(grades), dtype=np.float64), False
    else:
        edges, log = histogram.bin_edges(curve._tally, points[0].cutoff if points else None)
    cases, controls, clipped = histogram.shares(curve._tally, edges)
    cautions = {"log": log, "clipped": clipped, "limits": curve._scale.has_limits}
    # A preset grade is positive itself, so its line runs along the grade's near edge.
    shift = curve._scale.sign / 2 if grades else 0
    cutoffs = [
        (words.cutoff_name(point), point.cutoff - (0 if point.chosen else shift))
        for point in points
        if point.cutoff is not None and edges[0] <= point.cutoff <= edges[-1]
    ]
    return DistributionChart(
        label("distribution_title", name=curve.name),
        [
            *_caption(curve, points),
            *(label(f"caption_{k}") for k, holds in cautions.items() if holds),
        ],
        curve.name,
        edges,
        cases,
        controls,
        cutoffs,
        grades,
        log,
    )
