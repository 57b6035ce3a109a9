"""Apply a cutoff rule again in every resample, without building the resamples.

Split the ranks in two, find how many of a resample's cases and controls fall in each half, and
descend only into ranges whose corner (all their cases found, none of their controls) can still
match the best loss so far. The result is exact, and the work grows far slower than the rows.
"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from rocwise.record import record
from rocwise.stats.bins import BATCH, Buckets, bin_edges
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.patients import Patients
from rocwise.stats.resampling import CACHED_ROWS, PatientDraws, Plan, class_sizes, weighted_totals
from rocwise.stats.rules import Rule
from rocwise.stats.tally import Tally

# The resamples only correct an interval that is found exactly, so fewer buckets serve.
N_BUCKETS, COARSE_STEP, N_FINE_BINS = 512, 0.2, 400

# A range is a column of seven integers: its resample, then position, TP and FP at each end.
OWNER, START, END = 0, slice(1, 4), slice(4, 7)
Split = Callable[[Ints, Ints], tuple[Ints, Ints]]
"""TP and FP at a position inside each range."""


@record
class Reselection:
    """What the rule chose in each resample."""

    cells: Cells
    last_positive: Ints  # the ranks on either side of the cutoff, among those that were drawn
    first_negative: Ints

    def cutoffs(self, tally: Tally) -> Floats:
        return tally.cutoff_between(self.last_positive, self.first_negative)


def reselect(
    tally: Tally, patients: Patients | None, rule: Rule, plan: Plan, *, binned: bool = False
) -> Reselection:
    """Apply a rule in every resample. Very many clustered rows can be `binned` for it."""
    if patients is not None and binned:
        return _in_bins(tally, Buckets(patients, plan, N_BUCKETS), rule, plan)
    n_ranks = len(tally.scores)
    if patients is None:
        chosen = plan.run(
            lambda rng, size: _search(rule, n_ranks, *_rows(rng, size, tally, plan.stratified)),
            # A short search does not repay a second thread.
            2000 if n_ranks < 300 else min(1000, 2 * CACHED_ROWS // math.isqrt(n_ranks)),
        )
    else:
        draws = PatientDraws(*patients.rows_each(), patients.frequency, plan.stratified)
        chosen = plan.run(
            lambda rng, size: _search(
                rule, n_ranks, *_patients(draws.weights(rng, size), patients)
            ),
            4 * CACHED_ROWS // patients.n_rows,
        )
    return Reselection(Cells(*chosen[:4]), *chosen[4:].astype(np.int64))


def _in_bins(tally: Tally, buckets: Buckets, rule: Rule, plan: Plan) -> Reselection:
    """Find in coarse bins where the cutoffs fall, and search again with fine bins there."""

    def among(edges: Ints, plan: Plan) -> Reselection:
        curves = buckets.curves(edges)

        def search(rng: Generator, size: int) -> Floats:
            tp, fp = curves(rng, size)

            def split(ranges: Ints, middle: Ints) -> tuple[Ints, Ints]:
                return tp[ranges[OWNER], middle], fp[ranges[OWNER], middle]

            return _search(rule, len(edges) - 1, tp[:, -1], fp[:, -1], split)

        chosen = plan.run(search, BATCH)
        last, first = chosen[4:].astype(np.int64)
        return Reselection(Cells(*chosen[:4]), edges[last + 1] - 1, edges[first])

    corners = tally.corners()
    coarse = bin_edges(tally, corners, COARSE_STEP)
    if len(coarse) == len(corners):
        return among(np.union1d(corners, np.r_[corners[1:] - 1, corners[:-1] + 1]), plan)
    pilot = among(coarse, replace(plan, n_resamples=BATCH))
    lowest, highest = pilot.last_positive.min() + 1, pilot.first_negative.max()
    around = (coarse.searchsorted([lowest, highest]) + np.array([-1, 1])).clip(0, len(coarse) - 1)
    fine = np.linspace(coarse[around[0]], coarse[around[1]], N_FINE_BINS).round().astype(np.intp)
    return among(np.union1d(np.r_[coarse[::4], coarse[-1]], fine), plan)


def _rows(rng: Generator, size: int, tally: Tally, stratified: bool) -> tuple[Ints, Ints, Split]:
    """Split independent rows binomially, in the original sample's proportions."""

    def split(ranges: Ints, middle: Ints) -> tuple[Ints, Ints]:
        edges = np.array([ranges[START][0], middle, ranges[END][0]])
        start, inside, end = np.array([tally.tp.take(edges), tally.fp.take(edges)]).swapaxes(0, 1)
        before, after = ranges[START][1:], ranges[END][1:]
        shares = (inside - start) / np.maximum(end - start, 1)
        tp, fp = before + _binomial(rng, after - before, shares)
        return tp, fp

    return *class_sizes(rng, size, tally.n_cases, tally.n_controls, stratified), split


