"""Logistic regression by Newton's method, for one set of row weights or many at once."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats

MOST_STEPS = 35  # a finite maximum is reached in under 20; separated classes never settle
MOST_FIRTH_STEPS = 200
TOLERANCE = 1e-9  # on the change in any row's log odds
CACHED = 1 << 17  # fits times rows times terms in one batch
BLOCK = 1 << 13  # rows in one pass, so that its temporaries stay in cache
RIDGE = 1e-13  # of each term's sum of squares, to keep a singular system solvable


@record
class Fit:
    """A fitted model. With a matrix of weights, each field has a first axis over its rows."""

    coefficients: Floats
    covariance: Floats  # the inverse of Fisher's information
    log_likelihood: Floats  # with Firth's penalty, where that was asked for
    converged: Bools  # false where the classes are separated, so that no maximum exists


def expit(log_odds: Any) -> Floats:
    """Turn log odds into probabilities."""
    with np.errstate(over="ignore"):
        risks: Floats = 1 / (1 + np.exp(np.negative(log_odds)))
    return risks


def logit(risks: Any) -> Floats:
    """Turn probabilities into log odds, which are infinite at 0 and 1."""
    with np.errstate(divide="ignore"):
        log_odds: Floats = np.log(risks) - np.log1p(np.negative(risks))
    return log_odds


def fit(
    design: Floats,
    outcome: Any,
    weights: Any = None,
    offset: Any = 0.0,
    *,
    firth: bool = False,
    start: Any = 0.0,
    fixed: Any = False,
) -> Fit:
    """Maximise the weighted likelihood of a logistic model.

    Parameters
    ----------
    design : array of shape (rows, terms)
        The predictors, with a column of ones if an intercept is wanted.
    outcome : array of shape (rows,)
        1 for a case and 0 for a control, or the share of cases in a row that stands for many.
    weights : array of shape (rows,) or (fits, rows), optional
        How many subjects each row stands for. A matrix fits one model for each of its rows.
    offset : float or array of shape (rows,)
        Added to the log odds, with no coefficient.
    firth : bool
        Add half the log determinant of the information, which keeps every coefficient finite.
    start : float or array of shape (terms,) or (fits, terms)
        The coefficients to start from.
    fixed : bool or array of shape (terms,) or (fits, terms)
        Marks the coefficients that stay at `start`, as a profile likelihood needs.

    Returns
    -------
    Fit

    References
    ----------
    Firth (1993), Biometrika 80, 27. Heinze and Schemper (2002), Statistics in Medicine 21, 2409.

    Examples
    --------
    >>> design = np.array([[1.0, 0], [1, 0], [1, 1], [1, 1]])
    >>> np.exp(fit(design, [0, 1, 0, 1], [40, 10, 10, 30]).coefficients).round(2).tolist()
    [0.25, 12.0]
    """
    given = np.ones(len(design)) if weights is None else np.asarray(weights, float)
    likelihood = Likelihood(design, np.asarray(outcome, float), offset, firth)
    matrix = np.atleast_2d(given)
    shape = len(matrix), design.shape[1]
    start, free = np.broadcast_to(start, shape).astype(float), ~np.broadcast_to(fixed, shape)
    size = max(CACHED // design.size, 1)
    batches = [slice(first, first + size) for first in range(0, len(matrix), size)]
    found = [likelihood.maximise(matrix[each], start[each], free[each]) for each in batches]
    fields = [np.concatenate(parts) for parts in zip(*found, strict=True)]
    return Fit(*(field if given.ndim == 2 else field[0] for field in fields))


class Position(NamedTuple):
    """The likelihood at some coefficients, with a first axis over the fits."""

    height: Floats
    covariance: Floats
    step: Floats


class Block(NamedTuple):
    """Some of the rows, with a column for each."""

    span: slice
    terms: Floats
    outcome: Floats
    offset: Floats

    def predict(self, coefficients: Floats) -> tuple[Floats, Floats, Floats]:
        """Give each row's log likelihood, its risk, and the variance of its outcome."""
        log_odds = coefficients @ self.terms + self.offset
        below_zero = np.minimum(log_odds, 0)
        tail = np.exp(-np.abs(log_odds))
        likelier = 1 / (1 + tail)
        each = (self.outcome - 1) * log_odds + below_zero + np.log(likelier)
        return each, np.exp(below_zero) * likelier, tail * likelier**2

    def sums(self, coefficients: Floats, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Sum the log likelihood, its gradient and the information."""
        each, risks, variance = self.predict(coefficients)
        weights = weights[:, self.span]
        gradient = (weights * (self.outcome - risks)) @ self.terms.T
        return (weights * each).sum(axis=1), gradient, self._information(weights * variance)

    def penalty(
        self, coefficients: Floats, weights: Floats, covariance: Floats
    ) -> tuple[Floats, Floats]:
        """Sum what Firth's penalty adds to the gradient and the curvature.

        Heinze and Schemper: each row gains half its leverage as a case, and half as a control.
        """
        _, risks, variance = self.predict(coefficients)
        distance = ((covariance @ self.terms) * self.terms).sum(axis=1)
        leverage = weights[:, self.span] * variance * distance
        return (leverage * (0.5 - risks)) @ self.terms.T, self._information(leverage * variance)

    def _information(self, precision: Floats) -> Floats:
        information: Floats = (precision[:, None] * self.terms) @ self.terms.T
        return information


class Likelihood:
    """The log likelihood of fixed rows, as a function of the coefficients and the row weights."""

    def __init__(self, design: Floats, outcome: Floats, offset: Any, firth: bool) -> None:
        terms = np.ascontiguousarray(design.T, float)
        offsets = np.broadcast_to(offset, outcome.shape)
        spans = [slice(first, first + BLOCK) for first in range(0, len(design), BLOCK)]
        self.blocks = [Block(span, terms[:, span], outcome[span], offsets[span]) for span in spans]
        self.firth, self.squares = firth, np.square(terms).T
        self.reach = np.abs(terms).max(axis=1)

    def maximise(
        self, weights: Floats, start: Floats, free: Bools
    ) -> tuple[Floats, Floats, Floats, Bools]:
        """Climb every fit together. A step that goes downhill is halved and tried again."""
        coefficients = start.copy()
        squares = weights @ self.squares
        ridge = RIDGE * np.where(squares > 0, squares, 1)[..., None] * np.eye(len(self.reach))
        height, covariance, step = self.at(coefficients, weights, free, ridge)
        for _ in range(MOST_FIRTH_STEPS if self.firth else MOST_STEPS):
            moving = np.flatnonzero(~self._settled(step))
            if not moving.size:
                break
            some = moving if moving.size < len(step) else slice(None)  # spares copying the weights
            tried = self.at(coefficients[some] + step[some], weights[some], free[some], ridge[some])
            uphill = tried.height >= height[moving] - 1e-12 * (1 + np.abs(height[moving]))
            step[moving[~uphill]] /= 2
            taken = moving[uphill]
            coefficients[taken] += step[taken]
            height[taken], covariance[taken], step[taken] = (field[uphill] for field in tried)
        return coefficients, covariance, height, self._settled(step, slack=1e5)

    def at(self, coefficients: Floats, weights: Floats, free: Bools, ridge: Floats) -> Position:
        """Evaluate the likelihood, and the Newton step towards its maximum."""
        sums = (block.sums(coefficients, weights) for block in self.blocks)
        height, gradient, information = _totals(sums)
        curvature = information + ridge
        covariance: Any = np.linalg.inv(curvature)
        if self.firth:
            height += np.linalg.slogdet(curvature)[1] / 2
            penalties = (block.penalty(coefficients, weights, covariance) for block in self.blocks)
            steeper, more_curved = _totals(penalties)
            gradient, curvature = gradient + steeper, curvature + more_curved
        curvature = np.where(free[:, None] & free[..., None], curvature, np.eye(free.shape[1]))
        step: Any = np.linalg.solve(curvature, (free * gradient)[..., None])
        return Position(height, covariance, step[..., 0])

    def _settled(self, step: Floats, slack: float = 1) -> Bools:
        settled: Bools = np.abs(step) @ self.reach < slack * TOLERANCE
        return settled


def _totals(by_block: Iterable[tuple[Floats, ...]]) -> list[Floats]:
    return [reduce(np.add, each) for each in zip(*by_block, strict=True)]
