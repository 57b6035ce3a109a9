"""Areas under curves, from cumulative counts along the last axis: one curve or a batch."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from rocwise.stats.measures import Cells, measure
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.pivots import Pivot, ScorePivot
from rocwise.stats.tally import Tally


def whole_area(tp: Ints, fp: Ints) -> Floats:
    pairs: Floats = tp[..., -1].astype(float) * fp[..., -1]
    if pairs.max(initial=0) > 2**61:  # beyond this, 64-bit integers would overflow
        return _trapezoid(fp.astype(float), tp.astype(float)) / pairs
    return _trapezoid(fp, tp) / pairs


def _trapezoid(x: Any, y: Any) -> Floats:
    area: Floats = np.einsum("...i,...i", np.diff(x), y[..., 1:] + y[..., :-1]) / 2
    return area


@dataclass(frozen=True)
class Span:
    """A range of specificity or of sensitivity."""

    axis: Literal["specificity", "sensitivity"]
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    def area(self, tp: Ints, fp: Ints) -> Floats:
        tpr, fpr = tp / tp[..., -1:], fp / fp[..., -1:]
        if self.axis == "specificity":
            return _area_between(fpr, tpr, 1 - self.high, 1 - self.low)
        return self.width - _area_between(tpr, fpr, self.low, self.high)

    def standardised(self, area: float) -> float:
        """Rescale as McClish does, so that chance is 0.5 and perfection is 1."""
        chance = self.width * (1 - (self.low + self.high) / 2)
        return (1 + (area - chance) / (self.width - chance)) / 2


def _area_between(x: Floats, y: Floats, left: float, right: float) -> Floats:
    def height(at: float) -> Floats:
        after = np.maximum(np.count_nonzero(x < at, axis=-1, keepdims=True), 1)
        x0, x1, y0, y1 = (np.take_along_axis(v, i, -1) for v in (x, y) for i in (after - 1, after))
        return y0 + (y1 - y0) * (at - x0) / np.where(x1 > x0, x1 - x0, 1)

    # The curve never falls, so clipping both coordinates cuts it at the two ends.
    return _trapezoid(x.clip(left, right), y.clip(height(left), height(right)))


def recall_steps(tally: Tally) -> Ints:
    """List both ends, and each position at which recall has just risen."""
    return np.unique(np.r_[0, np.flatnonzero(np.diff(tally.tp)) + 1, len(tally.scores)])


def precision(tp: Ints, fp: Ints, prevalence: float | None) -> Floats:
    """Compute PPV along a curve, in the sample itself or at a stated prevalence."""
    alarms: Any = fp
    if prevalence is not None:
        alarms = fp * (tp[..., -1:] / fp[..., -1:] * (1 - prevalence) / prevalence)
    values: Floats = measure("ppv", Cells(tp, 0, alarms, 0))
    return values


def average_precision(tp: Ints, fp: Ints, prevalence: float | None) -> Floats:
    """Sum precision over the steps of recall, without interpolation, as scikit-learn does."""
    heights = np.fmax(precision(tp, fp, prevalence)[..., 1:], 0)  # no step where nobody is positive
    area: Floats = np.einsum("...i,...i", np.diff(tp), heights) / tp[..., -1]
    return area


def with_unseen(tp: Ints, fp: Ints) -> tuple[Floats, Floats]:
    """Add half a control above every score, and half a case below."""
    return np.r_[0, tp, tp[-1] + 0.5], np.r_[0, fp + 0.5, fp[-1] + 0.5]


def share_pivot(share: float, cautious: float, replicates: Floats, least_size: float) -> Pivot:
    """Treat an area, as a share of its maximum, as Wilson would at its bootstrap variance.

    Percentiles collapse near 0 and 1. There, `least_size` subjects are all that is known. No
    resample holds a control above the highest one seen, so the lower limit starts from the
    `cautious` share, which does.
    """
    variance, spread = float(np.var(replicates)), share * (1 - share)
    size = spread / variance if min(spread, variance, least_size - 1) > 1e-14 else least_size
    return ScorePivot(share, "bootstrap_wilson", partial(_binomial_variance, size), cautious)


def _binomial_variance(size: float, share: float) -> float:
    return share * (1 - share) / size
