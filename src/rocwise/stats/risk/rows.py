"""Predicted risks beside outcomes: the rows that calibration and net benefit are computed from."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.patients import degrees_of_freedom
from rocwise.stats.tally import Tally, tally


@record
class RiskRows:
    """Complete rows of both classes, with risks between 0 and 1.

    `class_weights` are those of a control and of a case. They are None for a cohort; for a
    case-control sample they turn the sample's prevalence into the population's.
    """

    risk: Floats
    is_case: Bools
    count: Ints  # how many subjects each row stands for
    patient: Ints | None  # codes from 0 with no gaps, where rows are clustered
    class_weights: tuple[float, float] | None

    @classmethod
    def of(
        cls,
        risk: Floats,
        is_case: Bools,
        counts: Ints | None = None,
        patients: Ints | None = None,
        prevalence: float | None = None,
    ) -> "RiskRows":
        """Gather prepared arrays.

        Parameters
        ----------
        risk, is_case : arrays
            Each row's predicted probability and outcome, with nothing missing.
        counts : array of positive integers, optional
            How many subjects each row stands for.
        patients : array of integers, optional
            Each row's cluster.
        prevalence : float, optional
            The population's prevalence, where cases and controls were sampled apart.

        Examples
        --------
        >>> RiskRows.of(np.array([0.2, 0.7]), np.array([False, True]), prevalence=0.1).weight
        array([1.8, 0.2])
        """
        count = np.ones(len(risk), np.int64) if counts is None else counts
        patient = None if patients is None else np.unique(patients, return_inverse=True)[1]
        if prevalence is None:
            return cls(risk, is_case, count, patient, None)
        share = float(count[is_case].sum() / count.sum())
        weights = (1 - prevalence) / (1 - share), prevalence / share
        return cls(risk, is_case, count, patient, weights)

    @cached_property
    def size(self) -> int:
        """The number of subjects, or of rows where they are clustered."""
        return int(self.count.sum())

    @cached_property
    def n_cases(self) -> int:
        """How many of `size` are cases."""
        return int(self.count @ self.is_case)

    @cached_property
    def n_units(self) -> int:
        """The number of independent units: patients, or else subjects."""
        return self.size if self.patient is None else int(np.count_nonzero(self.by_patient(1)))

    @property
    def stated_prevalence(self) -> float | None:
        """The population's prevalence, where it is not taken from the sample."""
        return None if self.class_weights is None else float(f"{self.mean(self.is_case):.12g}")

    @property
    def df(self) -> float:
        """The degrees of freedom of a variance, which are finite only with few clusters."""
        return degrees_of_freedom(self.n_units, self.size)

    @cached_property
    def weight(self) -> Floats:
        """How many members of the population each row stands for."""
        weight = self.count.astype(float)
        if self.class_weights is not None:
            weight *= np.where(self.is_case, self.class_weights[1], self.class_weights[0])
        return weight

    def tally(self) -> Tally:
        """Count cases and controls at each distinct risk, the highest first."""
        counts = None if self.size == len(self.risk) else self.count
        return tally(self.risk, self.is_case, ~self.is_case, 1, counts)

    def merged(self, tallied: Tally) -> "RiskRows":
        """Join equal rows of independent subjects, so that their order no longer matters."""
        if self.patient is not None:
            return replace(self, risk=self.risk.astype(float, copy=False))
        count = np.concatenate([np.diff(tallied.tp), np.diff(tallied.fp)]).astype(np.int64)
        kept = np.flatnonzero(count)
        risk = tallied.scores.take(kept, mode="wrap").astype(float, copy=False)
        return RiskRows(risk, kept < len(tallied.scores), count[kept], None, self.class_weights)

    def only(self, chosen: Bools) -> "RiskRows":
        """Keep the `chosen` rows, with the weights that they have."""
        patient = None if self.patient is None else self.patient[chosen]
        kept = self.risk[chosen], self.is_case[chosen], self.count[chosen]
        return RiskRows(*kept, patient, self.class_weights)

    def by_patient(self, values: Floats | Bools | int) -> Floats:
        """Add up a value of each subject within each cluster."""
        assert self.patient is not None
        return np.bincount(self.patient, self.count * values).astype(float, copy=False)

    def mean(self, values: Floats | Bools) -> float:
        """Average a value of each row over the population."""
        return float(self.weight @ values / self.weight.sum())

    def covariance(self, terms: Floats) -> Floats:
        """Estimate the covariance of weighted totals from how the independent units differ.

        `terms` has a line for each total and a column for each row. A case-control sample has
        fixed class sizes, so its terms vary only within each class.
        """
        centred = terms * (self.weight / self.count)
        if self.class_weights is None:
            centred -= (centred @ self.weight)[:, None] / self.size
        else:
            for members in (self.is_case, ~self.is_case):
                sizes = self.count * members
                centred -= np.outer(centred @ sizes / sizes.sum(), members)
        if self.patient is None:
            products: Floats = (centred * self.count) @ centred.T
        else:
            totals = np.array([self.by_patient(line) for line in centred])
            products = totals @ totals.T
        return products * self.n_units / max(self.n_units - 1, 1)

    def expected_covariance(self, columns: Floats, fitted: Floats) -> Floats:
        """Give the covariance of the totals of `columns * (outcome - fitted)` if `fitted` is true.

        It takes rows as independent, and does not shrink when a small sample lacks surprises.
        """
        of_control, of_case = self.class_weights or (1.0, 1.0)
        each = fitted * (1 - fitted) * (of_case * (1 - fitted) + of_control * fitted)
        covariance: Floats = (columns * (self.weight * each)) @ columns.T
        return covariance
