"""The time-dependent AUC, with inverse-probability-of-censoring weights."""

import math

import numpy as np

from rocwise.record import record
from rocwise.stats.auc import pivot, usable
from rocwise.stats.differences import square_and_add, wald, welch_df
from rocwise.stats.numerics import Floats, Ints, Limits
from rocwise.stats.pivots import Pivot
from rocwise.stats.survival.follow_up import FollowUp, Horizon


@record
class Agreement:
    """The share of pairs that a marker puts in the right order, and each subject's influence."""

    follow_up: FollowUp
    value: float
    influence: Floats
    n_cases: float  # effective sizes
    n_controls: float

    @property
    def variance(self) -> float:
        """The variance, which is NaN for a lone case or control."""
        if min(self.n_cases, self.n_controls) < 1 + 1e-9:
            return math.nan
        return self.follow_up.covariance(self.influence, self.influence)

    def pivot(self) -> Pivot:
        """Give the scale on which its interval is read, as for an ordinary AUC."""
        return pivot(self.value, self.variance, self.n_cases, self.n_controls, self.follow_up.df)

    def variance_against(self, other: "Agreement") -> float:
        """Give the variance of its lead over another marker on the same rows."""
        if math.isnan(self.variance):
            return math.nan
        gaps = self.influence - other.influence
        return self.follow_up.covariance(gaps, gaps)

    def against(self, other: "Agreement", level: float) -> tuple[Limits, float]:
        """Give the interval and p-value of that lead. Student's t allows for few cases."""
        variance, sizes = self.variance_against(other), (self.n_cases, self.n_controls)
        if not usable(variance):
            return square_and_add(self.pivot(), other.pivot(), np.zeros(2), 0.0, level)
        df = min(welch_df([1 / size for size in sizes], sizes), self.follow_up.df)
        return wald(self.value - other.value, math.sqrt(variance), df, level, "influence_t")


def ranks(keys: Floats) -> Ints:
    """Number the distinct `keys` from 0. The most suspicious score has the lowest key.

    Examples
    --------
    >>> ranks(np.array([2.5, -1.0, 2.5])).tolist()
    [1, 0, 1]
    """
    return np.unique(keys, return_inverse=True)[1]


def auc_at(follow_up: FollowUp, horizon: Horizon, rank: Ints) -> Agreement:
    """Estimate the chance that a case by some time outranks a control at that time.

    Parameters
    ----------
    follow_up : FollowUp
        The rows' times and outcomes.
    horizon : Horizon
        Their weights at the time, from `follow_up.horizon`.
    rank : array
        Each row's marker, from `ranks`.

    Returns
    -------
    Agreement
        With no censoring, its variance is DeLong's.

    References
    ----------
    Uno et al. (2007), Journal of the American Statistical Association 102, 527.
    Blanche et al. (2013), Statistics in Medicine 32, 5381.

    Examples
    --------
    >>> follow_up = FollowUp.of(np.array([1.0, 2, 3, 4]), np.array([1, 0, 1, 0]))
    >>> auc_at(follow_up, follow_up.horizon(3), np.array([0, 1, 3, 2])).value
    0.4
    """
    weights = horizon.case_weight, horizon.control_weight
    cases, controls = (each / (each @ follow_up.count) for each in weights)
    case_wins = 1 - _share_before(rank, controls * follow_up.count)
    control_losses = _share_before(rank, cases * follow_up.count)
    value = within_unit(float((cases * follow_up.count) @ case_wins))
    n_cases, n_controls = map(follow_up.effective_size, weights)
    leverage = cases * (case_wins - value) * small_sample_factor(follow_up, cases)
    leverage += controls * (control_losses - value) * small_sample_factor(follow_up, controls)
    influence = leverage + follow_up.censoring_influence(leverage, horizon.n_steps)
    return Agreement(follow_up, value, influence, n_cases, n_controls)


def small_sample_factor(follow_up: FollowUp, shares: Floats) -> float:
    """Generalise √(n / (n - 1)) to subjects with unequal `shares` of their class's weight."""
    return 1 / math.sqrt(max(1 - float(follow_up.count @ np.square(shares)), 1e-9))


def within_unit(share: float) -> float:
    """Undo the rounding error that keeps a perfect marker's share from being exactly 0 or 1."""
    return float(round(share)) if min(share, 1 - share) < 1e-12 else share


def _share_before(rank: Ints, shares: Floats) -> Floats:
    """Add up, for each row, the shares of more suspicious rows and half those of equal ones."""
    by_rank = np.bincount(rank, shares)
    before: Floats = (by_rank.cumsum() - by_rank / 2)[rank]
    return before
