"""Follow-up under censoring: who is a case or a control at a time, and how much each one counts."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.patients import degrees_of_freedom

CENSORED, EVENT, COMPETING = 0, 1, 2


class Standing(NamedTuple):
    """Where the subjects stand at a time. The four numbers add up to all of them."""

    n_events: int
    n_at_risk: int  # still followed after the time, with no event of any kind
    n_competing: int
    n_censored: int


class Horizon(NamedTuple):
    """The cases and controls at a time. Each subject also stands for some who were censored."""

    n_steps: int  # the distinct times up to and including it
    case_weight: Floats  # of one subject in each row; 0 for those who are not cases
    control_weight: Floats


@record
class FollowUp:
    """Each row's time and outcome. A *step* indexes the distinct `times`, in rising order."""

    times: Floats
    step: Ints
    outcome: Ints  # CENSORED, EVENT or COMPETING
    count: Floats  # how many subjects each row stands for
    patient: Ints | None

    @classmethod
    def of(
        cls, time: Floats, outcome: Ints, counts: Ints | None = None, patients: Ints | None = None
    ) -> "FollowUp":
        """Gather prepared arrays.

        Parameters
        ----------
        time, outcome : arrays
            When each row's follow-up ended, and whether by censoring (0), the event (1) or a
            competing event (2). Nothing may be missing.
        counts : array of positive integers, optional
            How many subjects each row stands for.
        patients : array of integers, optional
            Each row's cluster.

        Examples
        --------
        >>> follow_up = FollowUp.of(np.array([1.0, 2, 3, 4]), np.array([1, 0, 1, 0]))
        >>> follow_up.horizon(3).case_weight.round(2).tolist()
        [1.0, 0.0, 1.5, 0.0]
        """
        times, step = np.unique(time, return_inverse=True)
        count = np.ones(len(time)) if counts is None else counts.astype(float)
        return cls(times, step, outcome, count, patients)

    @cached_property
    def endings(self) -> Floats:
        """How many subjects end at each step, with a line for each outcome."""
        n_steps = len(self.times)
        places = self.outcome.astype(np.intp) * n_steps + self.step
        return np.bincount(places, self.count, 3 * n_steps).astype(float).reshape(3, n_steps)

    @cached_property
    def beyond(self) -> Floats:
        """How many subjects are still followed after each step."""
        ended: Floats = self.endings.sum(axis=0).cumsum()
        return float(ended[-1]) - ended

    @cached_property
    def censoring_hazard(self) -> Floats:
        """The share censored at each step. Events at the same time count as having come first."""
        censored = self.endings[CENSORED]
        hazard: Floats = censored / np.maximum(censored + self.beyond, 1)
        return hazard

    @cached_property
    def uncensored(self) -> Floats:
        """The Kaplan-Meier chance of escaping censoring for 0, 1, 2... steps."""
        return np.concatenate([[1.0], np.cumprod(1 - self.censoring_hazard)])

    @cached_property
    def ending_weight(self) -> Floats:
        """The inverse of each row's chance of being uncensored just before it ended."""
        return 1 / self.uncensored[self.step]

    @cached_property
    def n_units(self) -> int:
        """The number of independent units: patients, or else subjects."""
        if self.patient is None:
            return int(self.count.sum())
        return int(np.count_nonzero(np.bincount(self.patient)))

    @property
    def df(self) -> float:
        """The degrees of freedom of a variance, which are finite only with few clusters."""
        return degrees_of_freedom(self.n_units, float(self.count.sum()))

    def usable_range(self) -> tuple[float, float]:
        """Give the first time with a case, and the first with nobody left to follow."""
        return float(self.times[self.endings[EVENT] > 0][0]), float(self.times[-1])

    def spaced(self, count: int, least: int) -> Floats:
        """Space `count` times evenly where events and subjects at risk both reach `least`."""
        enough = self.times[(self.endings[EVENT].cumsum() >= least) & (self.beyond >= least)]
        return np.linspace(enough[0], enough[-1], count) if enough.size else enough

    def steps_until(self, time: float) -> int:
        """Count the distinct times up to and including `time`."""
        return int(np.searchsorted(self.times, time, side="right"))

    def standing(self, time: float) -> Standing:
        """Count the subjects by what had become of them at `time`."""
        censored, events, competing = self.endings[:, : self.steps_until(time)].sum(axis=1)
        at_risk = self.count.sum() - censored - events - competing
        return Standing(int(events), int(at_risk), int(competing), int(censored))

    def horizon(self, time: float) -> Horizon:
        """Weight the cumulative cases and dynamic controls at a `time` in the usable range."""
        n_steps = self.steps_until(time)
        ended = self.step < n_steps
        cases = self.ending_weight * (ended & (self.outcome == EVENT))
        competing = self.ending_weight * (self.outcome == COMPETING)
        return Horizon(n_steps, cases, np.where(ended, competing, 1 / self.uncensored[n_steps]))

    def censoring_influence(self, leverage: Floats, n_steps: int) -> Floats:
        """Find how much each subject moves a statistic by helping to estimate the weights.

        `leverage` is the statistic's derivative by the log weight of one subject in each row.
        A weight depends on the censoring before the row's own end, within the first `n_steps`.
        """
        by_step = np.bincount(self.step, self.count * leverage, len(self.times))
        later = by_step.sum() - by_step.cumsum()
        pull = later / np.maximum(self.beyond, 1)
        pull[n_steps:] = 0
        censored = self.outcome == CENSORED
        expected = np.concatenate([[0.0], np.cumsum(pull * self.censoring_hazard)])
        influence: Floats = censored * pull[self.step] - expected[self.step + censored]
        return influence

    def covariance(self, first: Floats, second: Floats) -> float:
        """Give two statistics' covariance from each subject's influence on them."""
        if self.patient is None:
            return float((self.count * first) @ second)
        one, other = (np.bincount(self.patient, self.count * each) for each in (first, second))
        size = float(self.count.sum())
        # Each influence already allows for the number of subjects; this allows for the clusters.
        correction = (1 - 1 / size) / (1 - 1 / self.n_units) if self.n_units > 1 else math.nan
        return float(one @ other) * correction

    def effective_size(self, weight: Floats | Bools) -> float:
        """Count the equally weighted, independent subjects that say as much as these (Kish)."""
        totals = self.count * weight
        if self.patient is None:
            return float(totals.sum() ** 2 / (totals @ weight))
        return float(totals.sum() ** 2 / np.square(np.bincount(self.patient, totals)).sum())
