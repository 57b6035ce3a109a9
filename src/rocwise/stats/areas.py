"""Areas under curves, from cumulative counts along the last axis: one curve or a batch."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from rocwise.stats.measures import Cells, measure
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.tally import Tally

_ROUNDING = 1e-15  # 1 - 7/100 falls short of 0.93 by less than this


def whole_area(tp: Ints, fp: Ints) -> Floats:
    """Measure the AUC by trapezoids."""
    pairs: Floats = tp[..., -1].astype(float) * fp[..., -1]
    if pairs.max(initial=0) > 2**61:  # beyond this, 64-bit integers would overflow
        return _trapezoid(fp.astype(float), tp.astype(float)) / pairs
    return _trapezoid(fp, tp) / pairs


def _trapezoid(x: Any, y: Any) -> Floats:
    area: Floats = np.einsum("...i,...i", np.diff(x), y[..., 1:] + y[..., :-1]) / 2
    return area


@dataclass(frozen=True)
class Span:
    """A range of specificity or of sensitivity, or a single value of one."""

    axis: Literal["specificity", "sensitivity"]
    low: float
    high: float

    @property
    def width(self) -> float:
        """The length of the range."""
        return self.high - self.low

    @property
    def is_point(self) -> bool:
        """Whether the range is a single value."""
        return self.low == self.high

    @property
    def most(self) -> float:
        """The `area` of a perfect marker."""
        return self.width or 1.0

    @property
    def chance(self) -> float:
        """The `area` of a useless marker."""
        return self.most * (1 - (self.low + self.high) / 2)

    def area(self, tp: Ints, fp: Ints) -> Floats:
        """Measure the area over the range. At a single value, give the other rate there."""
        tpr, fpr = tp / tp[..., -1:], fp / fp[..., -1:]
        if self.is_point and self.axis == "specificity":
            return _height(1 - fpr[..., ::-1], tpr[..., ::-1], self.low, _ROUNDING)[..., 0]
        if self.is_point:
            return _height(tpr, 1 - fpr, self.low, _ROUNDING)[..., 0]
        if self.axis == "specificity":
            return _area_between(fpr, tpr, 1 - self.high, 1 - self.low)
        return self.width - _area_between(tpr, fpr, self.low, self.high)

    def standardised(self, area: float) -> float:
        """Rescale as McClish does, so that chance is 0.5 and perfection is 1."""
        return (1 + (area - self.chance) / (self.width - self.chance)) / 2


def _area_between(x: Floats, y: Floats, left: float, right: float) -> Floats:
    # The curve never falls, so clipping both coordinates cuts it at the two ends.
    return _trapezoid(x.clip(left, right), y.clip(_height(x, y, left), _height(x, y, right)))


def _height(x: Floats, y: Floats, at: float, slack: float = 0) -> Floats:
    """Interpolate `y` where `x` first reaches `at`, or comes within `slack` of it."""
    after = np.maximum(np.count_nonzero(x < at - slack, axis=-1, keepdims=True), 1)
    x0, x1, y0, y1 = (np.take_along_axis(v, i, -1) for v in (x, y) for i in (after - 1, after))
    return y0 + (y1 - y0) * (at - x0) / np.where(x1 > x0, x1 - x0, 1)


def recall_steps(tally: Tally) -> Ints:
    """List both ends, and each position at which recall has just risen."""
    return np.flatnonzero(np.r_[True, tally.tp[1:-1] > tally.tp[:-2], True])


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
