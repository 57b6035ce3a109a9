"""From columns of saved scores to each model's `Folds`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core import options
from rocwise.core.marker import Marker, directions, refuse_repeats
from rocwise.core.result import unique
from rocwise.core.settings import Settings
from rocwise.core.study import Study, name_of
from rocwise.core.weights import weighted
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.held_out import Fold, HeldOut, TestSet, fold_name
from rocwise.features.crossval.leaks import patients
from rocwise.features.crossval.sources import Source
from rocwise.stats.numerics import Ints
from rocwise.text import InputError, Message

MOST_FOLDS = 1000


@dataclass(frozen=True)
class ScoreTable:
    """The options that `cv_scores` and `cv_compare_scores` share, as they were given."""

    truth: Any
    fold: Any
    repeat: Any
    cluster: Any
    data: Any
    test: Any
    positive: Any
    negative: Any
    names: Mapping[str, str] | None
    as_is: bool
    sample_weight: Any

    def summarise(
        self, scores: Sequence[tuple[str, Any]], direction: Any, settings: Settings
    ) -> list[Folds]:
        # A file's reader would take a subject's rows in several repeats for a cluster.
        truth = columns.take(self.truth, self.data, "truth")
        plain = Study.of(truth, None, self.positive, self.negative, None, None, self.names)
        plain = replace(plain, data=self.data)
        numbers = columns.labels(plain.column(self.fold, "fold"))
        repeats, notes = self._repeats(plain, numbers, [score for _, score in scores])
        study = self._with_patients(plain, repeats)
        names = [name or (each if isinstance(each, str) else "score") for name, each in scores]
        markers = [
            Marker.of(study, score, way, None, name)
            for (name, score), way in zip(scores, directions(direction, names), strict=True)
        ]
        refuse_repeats([marker.name for marker in markers])
        study = weighted(study, self.sample_weight, markers)
        known = (numbers.codes >= 0) & (repeats.codes >= 0)
        present = reduce(np.logical_and, (marker.present for marker in markers), known)
        rows = study.select(present).checked(" & ".join(marker.name for marker in markers))
        layout = _folds(np.flatnonzero(rows.cases | rows.controls), numbers, repeats)
        patients.refuse_split(study, layout)
        tests = self._tests(study, scores, markers, settings)
        summaries = []
        for marker, test in zip(markers, tests, strict=True):
            folds = [replace(fold, scores=marker.values[fold.rows]) for fold in layout]
            held = HeldOut(marker.name, study, rows.sample, marker.scale, settings, folds, test)
            summary = Folds.of(marker.name, held, Source())
            summaries.append(replace(summary, notes=unique(notes, marker.notes, summary.notes)))
        return summaries

    def _repeats(
        self, study: Study, folds: columns.Labels, scores: Sequence[Any]
    ) -> tuple[columns.Labels, list[Message]]:
        repeat, notes = self.repeat, []
        as_is = options.choice("as_is", self.as_is, (True, False))
        if repeat is None and self.data is not None and not as_is:
            used = [self.truth, self.fold, self.cluster, self.sample_weight, *scores]
            if found := patients.find_repeat(study, used, folds.codes):
                name, codes = found
                repeat = np.where(codes < 0, np.nan, codes + 1)
                notes = [Message("crossval.repeats_found", column=name)]
        given = np.ones(len(study.truth), int) if repeat is None else repeat
        return columns.labels(study.column(given, "repeat")), notes

    def _with_patients(self, plain: Study, repeats: columns.Labels) -> Study:
        if (
            self.cluster is None
            and repeats.size > 1
            and isinstance(self.data, columns.ColumnSource)
        ):
            ids = self.data.identifier()
            if ids is None or not patients.recur_within(ids, repeats.codes):
                return replace(plain, notes=self.data.notes, identifiers=ids)
        sides = self.positive, self.negative
        study = Study.of(self.truth, self.data, *sides, self.cluster, None, self.names)
        if study.counts is not None:
            raise InputError("crossval.weighted_file")
        return study

    def _tests(
        self,
        training: Study,
        scores: Sequence[tuple[str, Any]],
        markers: Sequence[Marker],
        settings: Settings,
    ) -> Sequence[TestSet | None]:
        if self.test is None:
            return [None] * len(markers)
        if isinstance(self.test, tuple | list) and len(self.test) in (2, 3, 4):
            data, (truth, given, cluster, weights) = None, (*self.test, None, None)[:4]
            own = [given] if len(markers) == 1 else _by_name(given, markers)
        else:
            data, truth, cluster = self.test, self.truth, self.cluster
            own, weights = [score for _, score in scores], name_of(self.sample_weight)
            if not all(isinstance(name, str | None) for name in (truth, cluster, *own)):
                raise InputError("crossval.test_is_a_pair")
        sides = training.classes.positive, training.classes.negative
        study = Study.of(truth, data, *sides, cluster, None)
        patients.refuse_shared(training, study)
        study = weighted(study, weights, [])
        return [
            TestSet.of(study, score, marker.name, marker.scale, settings)
            for score, marker in zip(own, markers, strict=True)
        ]


def _by_name(given: Any, markers: Sequence[Marker]) -> list[Any]:
    names = [marker.name for marker in markers]
    if not isinstance(given, Mapping) or not set(names) <= set(given):
        raise InputError("crossval.test_needs_names", names=names)
    return [given[name] for name in names]


def _folds(used: Ints, numbers: columns.Labels, repeats: columns.Labels) -> list[Fold]:
    """Lay the rows out in folds, which have no scores yet."""
    keys = repeats.codes[used] * numbers.size + numbers.codes[used]
    present, repeat_sizes = np.unique(keys), np.bincount(repeats.codes[used])
    if len(present) > MOST_FOLDS:
        raise InputError("crossval.too_many_folds", n=len(present), most=MOST_FOLDS)
    folds, n_repeats, names = [], np.count_nonzero(repeat_sizes), _numbered(numbers.names)
    for key in present:
        (i, j), own = divmod(key, numbers.size), used[keys == key]
        if len(own) == repeat_sizes[i]:
            raise InputError("crossval.one_fold")
        weights, n_train = np.full(len(own), 1 / n_repeats), int(repeat_sizes[i]) - len(own)
        place = repeats.names[i], names[j]
        name = fold_name(*place, repeated=bool(n_repeats > 1))
        folds.append(Fold(name, *place, own, np.empty(0), weights, n_train))
    return folds


def _numbered(labels: Sequence[str]) -> Sequence[str]:
    """Folds may be named after the patients that they leave out, so only small numbers are kept."""
    if all(label.isdecimal() and len(label) < 4 for label in labels):
        return labels
    return [str(number + 1) for number in range(len(labels))]
