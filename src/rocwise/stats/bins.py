"""Bootstrap variances of large samples, from a few hundred bins of the ranks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocwise.stats.covariance import products
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.patients import Patients
from rocwise.stats.resampling import PatientDraws, Statistic
from rocwise.stats.tally import Tally

LARGE = 20_000  # subjects, past which areas use bins
FEW_POSITIONS = 500  # a curve with no more corners than this needs no bins
_STEP = 0.25  # between the bins' edges, in log-odds of each class's share


def bin_edges(tally: Tally, positions: Ints) -> Ints:
    """Thin `positions`. The bins narrow towards both ends, where one subject can matter."""
    if len(positions) <= FEW_POSITIONS:
        return positions
    reached = []
    for counts in (tally.tp, tally.fp):
        widest = np.log(counts[-1]) + 1
        shares = 1 / (1 + np.exp(np.arange(-widest, widest, _STEP)))
        reached.append(counts.searchsorted(np.ceil(shares * counts[-1]).astype(counts.dtype)))
    after = np.concatenate(reached)
    # The position before each edge keeps a long step of tied scores whole.
    return np.unique(np.r_[0, after - 1, after, len(tally.scores)])


def linearised(
    statistic: Statistic, markers: Sequence[tuple[Tally, Patients, Ints]], stratified: bool
) -> tuple[Floats, Floats]:
    """Approximate the bootstrap covariance of a statistic by its slope in each bin's counts.

    Each marker comes with its rows and its bins' edges. Return the covariance under resampling of
    whole patients, and the variances that resampling rows would give.
    """
    columns, by_row = [], []
    for tally, patients, edges in markers:
        curve = tally.tp[edges], tally.fp[edges]
        moves, variance = np.zeros(len(patients.frequency)), 0.0
        for side, rows in enumerate((patients.cases, patients.controls)):
            slopes, counts = _slopes(statistic, curve, side), np.diff(curve[side])
            moves += rows.by_patient(
                slopes.repeat(np.diff(rows.rank.searchsorted(edges))), len(moves)
            )
            centre = np.average(slopes, weights=counts) if stratified else 0
            variance += counts @ np.square(slopes - centre)
        columns.append(moves)
        by_row.append(variance)
    patients = markers[0][1]
    covariance = np.zeros((len(markers), len(markers)))
    for members, _ in PatientDraws(*patients.rows_each(), patients.frequency, stratified).strata:
        within, frequency = [each[members] for each in columns], patients.frequency[members]
        covariance += products(within, np.average(within, 1, frequency), frequency)
    return covariance, np.array(by_row)


def _slopes(statistic: Statistic, curve: tuple[Ints, Ints], side: int) -> Floats:
    """Find what one more case (`side` 0) or control (1) in each bin does to the statistic."""
    # Steps as large as the counts' own noise pass over the kinks that single subjects make.
    steps = np.sqrt(np.diff(curve[side])) / 2
    added = np.triu(np.ones((len(steps), len(steps) + 1)), 1) * steps[:, None]

    def moved(change: Floats) -> Floats:
        counts: list[Any] = list(curve)
        counts[side] = counts[side] + change
        return statistic(*np.broadcast_arrays(*counts))

    return (moved(added) - moved(-added)) / np.maximum(2 * steps, 1)
