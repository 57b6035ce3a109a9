"""Summaries of the folds of a cross-validation."""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.stats.auc import newcombe_variance
from rocwise.stats.differences import wald
from rocwise.stats.numerics import Floats, Limits
from rocwise.stats.pivots import ScorePivot
from rocwise.stats.tally import Tally


def mean_auc_limits(
    aucs: Floats, test_to_train: float, sizes: tuple[float, float], level: float
) -> tuple[Limits, float]:
    """Unite Nadeau and Bengio's corrected t interval with Newcombe's on the distinct subjects.

    The first allows for overlapping training sets; the second holds when the folds barely differ.
    """
    mean, at_chance = float(aucs.mean()), newcombe_variance(0.5, *sizes)

    def variance_at(area: float) -> float:
        # On noise, any two subjects train and test each other, which doubles the variance.
        # The excess fades as the area moves standard errors away from chance.
        return newcombe_variance(area, *sizes) * (1 + at_chance / (at_chance + (area - 0.5) ** 2))

    limits, se = ScorePivot(mean, "nadeau_bengio_newcombe", variance_at).limits(level), math.nan
    if len(aucs) > 1:
        se = math.sqrt((1 / len(aucs) + test_to_train) * aucs.var(ddof=1))
    if se > 0:
        low, high, _ = wald(mean, se, len(aucs) - 1, level, "")[0]
        limits = limits.containing(max(low, 0.0)).containing(high)
    return limits, se


def mean_curve(tallies: Sequence[Tally]) -> tuple[Floats, Floats, Floats]:
    """Return false-positive rates, and the mean and SD of sensitivity at each, from (0, 0)."""
    grid = np.linspace(0, 1, 201)
    heights = np.array(
        [np.interp(grid + 1e-12, t.fp / t.n_controls, t.tp / t.n_cases) for t in tallies]
    )
    return np.r_[0, grid], np.r_[0, heights.mean(axis=0)], np.r_[0, heights.std(axis=0)]
