"""Harrell's and Uno's C: whether subjects with the more suspicious score have the event sooner.

A pair counts when one subject had the event and the other was still followed then, or had left
by a competing event and so could never have it (Wolbers et al. 2014).
"""

import math
from dataclasses import replace

import numpy as np

from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.survival.auc import Agreement, small_sample_factor, within_unit
from rocwise.stats.survival.follow_up import COMPETING, EVENT, FollowUp


def harrell(follow_up: FollowUp, rank: Ints) -> Agreement:
    """Count every usable pair once.

    Parameters
    ----------
    follow_up : FollowUp
        The rows' times and outcomes, with at least one usable pair.
    rank : array
        Each row's marker, 0 for the most suspicious.

    Returns
    -------
    Agreement

    References
    ----------
    Harrell, Lee and Mark (1996), Statistics in Medicine 15, 361.

    Examples
    --------
    >>> follow_up = FollowUp.of(np.array([1.0, 2, 3, 4]), np.array([1, 0, 1, 0]))
    >>> harrell(follow_up, np.array([0, 1, 3, 2])).value
    0.75
    """
    return _concordance(follow_up, rank, np.ones(len(rank)), len(follow_up.times))[0]


def uno(follow_up: FollowUp, rank: Ints, until: float) -> Agreement:
    """Weight the pairs so that censoring does not change what is estimated.

    Only events up to the time `until` count. The other parameters are those of `harrell`.

    References
    ----------
    Uno et al. (2011), Statistics in Medicine 30, 1105.

    Examples
    --------
    >>> follow_up = FollowUp.of(np.array([1.0, 2, 3, 4]), np.array([1, 0, 1, 0]))
    >>> round(uno(follow_up, np.array([0, 1, 3, 2]), 3).value, 3)
    0.571
    """
    n_steps = follow_up.steps_until(until)
    found, leverage = _concordance(follow_up, rank, follow_up.ending_weight, n_steps)
    through_weights = follow_up.censoring_influence(leverage, n_steps)
    return replace(found, influence=found.influence + through_weights)


def _concordance(
    follow_up: FollowUp, rank: Ints, weight: Floats, n_steps: int
) -> tuple[Agreement, Floats]:
    """Also give the derivative by each subject's log weight.

    Arrays of pairs have two lines: the right-ordered less the wrong-ordered, and all of them.
    """
    count, is_event = follow_up.count, follow_up.outcome == EVENT
    as_case = weight * (is_event & (follow_up.step < n_steps))
    as_competing = weight * (follow_up.outcome == COMPETING)
    turn = 2 * follow_up.step + ~is_event  # an event precedes other endings at the same time

    # A pair with a later subject is seen only if both escape censoring: its weight is squared.
    with_later = as_case**2 * _pairs_with_earlier(-turn, rank, count)
    as_control = _pairs_with_earlier(turn, -rank, count * as_case**2)
    leverage, as_first = 2 * with_later, with_later
    if as_competing.any():
        with_gone = as_case * _pairs_with_earlier(turn, rank, count * as_competing)
        as_gone = as_competing * _pairs_with_earlier(-turn, -rank, count * as_case)
        leverage += with_gone + as_gone
        as_first, as_control = as_first + with_gone, as_control + as_gone

    lead, n_pairs = as_first @ count
    centred = np.array([1, -lead / n_pairs]) / (2 * n_pairs)
    of_cases, of_controls = (
        (centred @ pairs) * small_sample_factor(follow_up, pairs[1] / n_pairs)
        for pairs in (as_first, as_control)
    )
    sizes = (follow_up.effective_size(pairs[1]) for pairs in (as_first, as_control))
    value = within_unit(float(1 + lead / n_pairs) / 2)
    return Agreement(follow_up, value, of_cases + of_controls, *sizes), centred @ leverage


def _pairs_with_earlier(turn: Ints, rank: Ints, weights: Floats) -> Floats:
    """Weigh, for each row, the rows of an earlier turn: those ranked after less before, and all."""
    turn, rank = turn - turn.min(), rank - rank.min()
    by_turn = np.bincount(turn, weights)
    everyone = (by_turn.cumsum() - by_turn)[turn]
    before, equal = _earlier_by_rank(turn, rank, weights)
    return np.array([everyone - equal - 2 * before, everyone])


def _earlier_by_rank(turn: Ints, rank: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """Weigh the rows of an earlier turn that have a lower rank, and those with an equal one.

    A radix sort on the ranks, from the highest bit, meets each such pair once, at the first bit in
    which they differ. That takes n log n steps where listing the pairs would take n².
    """
    highest = int(rank.max())
    # Within a turn the ranks fall, so that no row is preceded by a lower rank of its own turn.
    row = np.argsort(turn * (highest + 1) - rank)
    rank, weights, lower = rank[row], weights[row], np.zeros(len(row))
    for bit in reversed(range(math.ceil(math.log2(highest + 1)))):
        is_high = (rank >> bit) & 1 == 1
        lower += is_high * _sums_in_runs(weights * ~is_high, rank >> (bit + 1))
        order = np.concatenate([np.flatnonzero(~is_high), np.flatnonzero(is_high)])
        row, rank, weights, lower = row[order], rank[order], weights[order], lower[order]
    same_turn = rank * (int(turn.max()) + 1) + turn[row]
    found = np.empty((2, len(row)))
    found[:, row] = lower, _sums_in_runs(weights, rank) - _sums_in_runs(weights, same_turn)
    return found[0], found[1]


def _sums_in_runs(values: Floats, run: Ints) -> Floats:
    """Add up the values, none negative, that precede each one in its own run of equal labels."""
    before = np.concatenate([[0.0], values.cumsum()[:-1]])
    starts = np.concatenate([[True], run[1:] != run[:-1]])
    sums: Floats = before - np.maximum.accumulate(before * starts)
    return sums
