"""A binormal curve through a marker's points, and its area."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

import numpy as np

from rocwise.core.auc import replicates_of
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.result import Result, frozen
from rocwise.features.areas.measuring import uses_bins
from rocwise.stats import binormal, bins
from rocwise.stats.numerics import Floats, Limits
from rocwise.stats.pivots import LogitPivot
from rocwise.text import InputError

MOST_POINTS = 1000  # of each resample's curve


@frozen
class SmoothCurve(Result):
    """The binormal curve Se = Φ(a + b·Φ⁻¹(1 − Sp)). `to_frame` lists points along it.

    Attributes
    ----------
    auc : Estimate
    a : float
        The distance between the classes' means, in the cases' standard deviations.
    b : float
        The controls' standard deviation over the cases'.
    """

    auc: Estimate
    a: float
    b: float
    curve: CurveData = field(repr=False)

    @property
    def outline(self) -> tuple[Floats, Floats]:
        """False-positive rates and sensitivities along the curve."""
        return binormal.outline(self.a, self.b)

    def _columns(self) -> Mapping[str, Any]:
        false_positive_rate, sensitivity = self.outline
        return {"false_positive_rate": false_positive_rate, "sensitivity": sensitivity}


def smooth(curve: CurveData) -> SmoothCurve:
    """Fit the binormal line to a `curve`, and resample its area."""
    tally, level = curve.tally, curve.settings.level
    a, b = map(float, binormal.fit(tally.tp, tally.fp))
    value = float(binormal.area(tally.tp, tally.fp))
    drawn = _replicates(curve)
    if not 0 < value < 1 or len(drawn) < 2:
        raise InputError("smoothing.too_few_points", name=curve.name)
    se = float(drawn.std(ddof=1))
    own = LogitPivot(value, "", se, df=curve.pivot.df).limits(level)
    # Where the classes barely overlap, the line rests on a few points, and resamples that keep
    # enough of them all agree. The empirical area's interval does not narrow in that way.
    plain = curve.pivot.limits(level)
    limits = Limits(min(own.low, plain.low), max(own.high, plain.high), "binormal_bootstrap")
    return SmoothCurve(
        auc=Estimate.within(value, limits, level, se=se),
        a=a,
        b=b,
        curve=curve,
        notes=curve.notes,
        lang=curve.settings.lang,
    )


def _replicates(curve: CurveData) -> Floats:
    """Resample the area. A resample with too few points for a line is left out."""
    positions, plan = curve.tally.spaced(MOST_POINTS), curve.settings.plan
    if curve.patients and uses_bins(curve):
        drawn = bins.replicate_buckets(binormal.area, curve.patients, positions, plan)
    else:
        drawn = replicates_of(binormal.area, curve.tally, curve.patients, positions, plan)
    return drawn[~np.isnan(drawn)]
