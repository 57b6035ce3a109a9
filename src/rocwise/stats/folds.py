"""Summaries of the folds of a cross-validation."""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.stats.areas import precision
from rocwise.stats.auc import newcombe_variance
from rocwise.stats.differences import wald
from rocwise.stats.numerics import Floats, Limits
from rocwise.stats.pivots import ScorePivot
from rocwise.stats.proportions import wilson
from rocwise.stats.tally import Tally

RECALLS = np.linspace(0, 1, 201)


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

    limits = ScorePivot(mean, "nadeau_bengio_newcombe", variance_at).limits(level)
    return _with_corrected_t(limits, aucs, test_to_train, level)


def mean_precision_limits(
    areas: Floats, pooled: float, test_to_train: float, n_cases: float, level: float
) -> tuple[Limits, float]:
    """Unite the corrected t interval of average precision with Wilson's on the distinct cases.

    A fold with few cases overstates the area, so Wilson's is also taken about the `pooled` area.
    """
    own, other = (wilson(area * n_cases, n_cases, level) for area in (float(areas.mean()), pooled))
    limits = Limits(min(own.low, other.low), max(own.high, other.high), "nadeau_bengio_wilson")
    return _with_corrected_t(limits, areas, test_to_train, level)


def corrected_variance(values: Floats, test_to_train: float) -> float:
    """Give the variance of the folds' mean, whose training sets overlap (Nadeau and Bengio)."""
    if len(values) < 2:
        return math.nan
    return float((1 / len(values) + test_to_train) * values.var(ddof=1))


def _with_corrected_t(
    limits: Limits, values: Floats, test_to_train: float, level: float
) -> tuple[Limits, float]:
    se = math.sqrt(corrected_variance(values, test_to_train))
    if se > 0:
        low, high, _ = wald(float(values.mean()), se, len(values) - 1, level, "")[0]
        limits = limits.containing(max(low, 0.0)).containing(high)
    return limits, se


def mean_curve(tallies: Sequence[Tally]) -> tuple[Floats, Floats, Floats]:
    """Return false-positive rates, and the mean and SD of sensitivity at each, from (0, 0)."""
    grid = np.linspace(0, 1, 201)
    heights = np.array(
        [np.interp(grid + 1e-12, t.fp / t.n_controls, t.tp / t.n_cases) for t in tallies]
    )
    return np.r_[0, grid], np.r_[0, heights.mean(axis=0)], np.r_[0, heights.std(axis=0)]


def precision_at(tally: Tally, recalls: Floats, prevalence: float | None) -> Floats:
    """Give the precision at which a curve first reaches each recall."""
    reached = np.searchsorted(tally.tp, np.maximum(recalls * tally.n_cases * (1 - 1e-12), 0.5))
    return precision(tally.tp, tally.fp, prevalence)[reached]
