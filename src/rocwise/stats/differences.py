"""Tests of whether markers, tests or groups differ."""

import math
import sys
from collections.abc import Sequence

import numpy as np

from rocwise.stats.numerics import Floats, Limits, boundary, special, student, z_value
from rocwise.stats.pivots import Pivot


def wald(
    difference: float, se: float, df: float, level: float, method: str
) -> tuple[Limits, float]:
    """Return an interval and a two-sided p-value. With infinite `df`, they are the normal ones."""
    half = student(z_value(level), df) * se
    limits = Limits(max(difference - half, -1.0), min(difference + half, 1.0), method)
    return limits, _two_sided(abs(difference) / se, df)


def square_and_add(
    first: Pivot, second: Pivot, errors: Floats, correlation: float, level: float
) -> tuple[Limits, float]:
    """Combine two estimates' own margins. The p-value is where the interval just reaches 0."""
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
    reach = boundary(lambda z: margin(math.copysign(z, -difference)) < abs(difference), 0, 38)
    return limits, _two_sided(reach, math.inf)


def welch_df(variances: Sequence[float], sizes: Sequence[float]) -> float:
    return sum(variances) ** 2 / sum(v * v / (n - 1) for v, n in zip(variances, sizes, strict=True))


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1))
    adjusted: list[float] = np.minimum(stepped, 1)[np.argsort(order)].tolist()
    return adjusted


def all_equal(values: Floats, covariance: Floats) -> tuple[float, int]:
    """Return Wald's chi-square, which is NaN if it has no value, and its degrees of freedom."""
    contrasts = np.diff(np.eye(len(values)), axis=0)
    gaps, spread = contrasts @ values, contrasts @ covariance @ contrasts.T
    if not np.isfinite(spread).all():
        return math.nan, len(gaps)
    variances, directions = np.linalg.eigh(spread)
    gaps, varies = directions.T @ gaps, variances > 1e-10 * covariance.max()
    if (abs(gaps[~varies]) > 1e-8).any():  # a difference with no variance cannot be weighed
        return math.nan, len(gaps)
    return float(np.sum(gaps[varies] ** 2 / variances[varies])), int(varies.sum())


def homogeneity(pivots: Sequence[Pivot], correlation: Floats) -> tuple[float, int]:
    """Return the same, as the least misfit of one share to all the estimates."""
    if np.linalg.eigvalsh(correlation).min() < 1e-10:
        return math.nan, len(pivots) - 1
    weights = np.linalg.inv(correlation)

    def misfit(log_odds: float) -> float:
        share = 1 / (1 + math.exp(-log_odds))
        deviates = np.array([each.deviate(share) for each in pivots])
        return float(deviates @ weights @ deviates)

    if len({each.value for each in pivots}) == 1:
        return 0.0, len(pivots) - 1
    # Past these log-odds, a float cannot tell a step from rounding.
    best = boundary(lambda at: misfit(at + 1e-3) < misfit(at - 1e-3), -30, 30)
    return misfit(best), len(pivots) - 1


def joint_p(statistic: float, n_contrasts: int, df: float) -> float:
    """Refer a chi-square to Hotelling's T², if its covariance has few degrees of freedom."""
    if not n_contrasts:
        return 1.0
    if df == math.inf:
        return _above_zero(special().chdtrc(n_contrasts, statistic))
    if (left := df - n_contrasts + 1) <= 0:
        return math.nan
    return _above_zero(special().fdtrc(n_contrasts, left, statistic * left / (df * n_contrasts)))


def mcnemar(b: float, c: float) -> float:
    """Return the exact two-sided p-value for two discordant counts."""
    fewer, more = sorted((b, c))
    return _above_zero(2 * special().betainc(more, fewer + 1, 0.5)) if more else 1.0


def _two_sided(t: float, df: float) -> float:
    return _above_zero(
        math.erfc(t / math.sqrt(2)) if df == math.inf else 2 * special().stdtr(df, -t)
    )


def _above_zero(p: float) -> float:
    """A p-value that underflows is tiny, but it is not 0."""
    return float(np.clip(p, sys.float_info.min, 1))