def _binomial(rng: Generator, trials: Ints, shares: Floats) -> Ints:
    """Draw in order of the trials: NumPy repeats its set-up whenever the parameters change."""
    order = trials.astype(np.uint8).ravel().argsort(kind="stable")
    drawn = np.empty(trials.size, int)
    drawn[order] = rng.binomial(trials.take(order), shares.take(order))
    return drawn.reshape(trials.shape)


def _patients(weights: Ints, patients: Patients) -> tuple[Ints, Ints, Split]:
    """Look the counts of resampled patients up in their running totals."""
    tp, fp = weighted_totals(patients.cases, weights), weighted_totals(patients.controls, weights)

    def split(ranges: Ints, middle: Ints) -> tuple[Ints, Ints]:
        return (
            tp[ranges[OWNER], np.searchsorted(patients.cases.rank, middle)],
            fp[ranges[OWNER], np.searchsorted(patients.controls.rank, middle)],
        )

    return tp[:, -1], fp[:, -1], split


def _search(rule: Rule, n_ranks: int, n_cases: Ints, n_controls: Ints, split: Split) -> Floats:
    """Return TP, FN, FP, TN and the two ranks beside the cutoff, with a column per resample."""
    size = len(n_cases)
    cases, controls = n_cases.astype(float), n_controls.astype(float)

    def loss(owner: Ints, tp: Ints, fp: Ints) -> Floats:
        losses: Floats = rule.loss(tp, fp, cases[owner], controls[owner])
        return losses

    ranges = np.zeros((7, size), np.int64)
    ranges[OWNER], ranges[END] = np.arange(size), [np.full(size, n_ranks), n_cases, n_controls]
    best = np.minimum(*(loss(ranges[OWNER], *ranges[end][1:]) for end in (START, END)))
    leaves = []
    while True:
        owner, start, tp_start, fp_start, end, tp_end, fp_end = ranges
        promising = loss(owner, tp_end, fp_start) <= best[owner]
        promising &= tp_end + fp_end > tp_start + fp_start
        single = end - start == 1
        leaves.append(ranges.compress(promising & single, axis=1))
        ranges = ranges.compress(promising & ~single, axis=1)
        if not ranges.size:
            break
        middle = (ranges[START][0] + ranges[END][0]) // 2
        tp, fp = split(ranges, middle)
        np.minimum.at(best, ranges[OWNER], loss(ranges[OWNER], tp, fp))
        count, ranges = len(middle), np.concatenate([ranges, ranges], axis=1)
        ranges[END, :count] = ranges[START, count:] = middle, tp, fp

    # The drawn ranks beside a best cutoff always survive. The most sensitive best one wins.
    found = np.concatenate(leaves, axis=1)
    owner, rank = found[OWNER], found[START][0]
    chosen = np.zeros((2, size), np.int64)
    for _, tp, fp in (found[START], found[END]):
        optimal = loss(owner, tp, fp) == best[owner]
        np.maximum.at(chosen[0], owner[optimal], tp[optimal])
        np.maximum.at(chosen[1], owner[optimal], fp[optimal])
    beside = np.array([np.full(size, -1), np.full(size, n_ranks)])
    for side, (_, tp, fp) in zip(beside, (found[END], found[START]), strict=True):
        touches = (tp == chosen[0, owner]) & (fp == chosen[1, owner])
        side[owner[touches]] = rank[touches]
    tp, fp = chosen
    return np.array([tp, n_cases - tp, fp, n_controls - fp, *beside], float)
