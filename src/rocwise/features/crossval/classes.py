"""The cross-validation of a model with three or more classes."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Any

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, unique
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.multiclass.multiclass import multiclass
from rocwise.features.multiclass.result import ByLabel, Multiclass
from rocwise.stats.folds import mean_auc_limits
from rocwise.stats.multiclass.folds import FoldMean, fold_means
from rocwise.stats.numerics import Floats, Ints


@frozen
class MulticlassFolds(Result):
    """What `cv_roc` returns for three or more classes.

    Attributes
    ----------
    name : str or None
    folds : dict of Folds
        By label, each class against the rest.
    macro, weighted, pairwise : Estimate
        The folds' mean of what scikit-learn calls `roc_auc_ovr`, `roc_auc_ovr_weighted` and
        `roc_auc_ovo`.
    test : Multiclass or None
        The final model on the test set.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.naive_bayes import GaussianNB
    >>> found = rw.cv_roc(GaussianNB(), *load_iris(return_X_y=True))
    >>> round(found.macro.value, 3), found.folds[0].auc.value
    (0.993, 1.0)
    """

    name: str | None
    macro: Estimate
    weighted: Estimate
    pairwise: Estimate
    test: Multiclass | None
    folds: Mapping[Any, Folds] = field(repr=False)

    @classmethod
    def of(cls, name: str | None, by_class: Mapping[Any, Folds]) -> "MulticlassFolds":
        """Sum up the classes' cross-validations, which share their folds."""
        held_out = [folds.held_out for folds in by_class.values()]
        independent = np.array([each.independent_subjects[0] for each in held_out])
        means = fold_means(list(_scored(held_out)), independent)
        macro, weighted, pairwise = (_estimate(mean, held_out[0]) for mean in means)
        return cls(
            name=name,
            macro=macro,
            weighted=weighted,
            pairwise=pairwise,
            test=_on_test_set(list(by_class), held_out),
            folds=ByLabel(by_class),
            notes=unique(*(folds.notes for folds in by_class.values())),
            lang=held_out[0].settings.lang,
        )

    @property
    def estimator(self) -> Any:
        """The model fitted on all the training rows, on first use."""
        return next(iter(self.folds.values())).estimator

    def _fields(self) -> dict[str, Any]:
        folds = [{"label": label, **each.to_dict()} for label, each in self.folds.items()]
        return super()._fields() | {"folds": folds}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {"label": str(label), "n_cases": x.sample.n_cases, "auc": x.auc, "auc_sd": x.auc_sd}
                for label, x in self.folds.items()
            ]
        )


def _scored(held_out: list[HeldOut]) -> Iterator[tuple[Ints, Floats]]:
    """Give each fold's classes, and its scores with a row for each class."""
    classes = np.argmax([each.is_case for each in held_out], axis=0)
    for same in zip(*(each.folds for each in held_out), strict=True):
        yield classes[same[0].rows], np.array([fold.scores for fold in same])


def _estimate(mean: FoldMean, held_out: HeldOut) -> Estimate:
    level = held_out.settings.level
    limits, se = mean_auc_limits(mean.aucs, held_out.test_to_train, mean.sizes, level)
    return Estimate.within(float(mean.aucs.mean()), limits, level, se=se)


def _on_test_set(labels: list[Any], held_out: list[HeldOut]) -> Multiclass | None:
    tests = [each.test for each in held_out if each.test is not None]
    if not tests:
        return None
    study, settings = tests[0].study, held_out[0].settings
    patients = study.patients
    return multiclass(
        study.truth,
        np.column_stack([each.marker.values for each in tests]),
        labels=labels,
        cluster=None if patients is None else np.ma.masked_less(patients.codes, 0),
        confidence_level=settings.level,
        rng=settings.plan.seed,
        lang=settings.lang,
    )
