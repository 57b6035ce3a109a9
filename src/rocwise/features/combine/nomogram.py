"""A model as rulers: each value earns points, and their total gives the risk."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from rocwise.features.combine.development import Development
from rocwise.features.combine.predictors import Categorical, Predictor
from rocwise.stats.logistic import expit, logit
from rocwise.stats.numerics import Floats

RISKS = np.array([0.1, 1, 5, *range(10, 100, 10), 95, 99, 99.9]) / 100
NEGLIGIBLE = 1e-3  # log odds; a smaller effect is not stretched over 100 points
MOST_STEPS = 10

Ticks: TypeAlias = Sequence[tuple[float, float]]
"""Points, and the value that earns them. A level's value is its place among the levels."""


@dataclass(frozen=True)
class Nomogram:
    """The predictor that moves the risk most spans 100 points."""

    rulers: Sequence[Ticks]
    most_points: float
    risks: Ticks

    @classmethod
    def of(cls, development: Development) -> "Nomogram":
        """Lay out a model over the values that it was fitted to."""
        cohort, intercept = development.cohort, development.regression.coefficients[0]
        pairs = zip(cohort.predictors, cohort.readings, strict=True)
        marks = [_marks(each, reading.values[cohort.used]) for each, reading in pairs]
        triples = zip(cohort.predictors, marks, development.slopes, strict=True)
        effects = [each.encode(values) @ slope for each, values, slope in triples]
        per_point = max(*map(np.ptp, effects), NEGLIGIBLE) / 100
        points = [(each - each.min()) / per_point for each in effects]
        most = max(float(sum(each.max() for each in points)), 100)
        lowest = intercept + sum(each.min() for each in effects)
        risks = _risk_marks(*expit([lowest, lowest + most * per_point]))
        return cls(
            [_ticks(earned, values) for earned, values in zip(points, marks, strict=True)],
            most,
            _ticks((logit(risks) - lowest) / per_point, risks),
        )


def _ticks(points: Floats, values: Floats) -> Ticks:
    return list(zip(points.tolist(), values.tolist(), strict=True))


def _marks(predictor: Predictor, values: Floats) -> Floats:
    """Choose round values that span those seen, or the values themselves where they are few."""
    distinct = np.unique(values)
    if isinstance(predictor, Categorical) or len(distinct) <= MOST_STEPS / 2:
        return distinct
    low, high = float(distinct[0]), float(distinct[-1])
    if predictor.log and high > 5 * low:
        marks = _round_numbers(low, high)
        first, last = int(marks.searchsorted(low, "right")) - 1, int(marks.searchsorted(high))
        return marks[first : last + 1]
    marks = _even_steps(low, high)
    if predictor.log and marks[0] <= 0:
        marks[0] = low
    return marks


def _risk_marks(low: float, high: float) -> Floats:
    """Choose the usual risks in a range, or even steps where it holds too few of them."""
    marks: Floats = RISKS
    if np.count_nonzero((low <= marks) & (marks <= high)) < 3:
        marks = _even_steps(low, high)
    return marks.compress((low <= marks) & (marks <= high) & (marks > 0) & (marks < 1))


def _even_steps(low: float, high: float) -> Floats:
    """List round, evenly spaced numbers from at most `low` to at least `high`."""
    least = (high - low) / MOST_STEPS
    steps = _round_numbers(least, least)
    step = float(steps[np.searchsorted(steps, least)])
    return step * np.arange(
        np.floor(low / step + 1e-9), np.ceil(high / step - 1e-9) + 1, dtype=float
    )


def _round_numbers(low: float, high: float) -> Floats:
    """List the numbers 1, 2, 5, 10, 20 and so on, from below `low` to above `high`."""
    powers = np.arange(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 1)
    return np.outer(10.0**powers, [1, 2, 5]).ravel()
