"""A model fitted to its development cohort, and judged on rows held out of the fit."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise

from rocwise.core.curve import CurveData
from rocwise.core.defaults import SMALLEST_RATE
from rocwise.core.estimate import Estimate
from rocwise.core.settings import Settings
from rocwise.features.combine.cohort import Cohort
from rocwise.features.combine.effects import Effects
from rocwise.record import record
from rocwise.stats.logistic.model import Regression
from rocwise.stats.logistic.size import SizesNeeded, explained, sizes_needed
from rocwise.stats.logistic.validation import Folds
from rocwise.stats.numerics import Floats, boundary
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import Message


@record
class Development:
    """Everything that follows from the development rows. Each part is computed when asked for."""

    cohort: Cohort
    regression: Regression
    settings: Settings

    @cached_property
    def folds(self) -> Folds:
        """The model refitted without each fold."""
        return Folds.of(self.regression, self.settings.plan.seed)

    @cached_property
    def apparent(self) -> CurveData:
        """The curve of the fitted risks, on the rows that they were fitted to."""
        return self.cohort.curve(self.regression, self.settings)

    @cached_property
    def auc(self) -> Estimate:
        """The mean AUC of the held-out folds."""
        curve, level = self.apparent, self.settings.level
        limits, se = self.folds.auc_limits(curve.effective_sizes, curve.pivot.df, level)
        return Estimate.within(float(self.folds.aucs.mean()), limits, level, se)

    @cached_property
    def p_value(self) -> float:
        """The test of the cross-validated AUC against 0.5: where its interval just reaches that."""
        sizes, df = self.apparent.effective_sizes, self.apparent.pivot.df

        def leaves_out_chance(log_p: float) -> bool:
            low, high, _ = self.folds.auc_limits(sizes, df, -math.expm1(log_p))[0]
            return not low <= 0.5 <= high

        return math.exp(boundary(leaves_out_chance, 0, math.log(SMALLEST_RATE)))

    @cached_property
    def effects(self) -> Effects:
        """The adjusted estimates."""
        terms = [term for each in self.cohort.predictors for term in each.terms]
        return Effects.of(self.regression, terms, self.settings.level)

    @cached_property
    def places(self) -> list[range]:
        """Where each predictor's terms lie among all the terms."""
        ends = accumulate((len(each.terms) for each in self.cohort.predictors), initial=0)
        return [range(start, stop) for start, stop in pairwise(ends)]

    @property
    def slopes(self) -> list[Floats]:
        """The coefficients of each predictor."""
        return [self.regression.coefficients[1:][terms] for terms in self.places]

    @cached_property
    def sizes_needed(self) -> SizesNeeded:
        """Riley's sample sizes for a model as strong as this one."""
        sample, n_terms = self.cohort.rows.sample, self.places[-1].stop
        prevalence = sample.n_cases / sample.n_analysed
        chi_square = self.regression.chi_square * self.effective_size / sample.n_analysed
        r_squared = explained(chi_square, n_terms, self.effective_size, prevalence)
        return sizes_needed(n_terms, r_squared, prevalence)

    @cached_property
    def effective_size(self) -> int:
        """How many independent subjects the rows are worth."""
        return math.floor(sum(self.apparent.effective_sizes) + 1e-6)

    def held_out(self, risks: Floats) -> RiskRows:
        """Set a risk for each distinct row beside its outcome."""
        rows = self.cohort.observations
        return RiskRows.of(risks, rows.is_case, rows.count, rows.patient)

    def held_out_outline(self, count: int) -> tuple[Floats, Floats]:
        """Give about `count` points of the ROC curve of every held-out risk, for drawing."""
        pooled = self.folds.pooled
        drawn = pooled.cells(pooled.spaced(count))
        return drawn.fp / pooled.n_controls, drawn.tp / pooled.n_cases

    def notes(self) -> Iterator[Message]:
        """Say what a reader must know of the fit."""
        if self.regression.firth:
            yield Message("combine.separation")
        if self.effective_size < (needed := self.sizes_needed.against_overfitting):
            n_terms = self.places[-1].stop
            yield Message(
                "combine.small_sample", n=self.effective_size, terms=n_terms, needed=needed
            )
        if self.auc.low <= 0.5:
            yield Message("combine.may_be_chance")
        yield from self.cohort.notes
