"""Intervals for the final model at a cutoff, from the folds' results at that cutoff."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from rocwise.record import record
from rocwise.stats.auc import newcombe_variance
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import VARY_WITH_PREVALENCE, Cells, fraction, measure
from rocwise.stats.numerics import Floats, Limits

RATES = ("sensitivity", "specificity")
# These were set by simulation. Drift is an angle, arcsin √rate, so that it can reach 0 and 1.
PER_SUBJECT = 0.6  # over the size of the smaller class
ON_NOISE = 0.1  # for a model at chance; it halves at an AUC √10 standard errors above that
WORTH_WITHOUT_INNER_FOLDS = 0.8


@record
class Drift:
    """How far the final model's sensitivity and specificity may lie from those of the folds."""

    down: Floats
    up: Floats
    worth: float  # what one subject counts for

    @classmethod
    def of(
        cls,
        pooled: Evidence,
        by_fold: Cells,
        test_to_train: float,
        auc: float,
        on_fewer_rows: Sequence[Cells],
        *,
        chosen: bool,
    ) -> "Drift":
        """Allow for the final model's scores being on another scale than the folds' models'.

        They move most where a class is small, where the model has learnt mostly noise, and where
        the folds disagree. Models fitted `on_fewer_rows` show any steady trend with more rows.
        """
        sizes = _sizes(pooled)
        at_chance = 10 * newcombe_variance(0.5, *sizes)
        noise = at_chance / (at_chance + max(auc - 0.5, 0) ** 2)
        between = np.array([_disagreement(name, pooled, by_fold, test_to_train) for name in RATES])
        reach = PER_SUBJECT / sizes.min() + ON_NOISE * noise + between
        # A cutoff that was chosen on a handful of subjects flatters their rate.
        down = reach + PER_SUBJECT / sizes if chosen else reach
        if not on_fewer_rows:
            return cls(down, reach, WORTH_WITHOUT_INNER_FOLDS)
        own, fewer = _rates(pooled.cells), np.mean([_rates(c) for c in on_fewer_rows], axis=0)
        # From inner folds to a fold, training rows grow by a quarter. Few folds leave more to go.
        steps = max(math.log(1 + test_to_train, 1.25), 1)
        trend = _angle(own + steps * (own - fewer)) - _angle(own)
        return cls(np.maximum(down, -trend), np.maximum(reach, trend), 1.0)


@record
class Deployed:
    """What the out-of-fold scores say of the final model at the cutoff."""

    pooled: Evidence  # the table of all folds, each subject counted once
    drift: Drift

    def limits(self, name: str) -> Limits:
        """Unite the score intervals of the worst and the best table that drift may lead to."""
        tables = self._in_sample if name in VARY_WITH_PREVALENCE else self._by_class
        found = [each.score(name) for each in tables]
        low = np.fmin.reduce([each.low for each in found])
        high = np.fmax.reduce([each.high for each in found])
        return Limits(float(low), float(high), "deployed_model")

    def widening(self, name: str) -> tuple[float, float]:
        """Say how far drift lowers a measure's lower limit, and raises its upper one."""
        own, plain = self.limits(name), self.pooled.score(name)
        return max(plain.low - own.low, 0), max(own.high - plain.high, 0)

    @property
    def draws(self) -> Cells:
        return Cells(*np.hstack([each.jeffreys for each in self._by_class]))

    @cached_property
    def _by_class(self) -> list[Evidence]:
        return self._extremes(_sizes(self.pooled))

    @cached_property
    def _in_sample(self) -> list[Evidence]:
        """Shrink both classes alike, which keeps the prevalence."""
        tp, fn, fp, tn = self.pooled.cells
        counted = np.array([tp + fn, fp + tn])
        present = counted > 0  # a subgroup may lack a class
        return self._extremes(counted * (_sizes(self.pooled)[present] / counted[present]).min())

    def _extremes(self, sizes: Floats) -> list[Evidence]:
        own, worth = _angle(np.nan_to_num(_rates(self.pooled.cells))), sizes * self.drift.worth
        angles = np.clip([own - self.drift.down, own + self.drift.up], 0, np.pi / 2)
        tables = (Cells.from_rates(*rates, *worth) for rates in np.sin(angles) ** 2)
        return [Evidence(cells, None, self.pooled.level, self.pooled.seed) for cells in tables]


def _disagreement(name: str, pooled: Evidence, by_fold: Cells, test_to_train: float) -> float:
    """Give an angle for the variance between folds that the sampling of subjects leaves over."""
    rate, size = float(measure(name, pooled.cells)), pooled.sizes[name]
    if not 0 < rate < 1:
        return 0.0
    hits, rows = fraction(name, by_fold)
    hits, rows = hits[rows > 0], rows[rows > 0]
    # With k folds in a repeat, test_to_train is 1 / (k - 1). So repeats do not shrink this.
    of_mean = test_to_train * np.average(np.square(hits / rows - rate), weights=rows)
    excess = max(float(of_mean) * size / (rate * (1 - rate)) - 1, 0)
    # A small excess is mostly chance. A large one counts for four of its standard errors.
    return min(excess, 4 * math.sqrt(excess)) / (2 * math.sqrt(size))


def _angle(rates: Floats) -> Floats:
    angles: Floats = np.arcsin(np.sqrt(np.clip(rates, 0, 1)))
    return angles


def _rates(cells: Cells) -> Floats:
    return np.array([measure(name, cells) for name in RATES])


def _sizes(evidence: Evidence) -> Floats:
    return np.array([evidence.sizes[name] for name in RATES])
