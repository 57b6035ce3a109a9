"""Intervals and tests for the difference between two estimates."""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.stats.numerics import (
    Floats,
    Limits,
    above_zero,
    boundary,
    special,
    student,
    two_sided,
    z_value,
)
from rocwise.stats.patients import ENOUGH_PATIENTS
from rocwise.stats.pivots import Margins


def wald(
    difference: float, se: float, df: float, level: float, method: str
) -> tuple[Limits, float]:
    """Return an interval and a two-sided p-value. With infinite `df`, they are the normal ones."""
    half = student(z_value(level), df) * se
    limits = Limits(max(difference - half, -1.0), min(difference + half, 1.0), method)
    return limits, two_sided(difference / se, df)


def square_and_add(
    first: Margins, second: Margins, errors: Floats, correlation: float, level: float
) -> tuple[Limits, float]:
    """Combine two estimates' own margins, as Zou and Donner (2008) do.

    The p-value is where the interval just reaches 0.
    """
    difference, df = first.value - second.value, min(first.df, second.df)

    def margin(z: float) -> float:
        a, b = first.limit(z) - first.value, second.value - second.limit(-z)
        if correlation <= 0:
            return math.sqrt(a * a + b * b - 2 * correlation * a * b)
        # In the same sum, (a - b)² need not grow with z, so standard errors stand in for it.
        unshared = student(z, df) * float(errors[0] - errors[1])
        return math.hypot(
            math.sqrt(1 - correlation) * math.hypot(a, b), correlation**0.5 * unshared
        )

    z = z_value(level)
    limits = Limits(difference - margin(-z), difference + margin(z), "square_and_add")
    reach = boundary(lambda z: margin(math.copysign(z, -difference)) < abs(difference), 0, 37)
    return limits, two_sided(reach)


def welch_df(variances: Sequence[float], sizes: Sequence[float]) -> float:
    """Give Welch's degrees of freedom for a sum of variances, each from a sample of that size."""
    if not any(variances):
        return min(sizes) - 1
    return sum(variances) ** 2 / sum(v * v / (n - 1) for v, n in zip(variances, sizes, strict=True))


def small_study_df(variances: Sequence[float], sizes: Sequence[float]) -> float:
    """Use Welch's t, as Brunner and Munzel (2000) do, until both classes have 30 subjects."""
    return welch_df(variances, sizes) if min(sizes) < ENOUGH_PATIENTS else math.inf


def holm(p_values: list[float]) -> list[float]:
    """Adjust p-values for their number, by Holm's (1979) step-down method."""
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    adjusted: list[float] = np.minimum(stepped, 1)[np.argsort(order)].tolist()
    return adjusted


def joint_p(statistic: float, n_contrasts: int, df: float) -> float:
    """Refer a chi-square to Hotelling's T², if its covariance has few degrees of freedom."""
    if not n_contrasts:
        return 1.0
    if df == math.inf:
        return above_zero(special().chdtrc(n_contrasts, statistic))
    if (left := df - n_contrasts + 1) <= 0:
        return math.nan
    return above_zero(special().fdtrc(n_contrasts, left, statistic * left / (df * n_contrasts)))
