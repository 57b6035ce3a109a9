"""Interval formulas for x of n, and for the ratio of two such. Counts may have fractions."""

import math
from typing import Any

import numpy as np

from rocwise.stats.numerics import Limits, above_zero, boundary, special, two_sided, z_value

_LOG_RANGE = 70.0  # no ratio of counts lies beyond exp(±70)


def wilson(x: float, n: float, level: float) -> Limits:
    """Give Wilson's (1927) score interval."""
    z = z_value(level)
    centre, half = x + z * z / 2, z * math.sqrt(max(x * (n - x), 0) / n + z * z / 4)
    low, high = ((centre + side * half) / (n + z * z) for side in (-1, 1))
    return Limits(low if x > 0 else 0.0, high if x < n else 1.0, "wilson_score")


def beta_limits(x: Any, n: float, tail: float, prior: float) -> tuple[Any, Any]:
    """Give Jeffreys limits with a `prior` of one half, and Clopper-Pearson's with zero."""
    rest, quantile = np.maximum(n - x, 0), special().betaincinv
    low = np.where(x > 0, quantile(x + prior, rest + 1 - prior, tail), 0.0)
    high = np.where(rest > 0, quantile(x + 1 - prior, rest + prior, 1 - tail), 1.0)
    return low, high


def clopper_pearson(x: float, n: float, level: float) -> Limits:
    """Give Clopper and Pearson's (1934) exact interval."""
    low, high = beta_limits(x, n, (1 - level) / 2, prior=0)
    return Limits(float(low), float(high), "clopper_pearson")


def likelihood_floor(share: float, n: float, z: float) -> float:
    """Give the lower likelihood-ratio limit of a `share` of n, at the normal deviate `z`.

    Far in the tail of a few subjects, Wilson's limit is much too high.

    Examples
    --------
    >>> round(likelihood_floor(1, 2, z=3), 3)
    0.105
    """

    def accepted(true: float) -> bool:
        outcomes = (share, true), (1 - share, 1 - true)
        return 2 * n * sum(seen * math.log(seen / due) for seen, due in outcomes if seen) <= z * z

    return boundary(accepted, share, 0) if share else 0.0


def koopman(x1: float, n1: float, x2: float, n2: float, level: float) -> Limits:
    """Invert the score test for (x1/n1) / (x2/n2)."""
    z = z_value(level)

    def lowest(x1: float, n1: float, x2: float, n2: float) -> float:
        def rejected(log_ratio: float) -> bool:
            ratio = math.exp(log_ratio)
            # The most likely x2/n2 under this ratio is the lesser root of a quadratic.
            b, c = n1 * ratio + x1 + n2 + x2 * ratio, x1 + x2
            p2 = 2 * c / (b + math.sqrt(max(b * b - 4 * (n1 + n2) * ratio * c, 0)))
            p1 = ratio * p2
            variance = p1 * (1 - p1) / n1 + ratio * p1 * (1 - p2) / n2
            return x1 / n1 - ratio * x2 / n2 > z * math.sqrt(max(variance, 0))

        return math.exp(boundary(rejected, -_LOG_RANGE, _LOG_RANGE)) if x1 else 0.0

    return Limits(lowest(x1, n1, x2, n2), _inverse(lowest(x2, n2, x1, n1)), "koopman_score")


def cornfield(a: float, b: float, c: float, d: float, level: float) -> Limits:
    """Invert the score test for ad / bc, by shifting the table within its margins."""
    z = z_value(level)

    def lowest(a: float, b: float, c: float, d: float) -> float:
        def accepted(shift: float) -> bool:
            cells = a - shift, b + shift, c + shift, d - shift
            return min(cells) > 0 and shift * shift * sum(1 / cell for cell in cells) < z * z

        if not a * d:
            return 0.0
        shift = math.exp(
            boundary(lambda s: accepted(math.exp(s)), -_LOG_RANGE, math.log(min(a, d)))
        )
        return (a - shift) * (d - shift) / ((b + shift) * (c + shift))

    return Limits(lowest(a, b, c, d), _inverse(lowest(b, a, d, c)), "cornfield_score")


