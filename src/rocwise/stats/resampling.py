"""Bootstrap resamples, drawn as counts in batches. Memory never grows with their number."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from rocwise.stats.numerics import Floats, Ints, keep_freed_memory
from rocwise.stats.patients import Patients, Rows
from rocwise.stats.tally import Tally, running_total

CACHED_ROWS = 1 << 18  # rows times resamples in one batch
ROWS_PER_BINOMIAL = 12  # a binomial draw costs about as much as drawing this many rows

A = TypeVar("A")
B = TypeVar("B")
Statistic = Callable[[Ints, Ints], Floats]
"""A number for each row of cumulative true- and false-positive counts."""


@dataclass(frozen=True)
class Plan:
    """How many resamples are drawn, how, and on how many threads."""

    n_resamples: int = 2000
    seed: int = 0
    stratified: bool = True
    n_jobs: int | None = None

    def run(self, draw: Callable[[Generator, int], Floats], batch: int) -> Floats:
        """Join `draw(rng, size)` over batches. Each has its own stream, whatever thread runs it."""
        batch = max(batch, 1)
        keep_freed_memory()
        starts = range(0, self.n_resamples, batch)

        def task(start: int) -> Floats:
            rng = np.random.default_rng([self.seed, start])
            return draw(rng, min(batch, self.n_resamples - start))

        return np.concatenate(self.each(task, starts), axis=-1)

    def each(self, task: Callable[[A], B], items: Sequence[A], *, quick: bool = False) -> list[B]:
        """Map over threads, unless the tasks are too `quick` to repay starting them."""
        threads = 1 if quick else min(self.n_jobs or os.cpu_count() or 1, len(items))
        if threads == 1:
            return [task(item) for item in items]
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(task, items))


def class_sizes(
    rng: Generator, size: int, n_cases: int, n_controls: int, stratified: bool
) -> tuple[Ints, Ints]:
    """Draw the numbers of cases and controls, leaving out resamples that lost a class."""
    total = n_cases + n_controls
    if stratified:
        cases = np.full(size, n_cases)
    else:
        cases = rng.binomial(total, n_cases / total, size)
        cases = cases[(cases > 0) & (cases < total)]
    return cases, total - cases


def redraw(rng: Generator, size: int, totals: Ints) -> Ints:
    """Resample the subjects behind a running total; return one running total per resample."""
    n = int(totals[-1])
    if n > ROWS_PER_BINOMIAL * len(totals):
        return running_total(rng.multinomial(n, np.diff(totals) / n, size))
    # One flat bincount and cumsum serve the batch: slot 0 of each resample takes back the last's n.
    offsets = np.arange(1, size * (n + 1), n + 1)[:, None]
    drawn = rng.integers(n, size=(size, n))
    drawn += offsets
    times = np.bincount(drawn.ravel(), minlength=size * (n + 1))
    times[n + 1 :: n + 1] = -n
    return times.cumsum(out=times).reshape(size, n + 1).take(totals, axis=1)


def replicate(statistic: Statistic, tally: Tally, positions: Ints, plan: Plan) -> Floats:
    """Bootstrap a statistic of independent rows that needs the curve only at `positions`."""
    tp, fp = tally.tp[positions].astype(np.int64), tally.fp[positions].astype(np.int64)

    def draw(rng: Generator, size: int) -> Floats:
        if plan.stratified:
            return statistic(redraw(rng, size, tp), redraw(rng, size, fp))
        cases, controls = np.hsplit(redraw(rng, size, np.r_[tp, tp[-1] + fp]), 2)
        controls = controls - cases[:, -1:]
        whole = (cases[:, -1] > 0) & (controls[:, -1] > 0)
        return statistic(cases[whole], controls[whole])

    work = min(tally.n_cases + tally.n_controls, ROWS_PER_BINOMIAL * len(positions))
    return plan.run(draw, CACHED_ROWS // work)


class PatientDraws:
    """Resamples of whole patients. Strata are those with cases only, controls only, or both."""

    def __init__(self, cases: Floats, controls: Floats, frequency: Ints, stratified: bool) -> None:
        self.cases, self.controls = cases, controls
        kind = (self.cases > 0) + 2 * (self.controls > 0)
        strata = (
            [np.flatnonzero(kind == k) for k in (1, 2, 3)] if stratified else [kind.nonzero()[0]]
        )
        self.strata = [(s, running_total(frequency[s])) for s in strata if s.size]
        self.stratified = stratified

    def weights(self, rng: Generator, size: int) -> Ints:
        """Draw how often each patient appears, leaving out resamples that lost a class."""
        weights = np.zeros((size, len(self.cases)), np.int64)
        for members, totals in self.strata:
            weights[:, members] = np.diff(redraw(rng, size, totals))
        if self.stratified:
            return weights
        whole = weights[:, self.cases > 0].any(axis=1) & weights[:, self.controls > 0].any(axis=1)
        return weights.compress(whole, axis=0)


def weighted_totals(rows: Rows, weights: Ints) -> Ints:
    """Accumulate one class's rows, in order of rank, under each resample's weights."""
    counts = weights.take(rows.patient, axis=1)
    counts *= rows.count
    return running_total(counts)


def replicate_patients(
    statistic: Statistic, markers: Sequence[tuple[Patients, Ints]], plan: Plan
) -> Floats:
    """Bootstrap a statistic of each marker, at its own positions, on the same patients."""
    patients = markers[0][0]
    draws = PatientDraws(*patients.rows_each(), patients.frequency, plan.stratified)
    lookups = [
        [(rows, np.searchsorted(rows.rank, positions)) for rows in (each.cases, each.controls)]
        for each, positions in markers
    ]

    def draw(rng: Generator, size: int) -> Floats:
        weights = draws.weights(rng, size)
        curves = (
            [weighted_totals(rows, weights).take(ends, axis=1) for rows, ends in classes]
            for classes in lookups
        )
        return np.array([statistic(*curve) for curve in curves])

    return plan.run(draw, CACHED_ROWS // patients.n_rows)
