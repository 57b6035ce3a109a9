"""Descriptive statistics of each class, read off the tally."""

import math

import numpy as np

from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.tally import Tally


def quantiles(tally: Tally, totals: Ints, shares: Floats) -> Floats:
    """Interpolate between one class's order statistics, as NumPy and R do by default."""
    from_suspicious = 1 - shares if tally.sign > 0 else shares
    places = from_suspicious * (int(totals[-1]) - 1)
    before, after = (
        tally.score(np.searchsorted(totals, each.astype(totals.dtype), side="right") - 1)
        for each in (np.floor(places), np.ceil(places))
    )
    with np.errstate(invalid="ignore"):  # infinite scores
        between = before * (1 - places % 1) + after * (places % 1)
    return np.where(before == after, before, between)


def mean_and_sd(tally: Tally, totals: Ints) -> tuple[float, float]:
    sizes, n = np.diff(totals), int(totals[-1])
    scores, sizes = tally.scores[sizes > 0].astype(float), sizes[sizes > 0]
    with np.errstate(invalid="ignore", over="ignore"):
        mean = float(scores @ sizes / n)
        return mean, math.sqrt(np.square(scores - mean) @ sizes / (n - 1)) if n > 1 else math.nan


def mann_whitney(tally: Tally, auc: float) -> float:
    """Give the two-sided p-value of the normal approximation, corrected for ties and continuity."""
    pairs, n = tally.n_cases * tally.n_controls, tally.n_cases + tally.n_controls
    tied = (np.diff(tally.tp) + np.diff(tally.fp)).astype(float)
    variance = pairs / 12 * (n + 1 - float(np.sum(tied**3 - tied)) / (n * (n - 1)))
    if len(tally.scores) == 1 or variance <= 0:
        return 1.0
    z = max(abs(auc - 0.5) * pairs - 0.5, 0) / math.sqrt(variance)
    return max(math.erfc(z / math.sqrt(2)), float(np.finfo(float).tiny))
