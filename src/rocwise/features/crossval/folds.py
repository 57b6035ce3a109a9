"""The folds of a cross-validation, whatever scored them, and their summary."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from rocwise.analysis.curve import Curve
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.marker import Scale
from rocwise.analysis.options import Settings
from rocwise.analysis.point import Point
from rocwise.analysis.requests import CutoffOptions
from rocwise.analysis.result import Backend, Result, as_columns, frame, localized, result, unique
from rocwise.analysis.study import Sample, Study
from rocwise.analysis.views import crossval
from rocwise.features.crossval.cutoff import cross_validated
from rocwise.features.crossval.fold import Fold
from rocwise.present.records import Section
from rocwise.stats.folds import mean_auc_limits, mean_curve
from rocwise.stats.tally import Tally
from rocwise.text import InputError, Message


@result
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

    _all: Sequence[Fold]
    _used: Sequence[Fold]
    _study: Study
    _for_cutoffs: Callable[[], tuple[Sequence[Tally], str]] | None = None
    _scales: Sequence[str] = ()  # the methods that scored the folds and the test set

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
            folds=tuple(used.values()),
            test=test,
            notes=unique(study.notes, sample.notes(name), notes, _test_notes(sample, test)),
            lang=settings.lang,
            _all=folds,
            _used=list(used),
            _study=study,
        )

    @localized
    def mean_curve(self, backend: Backend = "polars") -> Any:
        """Give the mean and SD of sensitivity at fixed false-positive rates."""
        rates, mean, sd = mean_curve([curve._tally for curve in self.folds])
        return frame({"false_positive_rate": rates, "sensitivity": mean, "sd": sd}, backend)

    @localized
    def scores(self, backend: Backend = "polars") -> Any:
        """List the out-of-fold scores. Each fold's come from a different model."""
        sizes = [len(fold.rows) for fold in self._all]
        rows = np.concatenate([fold.rows for fold in self._all])
        listed = {
            "row": rows,
            "repeat": np.repeat([fold.repeat for fold in self._all], sizes),
            "fold": np.repeat([fold.number for fold in self._all], sizes),
            "truth": self._study.classes.side[rows],
            "score": np.concatenate([fold.scores for fold in self._all]),
        }
        return frame(listed, backend)

    @localized
    def at(self, rule: str | float | None = None, **how: Unpack[CutoffOptions]) -> Point:
        """Cross-validate a cutoff rule, or a preset cutoff. The options are those of `Curve.at`.

        Each fold's cutoff comes from cross-validation within its own training rows. The result's
        `cutoff` is the one to deploy, and `test` applies that to the test set.
        """
        return cross_validated(self, rule, how)

    def sections(self) -> list[Section]:
        return [crossval.section(self)]

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {"repeat": fold.repeat, "fold": fold.number, "n_cases": curve.n_cases}
                | {"n_controls": curve.n_controls, "auc": curve.auc}
                | {f"param_{name}": str(value) for name, value in self._params_of(fold).items()}
                for fold, curve in zip(self._used, self.folds, strict=True)
            ]
        )

    def _params_of(self, fold: Fold) -> dict[str, Any]:
        """A grid may be a list of grids, so one fold's parameters may be absent from another's."""
        names = dict.fromkeys(name for each in self._used for name in each.params or ())
        return {name: (fold.params or {}).get(name, "") for name in names}


def _test_notes(training: Sample, test: Curve | None) -> Iterator[Message]:
    if test is not None:
        yield from test.notes
        if training.n_patients is not None and test.sample.n_patients is None:
            yield Message("crossval.test_without_groups")


def _notes(
    name: str, folds: Sequence[Fold], used: Mapping[Fold, Curve], auc: float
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