def miettinen_nurminen(x1: float, n1: float, x2: float, n2: float, level: float) -> Limits:
    """Invert Miettinen and Nurminen's (1985) score test for x1/n1 - x2/n2.

    The most likely rates under any difference share one Lagrange multiplier, and the test's
    chi-square is that multiplier times the shift in the difference. So no cubic need be solved.

    Examples
    --------
    >>> np.round(miettinen_nurminen(56, 70, 48, 80, 0.95)[:2], 3).tolist()
    [0.053, 0.338]
    """
    critical = z_value(level) ** 2 * (n1 + n2) / max(n1 + n2 - 1, 1)

    def lowered(x: float, n: float, multiplier: float) -> float:
        """Solve x - n p = multiplier p (1 - p) for the rate p."""
        root = math.sqrt((n - multiplier) ** 2 + 4 * multiplier * max(n - x, 0))
        return 2 * x / (n + multiplier + root)

    def lowest(x1: float, n1: float, x2: float, n2: float) -> float:
        def difference(multiplier: float) -> float:
            return lowered(x1, n1, multiplier) + lowered(n2 - x2, n2, multiplier) - 1

        def accepted(log_multiplier: float) -> bool:
            multiplier = math.exp(log_multiplier)
            return multiplier * (x1 / n1 - x2 / n2 - difference(multiplier)) <= critical

        return difference(math.exp(boundary(accepted, -_LOG_RANGE, _LOG_RANGE)))

    return Limits(lowest(x1, n1, x2, n2), -lowest(x2, n2, x1, n1), "miettinen_nurminen")


def simel(x1: float, n1: float, x2: float, n2: float, level: float) -> Limits:
    """Give Simel's (1991) log interval for a likelihood ratio. An empty cell leaves it NaN."""
    if not x1 * x2:
        return Limits(math.nan, math.nan, "simel_log")
    return _around_log(x1 * n2 / (x2 * n1), 1 / x1 - 1 / n1 + 1 / x2 - 1 / n2, level, "simel_log")


def woolf(a: float, b: float, c: float, d: float, level: float) -> Limits:
    """Give Woolf's log interval for ad / bc. An empty cell leaves it NaN."""
    if not a * b * c * d:
        return Limits(math.nan, math.nan, "woolf_log")
    return _around_log(a * d / (b * c), 1 / a + 1 / b + 1 / c + 1 / d, level, "woolf_log")


def tango(b: float, c: float, n: float, level: float) -> Limits:
    """Invert the score test for (b - c) / n, from the discordant counts of n pairs."""
    z = z_value(level)

    def accepted(difference: float) -> bool:
        spread = difference * (1 - difference)
        linear = b + c - (2 * n - b + c) * difference
        share = (linear + math.sqrt(max(linear * linear + 8 * n * c * spread, 0))) / (4 * n)
        return (b - c - n * difference) ** 2 <= z * z * n * (2 * share + spread)

    low, high = (boundary(accepted, (b - c) / n, end) for end in (-1, 1))
    return Limits(low, high, "tango_score")


def mcnemar(b: float, c: float) -> tuple[float, float]:
    """Give the chi-square and p-value of McNemar's score test, which Tango's interval inverts."""
    statistic = (b - c) ** 2 / (b + c) if b + c else 0.0
    return statistic, two_sided(math.sqrt(statistic))


def mcnemar_exact(b: float, c: float) -> float:
    """Test two discordant counts by the exact binomial test, which is more conservative."""
    fewer, more = sorted((b, c))
    return above_zero(2 * special().betainc(more, fewer + 1, 0.5)) if more else 1.0


def _around_log(ratio: float, variance: float, level: float, method: str) -> Limits:
    factor = math.exp(z_value(level) * math.sqrt(max(variance, 0)))
    return Limits(ratio / factor, ratio * factor, method)


def _inverse(ratio: float) -> float:
    return 1 / ratio if ratio else math.inf
