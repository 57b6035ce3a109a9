"""The folds of a cross-validation, whatever scored them, and their summary."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np

from rocwise import columns
from rocwise.analysis import cutoffs, options
from rocwise.analysis.curve import Curve
from rocwise.analysis.cutoffs import CutoffOptions
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.marker import Marker, Scale
from rocwise.analysis.options import Settings
from rocwise.analysis.point import Point, interval_for, measured
from rocwise.analysis.result import Backend, Result, as_columns, frame, localized, result, unique
from rocwise.analysis.study import Sample, Study
from rocwise.analysis.views import crossval
from rocwise.present.records import Section
from rocwise.stats.auc import effective_sizes
from rocwise.stats.folds import mean_auc_limits, mean_curve
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.rules import best_positions
from rocwise.stats.tally import Tally
from rocwise.text import InputError, Message


@dataclass(frozen=True, eq=False)
class Fold:
    """One model's scores for the rows that it did not see."""

    repeat: int | str
    number: int | str
    rows: Ints
    scores: Floats
    weights: Floats  # 1 over the times that each subject is tested, so repeats count once
    n_train: int
    params: Mapping[str, Any] | None = None

    @property
    def name(self) -> Message:
        return Message("crossval.fold", repeat=self.repeat, number=self.number)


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
    _training_tallies: Callable[[], Sequence[Tally]] | None = None  # per fold, then for deploying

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
        curves = {fold: _curve(study, name, scale, fold, settings) for fold in folds}
        used = {fold: curve for fold, curve in curves.items() if curve is not None}
        if not used:
            raise InputError("crossval.no_fold_has_both")
        aucs = np.array([curve.auc.value for curve in used.values()])
        sizes = np.sum(
            [_distinct_sizes(study, fold, curve) for fold, curve in used.items()], axis=0
        )
        test_to_train = sum(len(fold.rows) for fold in used) / sum(fold.n_train for fold in used)
        limits, se = mean_auc_limits(aucs, test_to_train, tuple(sizes), settings.level)
        tested = np.sum([_class_totals(study, fold) for fold in folds], axis=0).round()
        notes = [Message("notes.auc_below_half", name=name)] if aucs.mean() < 0.5 else []
        if skipped := [fold.name for fold in folds if fold not in used]:
            notes.append(
                Message(
                    "crossval.folds_left_out", n=len(used), total=len(folds), folds=skipped[:10]
                )
            )
        return cls(
            name=name,
            sample=replace(sample, n_cases=int(tested[0]), n_controls=int(tested[1])),
            auc=Estimate.within(float(aucs.mean()), limits, settings.level, se=se),
            auc_sd=float(aucs.std()),
            n_folds=len(folds),
            n_repeats=len({fold.repeat for fold in folds}),
            folds=tuple(used.values()),
            test=test,
            notes=unique(study.notes, sample.notes(name), notes, test.notes if test else ()),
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
        sizes, rows = (
            [len(fold.rows) for fold in self._all],
            np.concatenate([f.rows for f in self._all]),
        )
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
        like = replace(self.folds[0], sample=self.sample)
        request, settings = (
            cutoffs.one_request(like, rule, how),
            cutoffs.settings_for(like._settings, how),
        )
        interval = options.choice("interval", how.get("interval") or "score", ("score", "log"))
        if request.rule is None:
            own, deployed = [request.preset] * len(self._all), request.preset
            criterion = like._scale.criterion(deployed)
        elif self._training_tallies is None:
            raise InputError("crossval.preset_only")
        else:
            tallies = self._training_tallies()
            positions = [int(best_positions(each, request.rule)[-1]) for each in tallies]
            *own, deployed = (float(t.cutoff(at)) for t, at in zip(tallies, positions, strict=True))
            criterion = like._scale.chosen(tallies[-1], positions[-1])
        by_patient = self._cells(own, like._scale.sign)
        cells = Cells(*(round(float(count.sum()), 9) for count in by_patient))
        clustered = self._study.patients is not None
        fields = measured(
            cells,
            by_patient if clustered else None,
            interval_for(interval, False, clustered),
            settings,
        )
        fields["notes"] = unique(self.notes, fields["notes"])
        if self.test is not None:
            tested = self.test.at(
                deployed, interval=fields["interval"], confidence_level=settings.level
            )
            fields["test"] = replace(tested, criterion=criterion)
        return Point(
            **request.fields(),
            **fields,
            name=self.name,
            chosen=request.rule is not None,
            cutoff=deployed,
            criterion=criterion,
            sample=self.sample,
            fold_cutoffs=tuple(own),
        )

    def _cells(self, fold_cutoffs: Sequence[float], sign: int) -> Cells:
        """Count each group's results, averaged over repeats. With no groups, there is one."""
        patients = self._study.patients
        counts = np.zeros((patients.size if patients else 1, 4))
        for fold, cutoff in zip(self._all, fold_cutoffs, strict=True):
            control = self._study.classes.side[fold.rows] == columns.CONTROL
            cell = 2 * control + (sign * fold.scores < sign * cutoff)
            group = patients.codes[fold.rows] if patients else np.zeros_like(cell)
            np.add.at(counts, (group, cell), fold.weights)
        return Cells(*counts.T)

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


def _curve(study: Study, name: str, scale: Scale, fold: Fold, settings: Settings) -> Curve | None:
    scores = np.full(len(study.truth), np.nan, fold.scores.dtype)
    scores[fold.rows] = fold.scores
    marker = Marker(name, scores, scale, ())
    tested = marker.present
    rows = study.select(tested, within=tested)
    return Curve.of(marker, rows, settings) if rows.has_both_classes else None


def _class_totals(study: Study, fold: Fold) -> Any:
    is_case = study.classes.side[fold.rows] == columns.CASE
    return np.array([fold.weights[is_case].sum(), fold.weights[~is_case].sum()])


def _distinct_sizes(study: Study, fold: Fold, curve: Curve) -> Any:
    """Count the independent cases and controls that a fold adds to all the others."""
    independent = np.divide(
        effective_sizes(curve._tally, curve._patients), (curve.n_cases, curve.n_controls)
    )
    return _class_totals(study, fold) * independent
