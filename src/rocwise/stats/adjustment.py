"""The covariate-adjusted curve of Janes and Pepe (2009).

Each case is placed among the controls who have its covariates. Groups are strata. Numbers shift the
controls' mean along a straight line, and cases are then placed among the controls' residuals.
"""

import math
from collections.abc import Iterator

import numpy as np

from rocwise.record import record
from rocwise.stats.auc import delong, placements_by_row
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.tally import Tally, tally

BORROWED = 10  # degrees of freedom


@record
class Adjustment:
    """Rows whose strata, numbered from 0, each hold a control. High scores point to a case."""

    scores: Floats
    is_case: Bools
    counts: Ints
    strata: Ints
    numbers: Floats  # a column for each numeric covariate
    patients: Ints | None

    def centred(self, values: Floats) -> Floats:
        """Take each stratum's mean among the controls out of a column."""
        weights = self.counts * ~self.is_case
        means: Floats = np.bincount(self.strata, weights * values) / np.bincount(
            self.strata, weights
        )
        return values - means[self.strata]

    def standardised(self) -> Floats:
        """Centre the numbers, and give each a largest size of one, so that their unit is moot."""
        columns = np.array([self.centred(each) for each in self.numbers.T]).reshape(
            -1, len(self.scores)
        )
        largest = np.abs(self.numbers).max(axis=0, initial=0)
        spread = np.abs(columns[:, ~self.is_case]).max(axis=1, initial=0)
        scaled: Floats = np.divide(
            columns.T, spread, np.zeros_like(columns.T), where=spread > 1e-12 * largest
        )
        return scaled

    @property
    def is_identified(self) -> bool:
        """Whether the controls tell the numbers' slopes apart, and leave some residual."""
        design, n_slopes = self.standardised()[~self.is_case], self.numbers.shape[1]
        n_left = self.counts[~self.is_case].sum() - self.strata.max() - 1 - n_slopes
        return not n_slopes or (n_left > 1 and np.linalg.matrix_rank(design, 1e-8) == n_slopes)

    @property
    def explains_scores(self) -> bool:
        """Whether the numbers give every score, so that only rounding errors would be ranked."""
        design, scores = self.standardised(), self.centred(self.scores)
        left = scores - design @ np.linalg.lstsq(design, scores, rcond=None)[0]
        return bool(np.abs(left).max() < 1e-6 * np.abs(scores).max())

    def tallies(self, scores: Floats) -> Iterator[tuple[Ints, Tally]]:
        """Give the rows and the tally of each stratum that holds a case."""
        order = self.strata.argsort(kind="stable")
        for rows in np.split(order, np.bincount(self.strata).cumsum()[:-1]):
            if (cases := self.is_case[rows]).any():
                yield rows, tally(scores[rows], cases, ~cases, 1, self.counts[rows])

    def area(self, scores: Floats) -> float:
        """Average the strata's AUCs of these `scores` over the cases."""
        wins = math.fsum(delong(each)[0] * each.n_cases for _, each in self.tallies(scores))
        return wins / int(self.counts[self.is_case].sum())


@record
class AdjustedFit:
    """The adjusted curve, and its area."""

    area: float
    variance: float
    n_controls: float  # their worth, where the cases crowd into strata that have few of them
    false_positive_rate: Floats
    sensitivity: Floats


def fit(rows: Adjustment) -> AdjustedFit:
    """The variance is that of each row's influence: on the placements, and through the slopes."""
    residuals, through_slopes = _regressed(rows)
    area, n_cases = rows.area(residuals), int(rows.counts[rows.is_case].sum())
    influence, grid = through_slopes.copy(), np.linspace(0, 1, 501)
    sensitivity, strata = np.zeros(len(grid)), []
    for own, counted in rows.tallies(residuals):
        cases, controls = own[rows.is_case[own]], own[~rows.is_case[own]]
        share = counted.n_cases / n_cases
        placed = placements_by_row(counted, residuals[cases], rows.counts[cases], cases=True)
        influence[cases] += (placed - area) / _root_of_pairs(n_cases)
        placed = placements_by_row(counted, residuals[controls], rows.counts[controls], cases=False)
        placed -= delong(counted)[0]
        influence[controls] += share * placed / _root_of_pairs(counted.n_controls)
        strata.append((share, counted.n_controls, rows.counts[controls] @ placed**2))
        rates = counted.fp / counted.n_controls, counted.tp / counted.n_cases
        sensitivity += share * np.interp(grid + 1e-12, *rates)
    shares, sizes, squares = np.array(strata).T
    variance = _variance(rows, influence) + _unseen(shares**2 / sizes, sizes - 1, squares, area)
    n_controls = float(1 / np.sum(shares**2 / sizes))
    return AdjustedFit(area, variance, n_controls, np.r_[0, grid], np.r_[0, sensitivity])


def _unseen(weights: Floats, df: Floats, squares: Floats, area: float) -> float:
    """Two or three controls show little of their spread, so a small stratum borrows the others'."""
    pooled = squares.sum() / df.sum() if df.any() else area * (1 - area)
    own = squares / np.maximum(df, 1)
    return float(weights @ (np.maximum(pooled - own, 0) * BORROWED / (df + BORROWED)))


def _root_of_pairs(n: int) -> float:
    """√(n(n − 1)), which makes a sum of squares the variance of a mean."""
    return math.sqrt(n * max(n - 1, 1))


def _regressed(rows: Adjustment) -> tuple[Floats, Floats]:
    """Give the scores less their fitted slopes, and each row's influence through those slopes."""
    if not rows.numbers.shape[1]:
        return rows.scores, np.zeros(len(rows.scores))
    design, scores = rows.standardised(), rows.centred(rows.scores)
    weighted = design * (rows.counts * ~rows.is_case)[:, None]
    inverse = np.linalg.inv(weighted.T @ design)
    # Rounding must not depend on the rows' order, or it would break ties in different ways.
    slopes = np.array([float(f"{each:.10g}") for each in inverse @ weighted.T @ scores])
    residuals = scores - design @ slopes
    pulls = (design * (residuals * ~rows.is_case)[:, None]) @ inverse
    # The area is a step function of a slope, so its gradient is taken over a standard error.
    gradient = [
        (rows.area(residuals - step * column) - rows.area(residuals + step * column)) / (2 * step)
        if step
        else 0.0
        for column, step in zip(design.T, np.sqrt(rows.counts @ pulls**2), strict=True)
    ]
    return residuals, pulls @ gradient


def _variance(rows: Adjustment, influence: Floats) -> float:
    if rows.patients is None:
        return float(rows.counts @ influence**2)
    n = len(np.unique(rows.patients))
    return float(
        np.square(np.bincount(rows.patients, rows.counts * influence)).sum() * n / max(n - 1, 1)
    )
