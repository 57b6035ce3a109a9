"""Intervals for a deployed model at a cutoff that was chosen on its out-of-fold scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocwise.stats.folds import corrected_variance
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import VARY_WITH_PREVALENCE, Cells, measure
from rocwise.stats.numerics import Floats, Limits
from rocwise.stats.tally import Tally

RATES = ("sensitivity", "specificity")


@dataclass(frozen=True, eq=False)
class Deployed:
    """What the out-of-fold scores say of the final model at the cutoff."""

    pooled: Evidence  # the table of all folds, each subject counted once
    by_fold: Cells
    test_to_train: float
    on_fewer_rows: Sequence[Tally]  # scores of models that were fitted on part of a fold's rows
    cutoff: float

    def limits(self, name: str) -> Limits:
        """Unite the score intervals of the plausible tables."""
        tables = self._in_sample if name in VARY_WITH_PREVALENCE else self._by_class
        found = [each.score(name) for each in tables]
        low = np.fmin.reduce([each.low for each in found])
        high = np.fmax.reduce([each.high for each in found])
        return Limits(float(low), float(high), "deployed_model")

    @property
    def draws(self) -> Cells:
        return Cells(*np.hstack([each.jeffreys for each in self._by_class]))

    @cached_property
    def _by_class(self) -> list[Evidence]:
        return [self._evidence(rates, self._sizes) for rates in self._rates]

    @cached_property
    def _in_sample(self) -> list[Evidence]:
        """Shrink both classes alike, which keeps the prevalence."""
        tp, fn, fp, tn = self.pooled.cells
        counted = np.array([tp + fn, fp + tn])
        sizes = counted * (self._sizes / counted).min()
        return [self._evidence(rates, sizes) for rates in self._rates]

    def _evidence(self, rates: Floats, sizes: Floats) -> Evidence:
        return Evidence(Cells.from_rates(*rates, *sizes), None, self.pooled.level, self.pooled.seed)

    @cached_property
    def _rates(self) -> list[Floats]:
        """The folds' rates, and those to expect if scores drift on as training sets grow."""
        own = _rates_of(self.pooled.cells)
        if not self.on_fewer_rows:
            return [own]
        fewer = [_rates_of(each.cells(each.position(self.cutoff))) for each in self.on_fewer_rows]
        return [own, np.clip(2 * own - np.mean(fewer, axis=0), 0, 1)]

    @cached_property
    def _sizes(self) -> Floats:
        """The independent cases and controls that the rates are worth.

        The same subjects chose the cutoff, and the final model is not quite any fold's. So they
        count half, or less where the folds disagree by more than that explains. With a handful of
        cases, one more moves every score, so a class is worth at most the square of the other.
        """
        sizes = []
        counted = {name: self.pooled.sizes[name] for name in RATES}
        for name in RATES:
            rate, each = float(measure(name, self.pooled.cells)), measure(name, self.by_fold)
            variance = corrected_variance(each[~np.isnan(each)], self.test_to_train)
            most = min(counted[name] / 2, min(counted.values()) ** 2)
            sizes.append(min(most, rate * (1 - rate) / variance) if variance > 0 else most)
        return np.array(sizes)


def _rates_of(cells: Cells) -> Floats:
    return np.array([measure(name, cells) for name in RATES])
