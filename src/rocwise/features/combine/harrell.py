"""Harrell's bootstrap correction, as other programs print it."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any

from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen
from rocwise.core.settings import Settings
from rocwise.features.combine.development import Development
from rocwise.stats.logistic.bootstrap import Performance, optimism, performance


@frozen
class Harrell(Result):
    """A model's apparent measures, less the optimism that a bootstrap finds in them.

    They have no intervals. In small samples they stay too good: prefer the model's own `auc`.

    Attributes
    ----------
    auc, slope, brier : Estimate
        The corrected AUC, calibration slope and Brier score.
    n_resamples, seed : int
    """

    auc: Estimate
    slope: Estimate
    brier: Estimate
    n_resamples: int
    seed: int
    apparent: Performance = field(repr=False)
    optimism: Performance = field(repr=False)

    @classmethod
    def of(cls, development: Development, settings: Settings) -> "Harrell":
        """Refit the model in each of the resamples that `settings` ask for."""
        model, rows = development.regression, development.cohort.observations
        apparent = performance(rows, model.log_odds, rows.count, slope=1.0)
        fall = optimism(model, replace(settings.plan, stratified=True))
        return cls(
            auc=Estimate(apparent.auc - fall.auc),
            slope=Estimate(apparent.slope - fall.slope),
            brier=Estimate(apparent.brier - fall.brier),
            n_resamples=settings.plan.n_resamples,
            seed=settings.plan.seed,
            apparent=apparent,
            optimism=fall,
            lang=settings.lang,
        )

    def _fields(self) -> dict[str, Any]:
        parts = {"apparent": self.apparent._asdict(), "optimism": self.optimism._asdict()}
        return super()._fields() | parts

    def _columns(self) -> Mapping[str, Any]:
        measures = zip(Performance._fields, self.apparent, self.optimism, strict=True)
        return as_columns(
            [
                {"measure": name, "apparent": seen, "optimism": fall, "corrected": seen - fall}
                for name, seen, fall in measures
            ]
        )
