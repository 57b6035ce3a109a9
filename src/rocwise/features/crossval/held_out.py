"""The data behind a cross-validation: one model's scores for the rows that it did not see."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.curve import CurveData
from rocwise.core.marker import Marker
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Sample, Study
from rocwise.features.subgroups.grouping import Grouping
from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.tally import Tally, tally
from rocwise.stats.weighting import Weighting
from rocwise.text import InputError, Message


def fold_name(repeat: int | str, number: int | str, repeated: bool) -> Message:
    if repeated:
        return Message("crossval.fold_of_repeat", repeat=repeat, number=number)
    return Message("crossval.fold", number=number)


def sampling_weights_of(study: Study) -> Floats:
    """Give each row's, averaging 1. A row whose weight is missing has none."""
    if study.weights is None or study.counts is None:
        return np.ones(len(study.truth))
    return np.maximum(study.counts, 0) * study.weights.unit


@record
class Fold:
    name: Message
    repeat: int | str
    number: int | str
    rows: Ints
    scores: Floats
    weights: Floats  # 1 over the times that each subject is tested, so repeats count once
    n_train: float
    params: Mapping[str, Any] | None = None


@record
class TestSet:
    study: Study
    marker: Marker
    curve: CurveData

    @classmethod
    def of(cls, study: Study, score: Any, name: str, scale: Scale, settings: Settings) -> "TestSet":
        """Read the test set's scores with the training set's direction and grades."""
        name = Message("crossval.test_name", name=name).text(settings.lang)
        marker = Marker.of(study, score, scale.direction, scale.grades or None, name)
        return cls(study, marker, CurveData.of(marker, study.select(marker.present), settings))


@record
class HeldOut:
    name: str  # of the scores that a cutoff applies to
    study: Study
    read: Sample  # every row, however often it was tested
    scale: Scale
    settings: Settings
    folds: Sequence[Fold]
    test: TestSet | None
    methods: Sequence[str] = ()  # by which a model scored the folds and the test set

    @cached_property
    def is_case(self) -> Bools:
        is_case: Bools = self.study.classes.side == columns.CASE
        return is_case

    @property
    def is_tested(self) -> Bools:
        tested = np.zeros_like(self.is_case)
        tested[np.concatenate([fold.rows for fold in self.folds])] = True
        return tested

    @property
    def is_clustered(self) -> bool:
        return self.read.n_patients is not None

    @cached_property
    def sampling_weights(self) -> Floats:
        return sampling_weights_of(self.study)

    @cached_property
    def weighting(self) -> Weighting | None:
        """What the sampling weights of the tested rows stand for, if there are any."""
        if self.study.weights is None or (counts := self.study.counts) is None:
            return None
        used = self.is_tested & (counts > 0)
        rows_each = self.sample.n_analysed / n if (n := self.sample.n_patients) else 1
        cases, controls = counts[used & self.is_case], counts[used & ~self.is_case]
        return Weighting.of(cases, controls, self.study.weights.unit, rows_each)

    @cached_property
    def curves(self) -> dict[Fold, CurveData]:
        """The curve of each fold that has both classes."""
        curves = {}
        for fold in self.folds:
            scores = np.full(len(self.is_case), np.nan, fold.scores.dtype)
            scores[fold.rows] = fold.scores
            marker = Marker(self.name, scores, self.scale, ())
            rows = self.study.select(marker.present, within=marker.present)
            if rows.has_both_classes:
                curves[fold] = CurveData.of(marker, rows, self.settings)
        return curves

    @cached_property
    def sample(self) -> Sample:
        """Who was tested, each counted once."""
        n_cases, n_controls = np.sum([self.subjects(f) for f in self.folds], axis=0).round()
        return replace(self.read, n_cases=int(n_cases), n_controls=int(n_controls))

    @property
    def aucs(self) -> Floats:
        return np.array([curve.auc.value for curve in self.curves.values()])

    @property
    def subjects_with_curves(self) -> Floats:
        """The cases and the controls in the folds that have both."""
        counted: Floats = np.sum([self.subjects(fold) for fold in self.curves], axis=0)
        return counted

    @property
    def n_repeats(self) -> int:
        return len({fold.repeat for fold in self.folds})

    @property
    def test_to_train(self) -> float:
        return sum(len(f.rows) for f in self.curves) / sum(f.n_train for f in self.curves)

    @property
    def independent_subjects(self) -> tuple[float, float]:
        """The cases and controls behind the curves. A group's rows are worth less than as many."""
        worth = [
            self.subjects(fold) * c.effective_sizes / (c.sample.n_cases, c.sample.n_controls)
            for fold, c in self.curves.items()
        ]
        cases, controls = np.sum(worth, axis=0)
        return float(cases), float(controls)

    def unweighted(self) -> "HeldOut":
        """Refuse sampling weights, for an analysis that counts each subject once."""
        if self.study.weights is not None:
            raise InputError("crossval.weights_not_supported")
        return self

    def subjects(self, fold: Fold) -> Floats:
        """Count the cases and the controls that a fold adds to all the others."""
        is_case = self.is_case[fold.rows]
        weights = fold.weights * (self.sampling_weights[fold.rows] > 0)
        return np.array([weights[is_case].sum(), weights[~is_case].sum()])

    def pooled(self, folds: Sequence[Fold]) -> Tally:
        rows = np.concatenate([fold.rows for fold in folds])
        return self.tallied(rows, np.concatenate([fold.scores for fold in folds]))

    def tallied(self, rows: Ints, scores: Floats) -> Tally:
        """Tally any scores of these rows, under the sampling weights."""
        is_case, used = self.is_case[rows], self.sampling_weights[rows] > 0
        counts = None if self.study.counts is None else self.study.counts[rows]
        return tally(scores, is_case & used, ~is_case & used, self.scale.sign, counts)

    def within(self, chosen: Bools) -> "HeldOut":
        """Keep some subjects. Every fold keeps its place, and its ratio of test to training."""
        folds = []
        for fold in self.folds:
            kept = chosen[fold.rows]
            rows, scores, weights = fold.rows[kept], fold.scores[kept], fold.weights[kept]
            n_train = fold.n_train * len(rows) / max(len(kept), 1)
            folds.append(replace(fold, rows=rows, scores=scores, weights=weights, n_train=n_train))
        read = self.study.select(self.is_tested, within=chosen).sample
        return replace(self, read=read, folds=folds, test=None)

    def split(self, grouping: Grouping) -> dict[str, "HeldOut"]:
        return {name: self.within(grouping.codes == i) for i, name in enumerate(grouping.labels)}

    def patients(self, rows: Ints) -> Ints:
        """Say whose these rows are. Without groups, each row is its own patient."""
        return rows if self.study.patients is None else self.study.patients.codes[rows]
