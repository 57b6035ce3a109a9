"""One logistic model of some rows, fitted so that it always has finite coefficients."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from rocwise.record import record
from rocwise.stats.logistic.newton import Fit, expit, fit
from rocwise.stats.numerics import Bools, Floats, Ints

MOST_LOG_ODDS = 36  # beyond it, a float cannot tell a risk from 1


@record
class Observations:
    """Distinct rows in sorted order, so that neither row order nor counting changes a result."""

    values: Floats  # a column for each term
    is_case: Bools
    count: Ints
    patient: Ints | None  # numbered from 0, without gaps

    @classmethod
    def of(
        cls, values: Floats, is_case: Bools, count: Ints | None = None, patient: Ints | None = None
    ) -> "Observations":
        """Sort rows and merge the equal ones. Every count must be positive."""
        owner = np.zeros(len(values)) if patient is None else patient
        keys = np.vstack([values.T, is_case, owner])
        order = np.lexsort(keys)
        starts = np.flatnonzero(np.r_[True, np.diff(keys[:, order]).any(axis=0)])
        each = np.ones(len(order), np.int64) if count is None else count[order]
        kept = order[starts]
        if patient is not None:
            patient = np.unique(patient[kept], return_inverse=True)[1]
        return cls(values[kept], is_case[kept], np.add.reduceat(each, starts), patient)

    @property
    def n_terms(self) -> int:
        """The number of terms, without the intercept."""
        return int(self.values.shape[1])

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """The numbers of cases and of controls."""
        return int(self.count[self.is_case].sum()), int(self.count[~self.is_case].sum())

    @cached_property
    def by_patient(self) -> tuple[Floats, Floats]:
        """Each patient's numbers of case rows and of control rows, where rows are clustered."""
        assert self.patient is not None
        cases, rows = (np.bincount(self.patient, self.count * each) for each in (self.is_case, 1))
        return cases.astype(float), (rows - cases).astype(float)

    @property
    def independent_sizes(self) -> tuple[int, int]:
        """The numbers of cases and of controls, or of the patients who have each."""
        if self.patient is None:
            return self.sizes
        cases, controls = self.by_patient
        return int(np.count_nonzero(cases)), int(np.count_nonzero(controls))

    def only(self, terms: Sequence[int]) -> "Observations":
        """Keep some of the terms, and every row."""
        return replace(self, values=self.values[:, terms])

    @cached_property
    def to_own_units(self) -> Floats:
        """The matrix that turns coefficients of `design` into an intercept and slopes."""
        centre, spread = self._centre_and_spread
        matrix = np.diag(np.r_[1, 1 / spread])
        matrix[0, 1:] = -centre / spread
        return matrix

    @cached_property
    def design(self) -> Floats:
        """A column of ones, then the terms standardised, so that their units cannot matter."""
        centre, spread = self._centre_and_spread
        return np.vstack([np.ones(len(self.values)), ((self.values - centre) / spread).T]).T

    @cached_property
    def _centre_and_spread(self) -> tuple[Floats, Floats]:
        shares = self.count / self.count.sum()
        centre = shares @ self.values
        return centre, shares @ np.abs(self.values - centre)


def log_odds(values: Floats, coefficients: Floats) -> Floats:
    """Sum the terms one by one: a matrix product can round equal rows apart, breaking ties."""
    total = np.zeros((*coefficients.shape[:-1], len(values)))
    for column, coefficient in zip(values.T, coefficients.T, strict=True):
        total += np.multiply.outer(coefficient, column)
    return total


def uncertain(log_odds: Floats) -> Floats:
    """Turn log odds into risks that never round to 0 or 1, which calibration would set aside."""
    return expit(np.clip(log_odds, -MOST_LOG_ODDS, MOST_LOG_ODDS))


def collinear(rows: Observations) -> list[int]:
    """List the first terms of which one is a linear function of the others, if there are any."""
    triangle: Any = np.linalg.qr(rows.design / np.linalg.norm(rows.design, axis=0), mode="r")
    for term in range(1, triangle.shape[1]):
        if term == len(triangle) or abs(triangle[term, term]) < 1e-5:
            shares = np.linalg.solve(triangle[:term, :term], triangle[:term, term])
            return [*np.flatnonzero(np.abs(shares[1:]) > 1e-4).tolist(), term - 1]
    return []


@record
class Regression:
    """The maximum likelihood fit, or Firth's where the classes are separated."""

    rows: Observations
    standardised: Fit  # of `rows.design`
    firth: bool

    @classmethod
    def of(cls, rows: Observations, *, firth: bool = False) -> "Regression":
        """Fit the model. With `firth`, the penalty is used even without separation."""
        found = fit(rows.design, rows.is_case, rows.count, firth=firth)
        return cls(rows, found, firth) if firth or found.converged else cls.of(rows, firth=True)

    @cached_property
    def coefficients(self) -> Floats:
        """The intercept, then each term's slope in its own units."""
        return self.rows.to_own_units @ self.standardised.coefficients

    @cached_property
    def log_odds(self) -> Floats:
        """The fitted log odds of each row."""
        return self.predict(self.rows.values)

    @cached_property
    def chi_square(self) -> float:
        """Twice the gain in log likelihood over the prevalence alone."""
        sizes = np.array(self.rows.sizes, float)
        against = np.where(self.rows.is_case, -self.log_odds, self.log_odds)
        gain = -self.rows.count @ np.logaddexp(0, against) - sizes @ np.log(sizes / sizes.sum())
        return max(2 * float(gain), 0.0)

    def predict(self, values: Floats) -> Floats:
        """Give the log odds of any rows of terms."""
        predicted: Floats = self.coefficients[0] + log_odds(values, self.coefficients[1:])
        return predicted

    def refit(self, weights: Ints) -> Floats:
        """Repeat the whole procedure for each row of weights, and return the coefficients."""
        design, is_case = self.rows.design, self.rows.is_case
        # Each fit starts from zero, so that a term which its rows say nothing of stays there.
        found = fit(design, is_case, weights, firth=self.firth)
        coefficients, separated = found.coefficients, ~found.converged
        if separated.any() and not self.firth:
            penalised = fit(design, is_case, weights[separated], firth=True)
            coefficients[separated] = penalised.coefficients
        return coefficients
