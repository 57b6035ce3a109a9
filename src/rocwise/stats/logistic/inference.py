"""Tests and intervals for a logistic model's coefficients. Each p-value agrees with its interval.

They are Wald's, or under Firth's method those of the penalised likelihood, because Wald's then
fail (Heinze and Schemper 2002). Clusters divide either statistic by a design effect.
"""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rocwise.record import record
from rocwise.stats.differences import joint_p
from rocwise.stats.logistic.model import Regression
from rocwise.stats.logistic.newton import expit, fit
from rocwise.stats.numerics import Bools, Floats, Limits, student, z_value

MOST_PROFILE_STEPS = 60
SUBJECTS_PER_TERM = 20  # with fewer, Wald's test of a useless term rejects up to 8% of the time


@record
class Inference:
    """What a fit says of its coefficients. Place 0 is the intercept's, and the terms follow."""

    model: Regression

    @property
    def method(self) -> str:
        """The name of the tests and intervals."""
        if self.model.firth:
            return "penalised_likelihood"
        return "wald_widened" if self._crowding > 1 else "wald"

    @cached_property
    def errors(self) -> Floats:
        """The standard error of each coefficient, in its own units."""
        return self._plain_errors * np.sqrt(self._design_effects)

    def p_value(self, places: Sequence[int]) -> float:
        """Test that some terms' coefficients are all zero."""
        found = self.model.standardised
        chosen = np.isin(np.arange(len(found.coefficients)), places)
        if self.model.firth:
            statistic = float(self._deviances(np.zeros((1, len(chosen))), chosen[None])[0][0])
        else:
            values = found.coefficients[chosen]
            statistic = float(values @ np.linalg.solve(found.covariance[chosen][:, chosen], values))
        effect = self._design_effect(np.eye(len(chosen))[chosen]) * self._crowding
        return joint_p(statistic / effect, len(places), self._df)

    def limits(self, level: float) -> list[Limits]:
        """Give each coefficient's interval, in its own units. The intercept's is always Wald's."""
        reach = student(z_value(level), self._df) * math.sqrt(self._crowding)
        below = above = reach * self.errors
        methods = ["wald" if self.model.firth else self.method]
        if self.model.firth:
            deviates = reach * np.sqrt(self._design_effects[1:])
            below, above = (
                np.r_[below[0], self._profile(deviates, side) * self._plain_errors[1:]]
                for side in (-1, 1)
            )
        methods += [self.method] * (len(below) - 1)
        values = self.model.coefficients
        return list(map(Limits, (values - below).tolist(), (values + above).tolist(), methods))

    def _profile(self, deviates: Floats, side: int) -> Floats:
        """Find how many standard errors each term must move for its likelihood to fall so far."""
        found = self.model.standardised
        fixed = np.eye(len(found.coefficients), dtype=bool)[1:]
        errors = np.sqrt(np.diag(found.covariance))
        start = np.tile(found.coefficients, (len(fixed), 1))
        inside, outside = np.zeros(len(fixed)), np.full(len(fixed), np.inf)
        moves, last_moves, last_reached = deviates / 2, inside, inside
        done = np.zeros(len(fixed), bool)
        for _ in range(MOST_PROFILE_STEPS):
            start = np.where(fixed, found.coefficients + side * moves[:, None] * errors, start)
            reached = last_reached.copy()
            deviances, start[~done] = self._deviances(start[~done], fixed[~done])
            reached[~done] = np.sqrt(deviances)
            done = (np.abs(reached - deviates) < 1e-7) | (outside - inside < 1e-7)
            if done.all():
                break
            inside = np.where(reached < deviates, moves, inside)
            outside = np.where(reached < deviates, outside, moves)
            with np.errstate(divide="ignore", invalid="ignore"):
                slope = (reached - last_reached) / (moves - last_moves)
                secant = moves + (deviates - reached) / slope
            safe = (inside < secant) & (secant < np.minimum(outside, 2 * moves))
            cautious = np.minimum((inside + outside) / 2, 2 * moves)
            last_moves, last_reached = moves, reached
            moves = np.select([done, safe], [moves, secant], cautious)
        return moves

    def _deviances(self, start: Floats, fixed: Bools) -> tuple[Floats, Floats]:
        """Refit with some coefficients held. Return twice the loss, and where the rest went."""
        rows = self.model.rows
        weights = np.broadcast_to(rows.count, (len(start), len(rows.count)))
        held = fit(rows.design, rows.is_case, weights, firth=True, start=start, fixed=fixed)
        loss = self.model.standardised.log_likelihood - held.log_likelihood
        return np.maximum(2 * loss, 0), held.coefficients

    @cached_property
    def _plain_errors(self) -> Floats:
        root = self.model.rows.to_own_units @ np.linalg.cholesky(self.model.standardised.covariance)
        errors: Floats = np.hypot.reduce(root, axis=1)
        return errors

    @cached_property
    def _design_effects(self) -> Floats:
        contrasts = self.model.rows.to_own_units
        return np.array([self._design_effect(row[None] / abs(row).max()) for row in contrasts])

    def _design_effect(self, contrasts: Floats) -> float:
        """Say how many times clustering multiplies a variance: from 1 to a patient's rows."""
        rows = self.model.rows
        if rows.patient is None:
            return 1.0
        plain = contrasts @ self.model.standardised.covariance @ contrasts.T
        clustered = contrasts @ self._jackknife @ contrasts.T
        effect = np.trace(np.linalg.solve(plain, clustered)) / len(contrasts)
        return float(np.clip(effect, 1, np.add(*rows.by_patient).max()))

    @cached_property
    def _jackknife(self) -> Floats:
        """The covariance from leaving out each patient in turn, by one Newton step."""
        rows, risks = self.model.rows, expit(self.model.log_odds)
        assert rows.patient is not None
        patient, columns = rows.patient, rows.design.T
        residuals, precision = rows.count * (rows.is_case - risks), rows.count * risks * (1 - risks)
        scores = np.array([np.bincount(patient, residuals * column) for column in columns]).T
        own = np.array(
            [[np.bincount(patient, precision * a * b) for a in columns] for b in columns]
        )
        information = np.linalg.inv(self.model.standardised.covariance)
        # The margin keeps a term that only one patient shows from making the rest singular.
        moves = np.linalg.solve((1 + 1e-6) * information - own.T, scores[..., None])[..., 0]
        covariance: Floats = moves.T @ moves * (len(moves) - 1) / len(moves)
        return covariance

    @cached_property
    def _crowding(self) -> float:
        """Widen Wald's variance where many terms share few subjects, as in linear regression."""
        rows = self.model.rows
        n, n_terms = sum(rows.sizes), rows.n_terms
        if self.model.firth or n_terms == 1 or n >= SUBJECTS_PER_TERM * n_terms:
            return 1.0
        return n / (n - n_terms)

    @cached_property
    def _df(self) -> float:
        rows = self.model.rows
        return math.inf if rows.patient is None else len(rows.by_patient[0]) - 1
