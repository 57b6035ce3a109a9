"""The folds of a cross-validation, whatever scored them, and their summary."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, Unpack

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import Backend, as_columns, frame
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Sample, Study
from rocwise.features.crossval.cutoff import FoldPoint, cross_validated
from rocwise.features.crossval.fold import Fold
from rocwise.features.crossval.scored import Scored
from rocwise.features.curve.curve import Curve
from rocwise.features.cutoffs.asking import CutoffOptions
from rocwise.stats.folds import mean_auc_limits, mean_curve
from rocwise.stats.numerics import Floats
from rocwise.text import InputError, Message


@frozen
class Folds(Result):
    """`auc` is the mean of the folds' AUCs. `auc_sd` is their spread, not a standard error."""

    name: str
    sample: Sample  # its cases and controls are distinct subjects
    auc: Estimate
    auc_sd: float
    n_folds: int  # including those left out of `folds` for lack of a class
    n_repeats: int
    folds: tuple[Curve, ...]
    test: Curve | None
    tuning: str | None = None
    params: tuple[Mapping[str, Any], ...] | None = None  # what each of `folds` chose
    best_params: Mapping[str, Any] | None = None
    best_score: float | None = None  # a fitted search's own AUC
    gap: float | None = None  # `best_score` minus the mean AUC

    scored: Scored = field(repr=False)
    used: Sequence[Fold] = field(repr=False)  # one for each of `folds`

    @classmethod
    def of(
        cls,
        study: Study,
        sample: Sample,
        name: str,
        scale: Scale,
        folds: Sequence[Fold],
        settings: Settings,
        test: Curve | None,
    ) -> "Folds":
        curves = {fold: fold.curve(study, name, scale, settings) for fold in folds}
        used = {fold: curve for fold, curve in curves.items() if curve is not None}
        if not used:
            raise InputError("crossval.no_fold_has_both")
        aucs = np.array([curve.auc.value for curve in used.values()])
        sizes = np.sum([fold.independent_subjects(study, used[fold]) for fold in used], axis=0)
        test_to_train = sum(len(fold.rows) for fold in used) / sum(fold.n_train for fold in used)
        limits, se = mean_auc_limits(aucs, test_to_train, tuple(sizes), settings.level)
        tested = np.sum([fold.subjects(study) for fold in folds], axis=0).round()
        sample = replace(sample, n_cases=int(tested[0]), n_controls=int(tested[1]))
        notes = _notes(name, folds, used, float(aucs.mean()))
        return cls(
            name=name,
            sample=sample,
            auc=Estimate.within(float(aucs.mean()), limits, settings.level, se=se),
            auc_sd=float(aucs.std()),
            n_folds=len(folds),
            n_repeats=len({fold.repeat for fold in folds}),
            folds=tuple(map(Curve.of, used.values())),
            test=test,
            notes=unique(study.notes, sample.notes(name), notes, _test_notes(sample, test)),
            lang=settings.lang,
            scored=Scored(name, sample, study, scale, settings, folds),
            used=list(used),
        )

    @property
    def mean_outline(self) -> tuple[Floats, Floats, Floats]:
        """False-positive rates, with the mean and the SD of sensitivity at each."""
        return mean_curve([curve.data.tally for curve in self.folds])

    @property
    def subjects_used(self) -> Floats:
        """The cases and the controls in the folds that have both."""
        counted: Floats = np.sum([fold.subjects(self.scored.study) for fold in self.used], axis=0)
        return counted

    @public
    def mean_curve(self, backend: Backend = "polars") -> Any:
        """Give the mean and SD of sensitivity at fixed false-positive rates."""
        rates, mean, sd = self.mean_outline
        return frame({"false_positive_rate": rates, "sensitivity": mean, "sd": sd}, backend)

    @public
    def scores(self, backend: Backend = "polars") -> Any:
        """List the out-of-fold scores. Each fold's come from a different model."""
        sizes = [len(fold.rows) for fold in self.scored.folds]
        rows = np.concatenate([fold.rows for fold in self.scored.folds])
        listed = {
            "row": rows,
            "repeat": np.repeat([fold.repeat for fold in self.scored.folds], sizes),
            "fold": np.repeat([fold.number for fold in self.scored.folds], sizes),
            "truth": self.scored.study.classes.side[rows],
            "score": np.concatenate([fold.scores for fold in self.scored.folds]),
        }
        return frame(listed, backend)

    @public
    def at(self, rule: str | float | None = None, **how: Unpack[CutoffOptions]) -> FoldPoint:
        """Cross-validate a cutoff rule, or a preset cutoff. The options are those of `Curve.at`.

        Each fold's cutoff comes from cross-validation within its own training rows. The result's
        `cutoff` is the one to deploy, and `test` applies that to the test set.
        """
        return cross_validated(self.scored, self.test, self.notes, rule, how)

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {"repeat": fold.repeat, "fold": fold.number, "n_cases": curve.n_cases}
                | {"n_controls": curve.n_controls, "auc": curve.auc}
                | {f"param_{name}": str(value) for name, value in self._params_of(fold).items()}
                for fold, curve in zip(self.used, self.folds, strict=True)
            ]
        )

    def _params_of(self, fold: Fold) -> dict[str, Any]:
        """A grid may be a list of grids, so one fold's parameters may be absent from another's."""
        names = dict.fromkeys(name for each in self.used for name in each.params or ())
        return {name: (fold.params or {}).get(name, "") for name in names}


def _test_notes(training: Sample, test: Curve | None) -> Iterator[Message]:
    if test is not None:
        yield from test.notes
        if training.n_patients is not None and test.sample.n_patients is None:
            yield Message("crossval.test_without_groups")


def _notes(
    name: str, folds: Sequence[Fold], used: Mapping[Fold, CurveData], auc: float
) -> Iterator[Message]:
    if auc < 0.5 and not math.isclose(auc, 0.5):
        yield Message("notes.auc_below_half", name=name)
    if skipped := [fold.name for fold in folds if fold not in used]:
        listed = [*skipped[:10], *"…" * (len(skipped) > 10)]
        yield Message("crossval.folds_left_out", n=len(used), total=len(folds), folds=listed)
    # Two scores in a fold of two subjects are no sign of labels, so these look at all the folds.
    n_scores = len(np.unique(np.concatenate([fold.scores for fold in folds])))
    for code, n in {"constant_score": 1, "looks_like_labels": 2}.items():
        if n_scores == n:
            yield Message(f"notes.{code}", name=name)
