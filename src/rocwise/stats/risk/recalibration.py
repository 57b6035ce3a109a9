"""Logistic regressions of the outcome on a predicted risk: an intercept, a slope and a curve."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.record import record
from rocwise.stats.logistic import Fit, expit, fit, logit
from rocwise.stats.numerics import Floats, Limits, boundary, student, z_value
from rocwise.stats.risk.rows import RiskRows

CURVE_POINTS = 101
CURVE_RANGE = (0.005, 0.995)  # quantiles of the risks; beyond them a curve would be extrapolation
# The smaller class's size from which each set of knots is used, and the knots' quantiles.
KNOTS = {
    500: (0.05, 0.275, 0.5, 0.725, 0.95),
    100: (0.05, 0.35, 0.65, 0.95),
    0: (0.1, 0.5, 0.9),
}


class Measured(NamedTuple):
    """A value, its interval and its standard error."""

    value: float
    limits: Limits
    se: float

    @classmethod
    def undefined(cls) -> "Measured":
        """Stand for a measure that the data cannot give."""
        return cls(math.nan, Limits(math.nan, math.nan, ""), math.nan)


class SmoothCurve(NamedTuple):
    """The observed risk at each predicted one, with pointwise limits. It may have no points."""

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats

    @classmethod
    def undefined(cls) -> "SmoothCurve":
        """Stand for a curve that the data cannot give."""
        return cls(*np.empty((4, 0)))


@record
class Recalibration:
    """Regressions on rows of both classes whose risks lie strictly between 0 and 1."""

    rows: RiskRows
    log_odds: Floats
    level: float

    def intercept(self) -> Measured:
        """Find the shift in log odds that makes the expected cases equal the observed."""
        rows, ones = self.rows, np.ones((1, len(self.log_odds)))
        start = logit(rows.mean(rows.is_case)) - logit(rows.mean(rows.risk))
        found = fit(ones.T, rows.is_case, rows.weight, self.log_odds, start=start)
        if not found.converged:
            return Measured.undefined()
        return self._last_coefficient(ones, found, self.log_odds)

    def slope(self) -> Measured:
        """Regress the outcome on the log odds. Where they separate the classes, it is infinite."""
        rows, log_odds = self.rows, self.log_odds
        cases, controls = log_odds[rows.is_case], log_odds[~rows.is_case]
        if np.ptp(log_odds) < 1e-9:
            return Measured.undefined()
        if cases.min() >= controls.max():
            return self._infinite_slope(1)
        if cases.max() <= controls.min():
            return self._infinite_slope(-1)
        columns = np.stack([np.ones_like(log_odds), log_odds - rows.mean(log_odds)])
        found = self._fit(columns)
        return self._last_coefficient(columns, found) if found.converged else Measured.undefined()

    def curve(self) -> SmoothCurve:
        """Fit a natural cubic spline of the log odds, with more knots for larger samples."""
        rows = self.rows
        fewer = min(rows.n_cases, rows.size - rows.n_cases)
        shares = next(shares for least, shares in KNOTS.items() if fewer >= least)
        *knots, first, last = np.quantile(
            self.log_odds, [*shares, *CURVE_RANGE], weights=rows.count, method="inverted_cdf"
        )
        if last - first < 1e-9:
            return SmoothCurve.undefined()
        columns = _natural_spline(self.log_odds, np.unique(knots))
        found = self._fit(columns)
        if not found.converged:
            found = self._fit(columns, firth=True)
        predicted = np.linspace(expit(first), expit(last), CURVE_POINTS)
        at = _natural_spline(np.clip(logit(predicted), first, last), np.unique(knots))
        variances = [((each @ at) * at).sum(axis=0) for each in self._covariances(columns, found)]
        centre, half = (
            found.coefficients @ at,
            self._reach * np.sqrt(np.abs(np.maximum(*variances))),
        )
        return SmoothCurve(predicted, expit(centre), expit(centre - half), expit(centre + half))

    @property
    def _reach(self) -> float:
        return student(z_value(self.level), self.rows.df)

    def _fit(self, columns: Floats, firth: bool = False) -> Fit:
        rows, start = self.rows, np.zeros(len(columns))
        start[0] = logit(rows.mean(rows.is_case))
        return fit(columns.T, rows.is_case, rows.weight, firth=firth, start=start)

    def _covariances(
        self, columns: Floats, found: Fit, offset: Floats | float = 0.0
    ) -> tuple[Floats, Floats]:
        """Give the coefficients' covariance as the model implies it, and as the residuals do."""
        rows, fitted = self.rows, expit(found.coefficients @ columns + offset)
        implied = rows.expected_covariance(columns, fitted)
        seen = rows.covariance(columns * (rows.is_case - fitted))
        inverse = found.covariance
        return inverse @ implied @ inverse, inverse @ seen @ inverse

    def _last_coefficient(
        self, columns: Floats, found: Fit, offset: Floats | float = 0.0
    ) -> Measured:
        """Take the larger variance: a wrong model misleads one, and a small sample the other."""
        rows, value = self.rows, float(found.coefficients[-1])
        implied, seen = (each[-1, -1] for each in self._covariances(columns, found, offset))
        larger = max(implied, seen, 0.0)
        half = self._reach * math.sqrt(larger)
        simple_cohort = rows.n_units == rows.size and rows.class_weights is None
        se = math.sqrt(implied if simple_cohort else larger)
        return Measured(value, Limits(value - half, value + half, "robust_wald"), se)

    def _infinite_slope(self, sign: int) -> Measured:
        """Bound the slope by the profile likelihood, counting each cluster as one subject."""
        rows, ones = self.rows, np.ones((len(self.log_odds), 1))
        turned = sign * self.log_odds
        gap = turned - (turned[rows.is_case].min() + turned[~rows.is_case].max()) / 2
        gap /= np.abs(gap).max()
        weights = rows.count * (rows.n_units / rows.size)

        def height(steepness: float) -> float:
            offset = math.sinh(steepness) * gap  # sinh spans many magnitudes, of either sign
            return float(fit(ones, rows.is_case, weights, offset).log_likelihood)

        least = height(25) - self._reach**2 / 2
        steepness = boundary(lambda at: height(at) >= least, 25, -25)
        limit = sign * math.sinh(steepness) * np.ptp(gap) / np.ptp(turned)
        low, high = sorted((float(limit), sign * math.inf))
        return Measured(sign * math.inf, Limits(low, high, "profile_likelihood"), math.nan)


def _natural_spline(x: Floats, knots: Floats) -> Floats:
    """Give the basis, a line for each term, of cubics that are straight beyond the outer knots."""
    if len(knots) < 3:
        return np.stack([np.ones_like(x), x - knots[0]])
    span = knots[-1] - knots[0]
    x, knots = (x - knots[0]) / span, (knots - knots[0]) / span
    beyond = np.maximum(x - knots[:, None], 0)
    cubes = beyond * beyond * beyond
    bends = (cubes[:-1] - cubes[-1]) / (1 - knots[:-1, None])
    return np.vstack([np.ones_like(x), x, bends[:-1] - bends[-1]])
