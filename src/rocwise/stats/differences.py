"""Tests of whether markers, tests or groups differ."""

import math
import sys
from collections.abc import Sequence

import numpy as np

from rocwise.stats.numerics import Floats, Limits, boundary, special, z_value
from rocwise.stats.pivots import Pivot


def wald(
    difference: float, se: float, df: float, level: float, method: str
) -> tuple[Limits, float]:
    """Return an interval and a two-sided p-value. With infinite `df`, they are the normal ones."""
    half = float(-special().stdtrit(df, (1 - level) / 2)) * se
    limits = Limits(max(difference - half, -1.0), min(difference + half, 1.0), method)
    return limits, _above_zero(2 * special().stdtr(df, -abs(difference) / se))


def square_and_add(
    first: Pivot, second: Pivot, correlation: float, level: float
) -> tuple[Limits, float]:
    """Combine two estimates' own margins. The p-value is where the interval just reaches 0."""
    difference = first.value - second.value

    def margin(z: float) -> float:
        a, b = first.limit(z) - first.value, second.value - second.limit(-z)
        return math.sqrt(max(a * a + b * b - 2 * correlation * a * b, 0))

    z = z_value(level)
    limits = Limits(difference - margin(-z), difference + margin(z), "square_and_add")
    reach = boundary(lambda z: margin(math.copysign(z, -difference)) < abs(difference), 0, 40)
    return limits, _above_zero(math.erfc(reach / math.sqrt(2)))


def homogeneity(pivots: Sequence[Pivot], correlation: Floats) -> tuple[float, int, float]:
    """Return the chi-square at the common share that fits best, its df and its p-value."""
    weights = np.linalg.pinv(correlation, 1e-10, hermitian=True)

    def misfit(log_odds: float) -> float:
        deviates = np.array([each.deviate(1 / (1 + math.exp(-log_odds))) for each in pivots])
        return float(deviates @ weights @ deviates)

    statistic = misfit(boundary(lambda at: misfit(at + 1e-5) < misfit(at - 1e-5), -20, 20))
    return statistic, len(pivots) - 1, _above_zero(special().chdtrc(len(pivots) - 1, statistic))


def welch_df(variances: Sequence[float], sizes: Sequence[float]) -> float:
    return sum(variances) ** 2 / sum(v * v / (n - 1) for v, n in zip(variances, sizes, strict=True))


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    adjusted: list[float] = np.minimum(stepped, 1)[np.argsort(order)].tolist()
    return adjusted


def all_equal(values: Floats, covariance: Floats) -> tuple[float, int, float]:
    """Return Wald's chi-square, its degrees of freedom and its p-value; NaN if it has none."""
    contrasts = np.diff(np.eye(len(values)), axis=0)
    gaps, spread = contrasts @ values, contrasts @ covariance @ contrasts.T
    if not np.isfinite(spread).all():
        return math.nan, len(gaps), math.nan
    variances, directions = np.linalg.eigh(spread)
    gaps, varies = directions.T @ gaps, variances > 1e-10 * covariance.max()
    if (abs(gaps[~varies]) > 1e-8).any():  # a difference with no variance cannot be weighed
        return math.nan, len(gaps), math.nan
    statistic, df = float(np.sum(gaps[varies] ** 2 / variances[varies])), int(varies.sum())
    return statistic, df, _above_zero(special().chdtrc(df, statistic)) if df else 1.0


def mcnemar(b: float, c: float) -> float:
    """Return the exact two-sided p-value for two discordant counts."""
    fewer, more = sorted((b, c))
    return _above_zero(2 * special().betainc(more, fewer + 1, 0.5)) if more else 1.0


def _above_zero(p: float) -> float:
    """A p-value that underflows is tiny, but it is not 0."""
    return float(np.clip(p, sys.float_info.min, 1))
