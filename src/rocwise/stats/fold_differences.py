"""Whether two mean AUCs over the same folds differ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.stats.auc import usable
from rocwise.stats.differences import welch_df
from rocwise.stats.numerics import Floats, Ints


class Spread(NamedTuple):
    """What one class's subjects add to the variance of a mean AUC."""

    variance: float
    n_patients: float


def wins(scores: Floats, others: Floats, weights: Floats) -> Floats:
    """Give the share of `others`, by their `weights`, below each score. A tie counts half."""
    order = others.argsort()
    ordered, totals = others[order], np.r_[0, weights[order].cumsum()]
    below, up_to = np.searchsorted(ordered, scores), np.searchsorted(ordered, scores, "right")
    shares: Floats = (totals[below] + totals[up_to]) / (2 * totals[-1])
    return shares


def spread(
    placements: Floats, weights: Floats, patients: Ints, repeats: Ints, n_subjects: float
) -> Spread:
    """Take DeLong's variance within each repeat, by whole patients, and average it over them."""
    # Saved scores have a row for each subject in each repeat.
    n_patients = min(len(np.unique(patients)), round(n_subjects))
    if n_patients < 2:
        return Spread(math.nan, n_patients)
    units = np.unique(patients * (repeats.max() + 1) + repeats, return_inverse=True)[1]
    deviations = (placements - np.average(placements, weights=weights)) * weights / weights.mean()
    squares = np.square(np.bincount(units, deviations)).sum()
    variance = squares / len(placements) / n_subjects * n_patients / (n_patients - 1)
    return Spread(float(variance), n_patients)


def between_models(
    gaps: Floats, test_to_train: float, spreads: Sequence[Spread]
) -> tuple[float, float]:
    """Give the variance of the mean of the folds' `gaps`, and its degrees of freedom.

    The variance between subjects misses that they also train each other's models. Nadeau and
    Bengio's variance between folds is too erratic alone. Their sum holds, at half the degrees of
    freedom, since the few subjects of a small class shape every fold's model alike.
    """
    of_subjects, df = _of_subjects(spreads)
    overlap = test_to_train * _variance(gaps)
    return of_subjects + _of_one_repeat(gaps, test_to_train) + overlap, df / 2


def between_subgroups(
    gaps: Floats, test_to_train: float, spreads: Sequence[Spread]
) -> tuple[float, float]:
    """The same for two subgroups. They share each fold's model, so its training largely cancels."""
    of_subjects, df = _of_subjects(spreads)
    return max(of_subjects, _of_one_repeat(gaps, test_to_train)), df


def _of_one_repeat(gaps: Floats, test_to_train: float) -> float:
    """Repeats steady the variance of the folds' mean, but do not shrink it."""
    return max(1 / len(gaps), test_to_train / (1 + test_to_train)) * _variance(gaps)


def _variance(gaps: Floats) -> float:
    return float(gaps.var(ddof=1)) if len(gaps) > 1 else 0.0


def _of_subjects(spreads: Sequence[Spread]) -> tuple[float, float]:
    """Both are NaN where the subjects show no variance."""
    variances = [each.variance for each in spreads]
    if not usable(sum(variances)):
        return math.nan, math.nan
    return sum(variances), welch_df(variances, [each.n_patients for each in spreads])
