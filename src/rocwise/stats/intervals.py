"""Intervals for every measure of one 2x2 table."""

from collections.abc import Callable, Mapping
from dataclasses import field
from functools import cached_property

import numpy as np
from numpy.random import Generator

from rocwise.record import record
from rocwise.stats import proportions
from rocwise.stats.measures import PROPORTIONS, Cells, fraction, measure
from rocwise.stats.numerics import Floats, Limits, percentile
from rocwise.stats.patients import effective_size
from rocwise.stats.resampling import CACHED_ROWS, PatientDraws, Plan, class_sizes
from rocwise.stats.weighting import Weighting

N_DRAWS = 4000


@record
class Evidence:
    """A 2x2 table, and how much each of its proportions can be trusted."""

    cells: Cells
    by_patient: Cells | None  # where rows are clustered
    level: float
    seed: int
    weighting: Weighting | None = field(default=None, kw_only=True)

    @cached_property
    def sizes(self) -> Mapping[str, float]:
        """The number of independent subjects behind each proportion."""
        return {name: self.size(name) for name in PROPORTIONS}

    def size(self, name: str) -> float:
        """Count the independent subjects behind one proportion."""
        if self.by_patient is None:
            return float(fraction(name, self.cells)[1])
        if self.weighting is not None:
            return self.weighting.size_of(name, self.by_patient)
        return effective_size(*fraction(name, self.by_patient))

    def corrected(self, optimism: tuple[float, float]) -> Cells:
        """Take the optimism out of sensitivity and specificity."""
        rates = [measure(name, self.cells) for name in ("sensitivity", "specificity")]
        sensitivity, specificity = np.clip(np.subtract(rates, optimism), 0, 1)
        tp, fn, fp, tn = self.cells
        return Cells.from_rates(sensitivity, specificity, tp + fn, fp + tn)

    def at_exact_limits(self, name: str) -> list[Cells]:
        """Give the tables with sensitivity, or specificity, at each of its exact limits.

        On a coarse scale, luck decides which grade meets a target, and the mean optimism is then
        too little for one grade and too much for the next.
        """
        rates = {each: measure(each, self.cells) for each in ("sensitivity", "specificity")}
        tp, fn, fp, tn = self.cells
        # Clopper and Pearson's limits, drawn like the rest: scipy.special is slow to import.
        rng, size = np.random.default_rng(self.seed), self.sizes[name]
        hits, misses = rates[name] * size, (1 - rates[name]) * size
        low = percentile(rng.beta(hits, misses + 1, N_DRAWS), self.level, "").low if hits else 0
        high = percentile(rng.beta(hits + 1, misses, N_DRAWS), self.level, "").high if misses else 1
        moved = (rates | {name: limit} for limit in (low, high))
        return [
            Cells.from_rates(r["sensitivity"], r["specificity"], tp + fn, fp + tn) for r in moved
        ]

    def draws(self, cells: Cells) -> Cells:
        """Draw tables from Jeffreys posteriors of sensitivity, specificity and prevalence."""
        rng = np.random.default_rng(self.seed)
        drawn = []
        for name in ("sensitivity", "specificity", "prevalence"):
            rate, size = measure(name, cells), self.sizes[name]
            drawn.append(rng.beta(rate * size + 0.5, (1 - rate) * size + 0.5, N_DRAWS))
        return Cells.from_rates(drawn[0], drawn[1], drawn[2], 1 - drawn[2])

    @cached_property
    def jeffreys(self) -> Cells:
        return self.draws(self.cells)

    def over(self, replicates: Cells, name: str, method: str) -> Limits:
        return percentile(measure(name, replicates), self.level, method)

    def score(self, name: str) -> Limits:
        return self._formula(name, proportions.wilson, proportions.koopman, proportions.cornfield)

    def log(self, name: str) -> Limits:
        return self._formula(
            name, proportions.clopper_pearson, proportions.simel, proportions.woolf
        )

    def _formula(
        self,
        name: str,
        proportion: Callable[[float, float, float], Limits],
        ratio: Callable[[float, float, float, float, float], Limits],
        odds_ratio: Callable[[float, float, float, float, float], Limits],
    ) -> Limits:
        if name in PROPORTIONS:
            size = self.sizes[name] or 1.0  # an undefined proportion's limits are discarded
            return proportion(float(measure(name, self.cells)) * size, size, self.level)
        if name == "youden":
            return self._youden
        if name == "balanced_accuracy":
            low, high, method = self._youden
            return Limits((low + 1) / 2, (high + 1) / 2, method)
        cases, controls = self.sizes["sensitivity"], self.sizes["specificity"]
        tp, fn, fp, tn = self._effective
        if name == "lr_positive":
            return ratio(tp, cases, fp, controls, self.level)
        if name == "lr_negative":
            return ratio(fn, cases, tn, controls, self.level)
        if name == "odds_ratio":
            return odds_ratio(tp, fn, fp, tn, self.level)
        return self.over(self.jeffreys, name, "jeffreys_draws")

    @cached_property
    def _effective(self) -> Cells:
        """The table of independent subjects that has the same sensitivity and specificity."""
        rates = (float(measure(rate, self.cells)) for rate in ("sensitivity", "specificity"))
        cases, controls = self.sizes["sensitivity"], self.sizes["specificity"]
        return Cells.from_rates(next(rates), next(rates), cases, controls)

    @cached_property
    def _youden(self) -> Limits:
        tp, fn, fp, tn = self._effective
        return proportions.miettinen_nurminen(tp, tp + fn, fp, fp + tn, self.level)


def resample_table(cells: Cells, plan: Plan) -> Cells:
    """Bootstrap a fixed cutoff: a few binomial draws, whatever the number of rows."""
    tp, fn, fp, tn = cells

    def draw(rng: Generator, size: int) -> Floats:
        cases, controls = class_sizes(rng, size, tp + fn, fp + tn, plan.stratified)
        found, alarms = rng.binomial(cases, tp / (tp + fn)), rng.binomial(controls, fp / (fp + tn))
        return np.array([found, cases - found, alarms, controls - alarms], float)

    return Cells(*plan.run(draw, plan.n_resamples))


def resample_patients(by_patient: Cells, plan: Plan) -> Cells:
    """Bootstrap a fixed cutoff on clustered rows."""
    tp, fn, fp, tn = by_patient
    draws = PatientDraws(tp + fn, fp + tn, np.ones(len(tp), np.int64), plan.stratified)
    tables = np.array(by_patient)

    def draw(rng: Generator, size: int) -> Floats:
        totals: Floats = np.einsum("cp,rp->cr", tables, draws.weights(rng, size))
        return totals

    return Cells(*plan.run(draw, CACHED_ROWS // tables.shape[1]))
