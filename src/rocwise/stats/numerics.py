"""Array types, and the few numerical tools that every method shares."""

import math
import sys
from collections.abc import Callable
from functools import cache
from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]


class Limits(NamedTuple):
    """A confidence interval, and the name of its method."""

    low: float
    high: float
    method: str

    @property
    def collapsed(self) -> bool:
        """Whether the interval is undefined or has no width."""
        return not self.low < self.high

    def times(self, factor: float) -> "Limits":
        """Scale both limits."""
        return Limits(self.low * factor, self.high * factor, self.method)

    def containing(self, value: float) -> "Limits":
        """Widen to hold the estimate. An undefined estimate has no interval."""
        if math.isnan(value):
            return Limits(math.nan, math.nan, self.method)
        return Limits(float(min(self.low, value)), float(max(self.high, value)), self.method)


def special() -> Any:
    """Load scipy.special only where it is needed: it takes longer than the whole main job."""
    import scipy.special

    return scipy.special


@cache
def keep_freed_memory() -> None:
    """Free one large block, after which glibc keeps smaller ones for reuse.

    Otherwise it returns each temporary array to the system and faults the next one in again, which
    takes a third of a tally's time and two thirds of a bootstrap's.
    """
    np.empty(30 * 2**20, np.uint8)


def z_value(level: float) -> float:
    """Give the normal deviate of a two-sided confidence level: 1.96 for 0.95."""
    return -NormalDist().inv_cdf((1 - level) / 2)


def student(z: float, df: float) -> float:
    """Find the t that is as rare as the normal deviate `z`."""
    if df == math.inf:
        return z
    return math.copysign(special().stdtrit(df, special().ndtr(-abs(z))), z)


def normal_like(t: float, df: float) -> float:
    """Find the normal deviate that is as rare as `t`."""
    if df == math.inf:
        return t
    return math.copysign(z_of(two_sided(t, df)), t)


def two_sided(t: float, df: float = math.inf) -> float:
    """Give the two-sided p-value of `t`, which is a normal deviate if `df` is infinite."""
    if df == math.inf:
        return above_zero(math.erfc(abs(t) / math.sqrt(2)))
    return above_zero(2 * special().stdtr(df, -abs(t)))


def z_of(p: float) -> float:
    """Find the size of the normal deviate that has this two-sided p-value."""
    return abs(NormalDist().inv_cdf(p / 2))


def above_zero(p: float) -> float:
    """Keep a p-value within its range. One that underflows is tiny, but it is not 0."""
    return min(max(float(p), sys.float_info.min), 1.0)


def percentile(replicates: Floats, level: float, method: str) -> Limits:
    """Take order statistics, rounded outward: interpolating would turn infinity into NaN."""
    ordered = np.sort(replicates)
    defined = ordered[: np.searchsorted(ordered, np.nan)]
    if not defined.size:
        return Limits(math.nan, math.nan, method)
    tail = int((defined.size - 1) * (1 - level) / 2)
    return Limits(float(defined[tail]), float(defined[-1 - tail]), method)


def boundary(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Bisect to where `holds` stops being true. scipy.optimize is too slow to import."""
    for _ in range(60):
        middle = (inside + outside) / 2
        if holds(middle):
            inside = middle
        else:
            outside = middle
    return inside
