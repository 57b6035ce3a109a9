"""Precision against recall, across folds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, unique
from rocwise.core.study import Sample
from rocwise.features.areas.areas import PrecisionRecall
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.curve.curve import Curve
from rocwise.stats.areas import average_precision
from rocwise.stats.folds import RECALLS, mean_precision_limits, precision_at
from rocwise.stats.numerics import Floats
from rocwise.stats.tally import Tally


@dataclass(frozen=True, eq=False)
class MeanPrecision:
    """One model's average precision: the mean of its folds', and that of its test set."""

    average_precision: Estimate
    sd: float
    by_fold: tuple[float, ...]
    test: PrecisionRecall | None
    heights: Floats  # each fold's precision at every one of `RECALLS`

    @classmethod
    def of(cls, held_out: HeldOut, prevalence: float | None = None) -> "MeanPrecision":
        def area(each: Tally) -> float:
            return float(average_precision(each.tp, each.fp, prevalence))

        tallies = [curve.tally for curve in held_out.curves.values()]
        areas, level = np.array([area(each) for each in tallies]), held_out.settings.level
        limits, se = mean_precision_limits(
            areas,
            area(held_out.pooled(list(held_out.curves))),
            held_out.test_to_train,
            held_out.independent_subjects[0],
            level,
        )
        test = held_out.test and Curve.of(held_out.test.curve)
        return cls(
            average_precision=Estimate.within(float(areas.mean()), limits, level, se=se),
            sd=float(areas.std()),
            by_fold=tuple(areas.tolist()),
            test=test.precision_recall(prevalence=prevalence) if test else None,
            heights=np.array([precision_at(each, RECALLS, prevalence) for each in tallies]),
        )

    @property
    def outline(self) -> tuple[Floats, Floats, Floats]:
        """Recalls, with the mean and the SD of precision at each."""
        return RECALLS, self.heights.mean(axis=0), self.heights.std(axis=0)


@frozen
class FoldPrecision(Result):
    """Cross-validated precision-recall curves of one or more models.

    Attributes
    ----------
    models : dict
        For each model's name: its mean `average_precision`, the `sd` between folds, the areas
        `by_fold`, and the `test` set's own precision-recall curve.
    prevalence : float
        The sample's, or the stated one. It is the precision of a useless model.
    average_precision : Estimate
        That of the first model, which is the only one unless models were compared.
    """

    models: Mapping[str, MeanPrecision]
    prevalence: float
    stated: bool = field(repr=False)
    sample: Sample = field(repr=False)

    @classmethod
    def of(
        cls, models: Mapping[str, HeldOut], prevalence: Rate | None, known: Result
    ) -> "FoldPrecision":
        stated = None if prevalence is None else options.rate("prevalence", prevalence)
        sample = next(iter(models.values())).sample
        return cls(
            models={name: MeanPrecision.of(each, stated) for name, each in models.items()},
            prevalence=stated or sample.prevalence,
            stated=stated is not None,
            sample=sample,
            notes=unique(known.notes),
            lang=known.lang,
        )

    @property
    def average_precision(self) -> Estimate:
        return next(iter(self.models.values())).average_precision

    def _fields(self) -> dict[str, Any]:
        kept = "average_precision", "sd", "by_fold", "test"
        models = [
            {"name": name} | {key: getattr(each, key) for key in kept}
            for name, each in self.models.items()
        ]
        return super()._fields() | {"models": models}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {"model": name, "recall": recall, "precision": mean, "sd": sd}
                for name, each in self.models.items()
                for recall, mean, sd in np.transpose(each.outline).tolist()
            ]
        )
