"""Logistic regression by Newton's method, for one set of row weights or many at once."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rocwise.stats.numerics import Bools, Floats

MOST_STEPS = 35  # a finite maximum is reached in under 20; separated classes never settle
MOST_FIRTH_STEPS = 200
TOLERANCE = 1e-9  # on the change in any row's log odds
CACHED = 1 << 17  # fits times rows times terms in one batch
RIDGE = 1e-13  # of each term's sum of squares, to keep a singular system solvable


@dataclass(frozen=True, eq=False)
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


class Likelihood:
    """The log likelihood of fixed rows, as a function of the coefficients and the row weights."""

    def __init__(self, design: Floats, outcome: Floats, offset: Any, firth: bool) -> None:
        self.columns = np.ascontiguousarray(design.T, float)
        self.outcome, self.offset, self.firth = outcome, offset, firth
        self.squares = np.square(self.columns).T
        self.reach = np.abs(self.columns).max(axis=1)

    def maximise(
        self, weights: Floats, start: Floats, free: Bools
    ) -> tuple[Floats, Floats, Floats, Bools]:
        """Climb every fit together. A step that goes downhill is halved and tried again."""
        coefficients = start.copy()
        height, covariance, step = self.at(coefficients, weights, free)
        for _ in range(MOST_FIRTH_STEPS if self.firth else MOST_STEPS):
            moving = np.flatnonzero(~self._settled(step))
            if not moving.size:
                break
            tried = self.at(coefficients[moving] + step[moving], weights[moving], free[moving])
            uphill = tried.height >= height[moving] - 1e-12 * (1 + np.abs(height[moving]))
            step[moving[~uphill]] /= 2
            taken = moving[uphill]
            coefficients[taken] += step[taken]
            height[taken], covariance[taken], step[taken] = (field[uphill] for field in tried)
        return coefficients, covariance, height, self._settled(step, slack=1e5)

    def at(self, coefficients: Floats, weights: Floats, free: Bools) -> Position:
        """Evaluate the likelihood, and the Newton step towards its maximum."""
        log_odds = coefficients @ self.columns + self.offset
        tail = np.exp(-np.abs(log_odds))
        likelier = 1 / (1 + tail)
        risks, variance = np.where(log_odds > 0, likelier, tail * likelier), tail * likelier**2
        each = self.outcome * log_odds - np.maximum(log_odds, 0) + np.log(likelier)
        height, residuals = (weights * each).sum(axis=1), weights * (self.outcome - risks)
        squares = weights @ self.squares
        ridge = RIDGE * np.where(squares > 0, squares, 1)[..., None] * np.eye(len(self.columns))
        information = self._information(weights * variance) + ridge
        covariance: Any = np.linalg.inv(information)
        curvature = information
        if self.firth:
            # Heinze and Schemper: each row gains half its leverage as a case, half as a control.
            leverage = weights * variance * ((covariance @ self.columns) * self.columns).sum(axis=1)
            height += np.linalg.slogdet(information)[1] / 2
            residuals += leverage * (0.5 - risks)
            curvature = self._information((weights + leverage) * variance) + ridge
        curvature = np.where(free[:, None] & free[..., None], curvature, np.eye(free.shape[1]))
        step = np.linalg.solve(curvature, (free * (residuals @ self.columns.T))[..., None])
        return Position(height, covariance, step[..., 0])

    def _information(self, precision: Floats) -> Floats:
        information: Floats = (precision[:, None] * self.columns) @ self.columns.T
        return information

    def _settled(self, step: Floats, slack: float = 1) -> Bools:
        settled: Bools = np.abs(step) @ self.reach < slack * TOLERANCE
        return settled
