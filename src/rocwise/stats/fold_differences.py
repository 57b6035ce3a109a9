"""Whether two mean AUCs over the same folds differ."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.stats.auc import usable
from rocwise.stats.differences import wald, welch_df
from rocwise.stats.numerics import Floats, Ints, Limits

METHOD = "folds_and_subjects"


class Spread(NamedTuple):
    """What one class's subjects add to the variance of a mean AUC."""

    variance: float
    n_patients: int


def wins(scores: Floats, others: Floats) -> Floats:
    """Give the share of `others` that lie below each score. A tie counts half."""
    ordered = np.sort(others)
    below, up_to = np.searchsorted(ordered, scores), np.searchsorted(ordered, scores, "right")
    shares: Floats = (below + up_to) / (2 * len(others))
    return shares


def spread(placements: Floats, patients: Ints, repeats: Ints, n_subjects: float) -> Spread:
    """Take DeLong's variance within each repeat, by whole patients, and average it over them."""
    n_patients = len(np.unique(patients))
    if n_patients < 2:
        return Spread(math.nan, n_patients)
    units = np.unique(patients * (repeats.max() + 1) + repeats, return_inverse=True)[1]
    squares = np.square(np.bincount(units, placements - placements.mean())).sum()
    variance = squares / len(placements) / n_subjects * n_patients / (n_patients - 1)
    return Spread(float(variance), n_patients)


def difference(
    gaps: Floats, test_to_train: float, spreads: Sequence[Spread], fallback: float, level: float
) -> tuple[Limits, float, float]:
    """Give the limits, standard error and p-value of the mean of the folds' `gaps`.

    The variance between subjects misses that they also train each other's models. Nadeau and
    Bengio's variance between folds is too erratic alone. Their sum holds. Repeats steady both,
    and shrink neither. Where neither varies at all, the `fallback` variance stands in.
    """
    between_folds = 0.0
    if len(gaps) > 1:
        one_repeat = max(1 / len(gaps), test_to_train / (1 + test_to_train))
        between_folds = (one_repeat + test_to_train) * float(gaps.var(ddof=1))
    variances = [each.variance for each in spreads]
    if usable(sum(variances)):
        se = math.sqrt(between_folds + sum(variances))
        df = welch_df(variances, [each.n_patients for each in spreads])
    else:
        se, df = math.sqrt(between_folds + fallback), math.inf
    limits, p_value = wald(float(gaps.mean()), se, df, level, METHOD)
    return limits, se, p_value
