"""Each marker on its own, and what the combination adds to it."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.core.curve import CurveData
from rocwise.core.marker import Marker
from rocwise.core.scale import Scale
from rocwise.features.combine.cohort import Cohort
from rocwise.features.combine.development import Development
from rocwise.features.combine.effects import Effects
from rocwise.features.combine.predictors import Categorical, Predictor
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.record import record
from rocwise.stats.logistic.inference import Inference
from rocwise.stats.logistic.model import Regression
from rocwise.stats.logistic.validation import Folds
from rocwise.stats.numerics import Floats


@record
class Single:
    """The model of one predictor, on the rows of the whole model."""

    development: Development
    place: int

    @property
    def predictor(self) -> Predictor:
        """The marker."""
        return self.development.cohort.predictors[self.place]

    @property
    def terms(self) -> range:
        """Where its terms lie among the whole model's."""
        return self.development.places[self.place]

    @cached_property
    def regression(self) -> Regression:
        """Its own logistic model."""
        return Regression.of(self.development.cohort.observations.only(self.terms))

    @cached_property
    def effects(self) -> Effects:
        """Its unadjusted estimates."""
        return Effects.of(self.regression, self.predictor.terms, self.development.settings.level)

    @cached_property
    def step(self) -> float:
        """The rise that tables give its odds ratio for: 1, unless that would show as 1.00 or 0."""
        terms = self.development.cohort.observations.values[:, self.terms]
        spread = float(np.ptp(terms))
        return 1 if 0.1 <= spread <= 10_000 else 10.0 ** (math.floor(math.log10(spread)) - 1)

    @cached_property
    def curve(self) -> CurveData:
        """Its ROC curve in the development cohort."""
        return self.curve_in(self.development.cohort)

    @cached_property
    def risks(self) -> Floats:
        """Each row's held-out risk, from the same folds as the whole model's."""
        folds = self.development.folds
        return Folds.refitted(self.regression, folds.n_folds, folds.held_out).risks

    def curve_in(self, cohort: Cohort) -> CurveData:
        """Build its curve in any cohort, pointing the way that its own coefficients do."""
        predictor, reading = self.predictor, cohort.readings[self.place]
        slopes = self.regression.coefficients[1:]
        if isinstance(predictor, Categorical):
            order = np.r_[0, slopes].argsort(kind="stable")
            known = ~np.isnan(reading.values)
            values: NDArray[np.floating[Any]] = reading.values.copy()
            values[known] = order.argsort()[reading.values[known].astype(int)]
            scale = Scale(1, tuple(predictor.levels[each] for each in order))
        else:
            assert reading.scores is not None
            values, sign = reading.scores.values, 1 if slopes[0] >= 0 else -1
            scale = Scale(sign, (), reading.scores.below, reading.scores.above)
        marker = Marker(predictor.name, values, scale, ())
        return replace(CurveData.of(marker, cohort.rows, self.development.settings), notes=())


def by_levels(point: CurvePoint) -> CurvePoint:
    """Write a cutoff among categories, which have no order, as those that are positive."""
    positive = [each for at, each in enumerate(point.curve.scale.grades) if at >= point.cutoff]
    return replace(point, criterion="= " + ", ".join(positive)) if positive else point


def added_p_values(development: Development) -> Sequence[float]:
    """Test, for each marker, that the coefficients of all the others are zero.

    DeLong's test does not hold for nested models (Demler 2012). In small samples, the plain
    likelihood ratio rejects too often and Wald's test too seldom, so the penalised one is used.
    """
    inference = Inference(Regression.of(development.cohort.observations, firth=True))
    every = range(development.places[-1].stop)
    others = ([1 + term for term in every if term not in own] for own in development.places)
    return [inference.p_value(each) for each in others]
