"""Bootstrap variances of large samples, from a few hundred bins of the ranks."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from rocwise.stats.covariance import products
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.patients import Patients, Rows
from rocwise.stats.resampling import CACHED_ROWS, PatientDraws, Plan, Statistic
from rocwise.stats.tally import Tally, running_total

LARGE = 20_000  # subjects, past which areas use bins
FEW_POSITIONS = 500  # a curve with no more corners than this needs no bins
N_BUCKETS = 1024  # of patients, in each stratum
BATCH = CACHED_ROWS // N_BUCKETS
_STEP = 0.1  # between the bins' edges, in log-odds of each class's share


def bin_edges(tally: Tally, positions: Ints, step: float = _STEP) -> Ints:
    """Thin `positions`. The bins narrow towards both ends, where one subject can matter."""
    if len(positions) <= FEW_POSITIONS:
        return positions
    edges = [np.array([0, len(tally.scores)])]
    for counts in (tally.tp, tally.fp):
        widest = np.log(counts[-1]) + 1
        shares = 1 / (1 + np.exp(np.arange(-widest, widest, step)))
        after = counts.searchsorted(np.ceil(shares * counts[-1]).astype(counts.dtype))
        # A step as wide as a bin, such as tied scores make, is kept whole.
        wide = counts[after] - counts[after - 1] >= step / 2 * counts[-1] * shares * (1 - shares)
        edges += [after, after[wide] - 1]
    return np.unique(np.concatenate(edges))


class Buckets:
    """Patients dealt at random into buckets, which are resampled in their place."""

    def __init__(self, patients: Patients, plan: Plan, most: int = N_BUCKETS) -> None:
        rng, self.size = np.random.default_rng(plan.seed), 0
        bucket = np.zeros(len(patients.frequency), np.intp)
        for members in _strata(patients, plan.stratified):
            bucket[members] = self.size + rng.permutation(len(members)) % most
            self.size += min(len(members), most)
        self.classes = [
            (rows, bucket[rows.patient]) for rows in (patients.cases, patients.controls)
        ]
        cases, controls = (
            np.bincount(own, minlength=self.size).astype(float) for _, own in self.classes
        )
        self.held = cases > 0, controls > 0
        self.draws = PatientDraws(cases, controls, np.ones(self.size, np.int64), plan.stratified)

    def curves(self, edges: Ints) -> Callable[[Generator, int], tuple[Ints, Ints]]:
        """Return a function that draws resamples, as cumulative TP and FP at the `edges`."""
        n_bins, tables = len(edges) - 1, []
        for (rows, bucket), held in zip(self.classes, self.held, strict=True):
            places = bucket * n_bins + _by_row(np.arange(n_bins), rows, edges)
            counts = np.bincount(places, rows.count, self.size * n_bins)
            tables.append(counts.reshape(self.size, n_bins)[held])

        def draw(rng: Generator, size: int) -> tuple[Ints, Ints]:
            weights = self.draws.weights(rng, size).astype(float)
            tp, fp = (
                running_total((weights.compress(held, axis=1) @ table).astype(np.int64))
                for held, table in zip(self.held, tables, strict=True)
            )
            return tp, fp

        return draw


def replicate_buckets(statistic: Statistic, patients: Patients, edges: Ints, plan: Plan) -> Floats:
    """Bootstrap a statistic of clustered rows in bins and buckets."""
    curves = Buckets(patients, plan).curves(edges)
    return plan.run(lambda rng, size: statistic(*curves(rng, size)), BATCH)


def linearised(
    statistic: Statistic, markers: Sequence[tuple[Tally, Patients, Ints]], stratified: bool
) -> Floats:
    """Approximate the bootstrap covariance of a statistic by its slope in each bin's counts.

    Each marker comes with its rows and its bins' edges.
    """
    columns, frequency = [], markers[0][1].frequency
    for tally, patients, edges in markers:
        curve = tally.tp[edges], tally.fp[edges]
        of_cases, of_controls = (
            rows.by_patient(_by_row(_slopes(statistic, curve, side), rows, edges), len(frequency))
            for side, rows in enumerate((patients.cases, patients.controls))
        )
        columns.append(of_cases + of_controls)
    covariance = np.zeros((len(markers), len(markers)))
    for members in _strata(markers[0][1], stratified):
        within, counts = [each[members] for each in columns], frequency[members]
        covariance += products(within, np.average(within, 1, counts), counts)
    return covariance


def _strata(patients: Patients, stratified: bool) -> list[Ints]:
    draws = PatientDraws(*patients.rows_each(), patients.frequency, stratified)
    return [members for members, _ in draws.strata]


def _by_row(by_bin: Any, rows: Rows, edges: Ints) -> Any:
    return by_bin.repeat(np.diff(rows.rank.searchsorted(edges)))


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
