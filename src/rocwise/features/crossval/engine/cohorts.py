"""The training set and the test set, checked before any fit, since fits may take hours."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.utils import _safe_indexing

from rocwise import columns
from rocwise.columns.distinct import distinct_labels, matching, rows_holding
from rocwise.columns.several import is_frame
from rocwise.columns.sides import several
from rocwise.columns.spelling import listed
from rocwise.columns.taking import frame_columns
from rocwise.core.study import Study
from rocwise.core.weights import weighted
from rocwise.features.crossval.leaks import copies, patients
from rocwise.features.multiclass.classes import MOST_CLASSES, Classes
from rocwise.record import record
from rocwise.stats.numerics import Ints
from rocwise.text import InputError


@record
class Cohort:
    X: Any
    studies: dict[int, Study]  # for each positive class, by its place among the labels
    classes: Ints  # each row's place among the labels; -1 is missing

    @property
    def study(self) -> Study:
        return next(iter(self.studies.values()))


def training_set(
    X: Any, y: Any, groups: Any, positive: Any, as_is: bool
) -> tuple[Cohort, Any, Sequence[Any]]:
    """Give the cohort, `y` as an array, and its labels in scikit-learn's order."""
    _check_rows(X, y, groups)
    found = columns.labels(columns.take(y, None, "y"))
    values = np.asarray(y).reshape(-1)
    if (found.codes < 0).any() or len(set(values.tolist())) > found.size:
        raise InputError("crossval.unclean_labels")
    labels = sorted(set(values.tolist()), key=lambda each: (isinstance(each, str), each))
    studies = {}
    for study in _studies(y, found, groups, positive):
        if study.select(np.ones(len(values), bool)).checked(study.truth.title).sample.n_dropped:
            raise InputError("crossval.unclean_labels")
        studies[labels.index(values[np.argmax(study.classes.side == columns.CASE)])] = study
    cohort = Cohort(X, dict(sorted(studies.items())), _classes(study.truth, labels))
    if not as_is:
        copies.refuse_copies(X, cohort.classes, study.patients.codes if study.patients else None)
    return cohort, values, labels


def _studies(y: Any, found: columns.Labels, groups: Any, positive: Any) -> Iterator[Study]:
    """Of three or more classes, set each against the rest, or only the `positive` one."""
    if found.size <= 2:
        yield Study.of(y, None, positive, None, groups, None)
        return
    if (sizes := np.bincount(found.codes)).min() < 2:
        raise InputError("multiclass.lone_class", label=found.names[sizes.argmin()])
    classes = Classes.of(
        columns.take(y, None, "y"),
        lambda truth, cases, controls: Study.of(truth, None, cases, controls, groups, None),
        MOST_CLASSES,
    )
    places = [classes.place(each) for each in several(positive)]
    if len(places) > 1 or None in places:
        raise InputError("multiclass.one_positive", labels=listed(classes.names))
    for place in range(found.size):
        if place in places or not places:
            yield classes.split([place])


def test_set(test: Any, training: Cohort, labels: Sequence[Any], as_is: bool) -> Cohort:
    if not isinstance(test, tuple | list) or len(test) not in (2, 3, 4):
        raise InputError("crossval.test_is_a_pair")
    X, y, groups, weights = (*test, None, None)[:4]
    _check_rows(X, y, groups)
    studies = {}
    for column, own in training.studies.items():
        study = Study.of(y, None, own.classes.positive, own.classes.negative, groups, None)
        study.select(np.ones(len(study.truth), bool)).checked("y_test")
        studies[column] = study
    cohort = Cohort(X, studies, _classes(study.truth, labels))
    patients.refuse_shared(training.study, cohort.study)
    if not as_is:
        train, new = _shared_columns(training.X, X)
        copies.refuse_overlap(train, training.classes, new, cohort.classes)
    return replace(cohort, studies=weighed(studies, weights))


def weighed(studies: Mapping[int, Study], sample_weight: Any) -> dict[int, Study]:
    """Add any sampling weights, which must leave both cases and controls."""
    if sample_weight is None:
        return dict(studies)
    if len(studies) > 1:
        raise InputError("crossval.weights_not_supported")
    ((column, plain),) = studies.items()
    study = weighted(plain, sample_weight, [])
    study.select(np.ones(len(study.truth), bool)).checked("sample_weight")
    return {column: study}


def _shared_columns(X: Any, X_test: Any) -> tuple[Any, Any]:
    """Line two data frames up, since a model that picks columns by name takes any order."""
    if not (is_frame(X) and is_frame(X_test)):
        return X, X_test
    own, others = (frame_columns(each)[0] for each in (X, X_test))
    named = {name for name in others if isinstance(name, str)}
    if own == others or not (shared := [name for name in own if name in named]):
        return X, X_test
    return _safe_indexing(X, shared, axis=1), _safe_indexing(X_test, shared, axis=1)


def _classes(truth: columns.Column, labels: Sequence[Any]) -> Ints:
    classes, found = np.full(len(truth), -1), distinct_labels(truth)
    for place, label in enumerate(labels):
        for each in matching(label, found):
            classes[rows_holding(truth, each)] = place
    return classes


def _check_rows(X: Any, y: Any, groups: Any = None) -> None:
    """Refuse unequal lengths, and pandas indexes that were shuffled apart."""
    n_rows = len(X) if isinstance(X, list | tuple) else (*np.shape(X), 0)[0]
    index = X.index if hasattr(X, "iloc") else None
    taken = [columns.take(y, None, "y")]
    taken += [] if groups is None else [columns.take(groups, None, "groups")]
    columns.aligned(columns.Column(np.empty(n_rows), "X", index=index), *taken)


def splitting_groups(groups: Any, study: Study) -> Any:
    """Splitters get the user's own values, on whose order scikit-learn's folds depend."""
    if study.patients is None:
        return None
    values = np.asarray(groups).reshape(-1)
    # Where "a" and "a " are one group, or text mixes with numbers, only the codes will do.
    distinct = set(values.tolist())
    tidy = len(distinct) == study.patients.size and len(set(map(type, distinct))) == 1
    return values if tidy else study.patients.codes
