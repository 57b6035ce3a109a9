"""The AUCs of thousands of markers at once. `values` has a row for each marker; NaN is missing."""

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, two_sided

CELLS_AT_ONCE = 1 << 15  # temporaries stay in cache
HEAVY_TIES = 0.9  # the ranks' spread falls below this once about half the subjects share a value
LOPSIDED = 3


@record
class Ranked:
    """Each marker's AUC, were high values to point to a case. It is NaN where a class is absent."""

    n_cases: Floats
    n_controls: Floats
    total_wins: Floats  # the pairs in which the case is higher; a tie counts half
    variance: Floats  # DeLong's
    rank_spread: Floats  # the variance of the ranks, as a share of what it is without ties
    wins: Floats  # in the shape of `values`: the part of `total_wins` that each subject is in

    @property
    def auc(self) -> Floats:
        """The share of each marker's pairs in which the case is higher."""
        with np.errstate(invalid="ignore"):
            return self.total_wins / (self.n_cases * self.n_controls)


def ranked(values: Floats, is_case: Bools, counts: Floats) -> Ranked:
    """Rank every marker. Each column of `values` stands for `counts` subjects."""
    summaries, wins = np.empty((5, len(values))), np.empty(values.shape)
    step = max(CELLS_AT_ONCE // values.shape[1], 1)
    for start in range(0, len(values), step):
        block = slice(start, start + step)
        with np.errstate(divide="ignore", invalid="ignore"):
            summaries[:, block] = _rank_block(values[block], is_case, counts, wins[block])
    n_cases, n_controls, total_wins, variance, rank_spread = summaries
    variance[np.minimum(n_cases, n_controls) < 2] = np.nan
    return Ranked(n_cases, n_controls, total_wins, variance, rank_spread, wins)


def _rank_block(values: Floats, is_case: Bools, counts: Floats, wins: Floats) -> list[Floats]:
    """Fill `wins`, and give the other fields of `Ranked`."""
    missing = np.isnan(values)
    filled = np.where(missing, 0.0, values)  # NumPy sorts several times faster without NaN
    order = filled.argsort()
    places = order + values.shape[1] * np.arange(len(values))[:, None]
    ordered, is_case = filled.take(places), is_case.take(order)
    subjects = np.where(missing, 0.0, counts).take(places)
    cases = subjects * is_case
    controls = subjects - cases
    n1, n0 = cases.sum(axis=1), controls.sum(axis=1)
    tied = ordered[:, 1:] == ordered[:, :-1]
    cases_below, controls_below = _below(cases, tied), _below(controls, tied)
    cases_above = n1[:, None] - cases_below
    wins.put(places, np.where(is_case, controls_below, cases_above))
    wins[missing] = 0
    total, n = np.einsum("ij,ij->i", cases, controls_below), n1 + n0
    of_cases = _squares(controls_below, total / n1, cases) / (n0**2 * n1 * (n1 - 1))
    of_controls = _squares(cases_above, total / n0, controls) / (n1**2 * n0 * (n0 - 1))
    spread = _squares(cases_below + controls_below, n / 2, subjects) * 12 / (n**3 - n)
    return [n1, n0, total, of_cases + of_controls, spread]


def _below(weights: Floats, tied: Bools) -> Floats:
    """Sum the weights under each of some sorted values, with half of those that tie with it."""
    through = weights.cumsum(axis=1)
    before = through - weights
    if tied.any():
        before[:, 1:][tied] = 0
        np.maximum.accumulate(before, axis=1, out=before)
        through[:, :-1][tied] = np.inf
        np.minimum.accumulate(through[:, ::-1], axis=1, out=through[:, ::-1])
    below: Floats = (before + through) / 2
    return below


def _squares(values: Floats, centres: Floats, weights: Floats) -> Floats:
    sums: Floats = np.einsum("ij,ij->i", np.square(values - centres[:, None]), weights)
    return sums


def guarded_p(p: float, auc: float, sizes: tuple[float, float], rank_spread: float) -> float:
    """Raise a p-value to the Mann-Whitney test's, where DeLong's far tail cannot be trusted.

    With heavy ties or lopsided classes, the smaller class agrees by luck in a few of many
    markers. Their variance is then much too small, and they would pass for discoveries.
    """
    few, many = sorted(sizes)
    if auc == 0.5 or (rank_spread >= HEAVY_TIES and many <= LOPSIDED * few):
        return p
    at_chance = rank_spread * (few + many + 1) / (12 * few * many)
    return max(p, two_sided((auc - 0.5) / at_chance**0.5))


def false_discovery_rates(p_values: Floats) -> Floats:
    """Give Benjamini and Hochberg's adjusted p-values."""
    n, descending = len(p_values), p_values.argsort()[::-1]
    q_values = np.empty(n)
    q_values[descending] = np.minimum.accumulate(p_values[descending] * n / np.arange(n, 0, -1))
    return q_values
