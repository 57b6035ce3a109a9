"""Cross-validation from out-of-fold scores that any framework saved."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.curve import CurveData
from rocwise.core.defaults import CONFIDENCE_LEVEL, SEED, Direction, Rate
from rocwise.core.marker import Marker
from rocwise.core.result import public, unique
from rocwise.core.scale import Scale
from rocwise.core.settings import Rng, Settings
from rocwise.core.study import Study, warn_of_dropped_rows
from rocwise.features.crossval.fold import Fold, fold_name
from rocwise.features.crossval.folds import Folds
from rocwise.features.curve.curve import Curve
from rocwise.text import InputError, Message

MOST_FOLDS = 1000


@public
def cv_scores(
    truth: Any,
    score: Any,
    *,
    fold: Any,
    repeat: Any = None,
    cluster: Any = None,
    data: Any = None,
    test: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    confidence_level: Rate = CONFIDENCE_LEVEL,
    rng: Rng = SEED,
    lang: str = "en",
) -> Folds:
    """Summarise out-of-fold scores. Each `repeat` holds every subject once.

    `test` is a table with the same column names as `data`, or a tuple of columns: truth, score
    and any cluster.
    """
    settings = Settings.of(lang, rng, confidence_level)
    study = Study.of(truth, data, positive, negative, cluster, None)
    marker = Marker.of(study, score, direction, None)
    numbers = columns.labels(study.column(fold, "fold"))
    repeats = columns.labels(
        study.column(np.ones(len(study.truth), int) if repeat is None else repeat, "repeat")
    )
    rows = study.select(marker.present & (numbers.codes >= 0) & (repeats.codes >= 0)).checked(
        marker.name
    )
    used = np.flatnonzero(rows.cases | rows.controls)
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
        folds.append(Fold(name, *place, own, marker.values[own], weights, n_train))
    held_out = None
    if test is not None:
        given = _test_columns(test, truth, score, cluster)
        held_out = held_out_curve(study, *given, marker.name, marker.scale, settings)
    summary = Folds.of(study, rows.sample, marker.name, marker.scale, folds, settings, held_out)
    warn_of_dropped_rows(summary.notes, lang)
    return replace(summary, notes=unique(marker.notes, summary.notes, _leaks(study, folds)))


def _numbered(labels: Sequence[str]) -> Sequence[str]:
    """Folds may be named after the patients that they leave out, so only small numbers are kept."""
    if all(label.isdecimal() and len(label) < 4 for label in labels):
        return labels
    return [str(number + 1) for number in range(len(labels))]


def _test_columns(test: Any, truth: Any, score: Any, cluster: Any) -> tuple[Sequence[Any], Any]:
    """Return the test set's columns, and the table in which any names among them are found."""
    if isinstance(test, tuple | list) and len(test) in (2, 3):
        return test, None
    if not (isinstance(truth, str) and isinstance(score, str) and isinstance(cluster, str | None)):
        raise InputError("crossval.test_is_a_pair")
    return (truth, score, cluster), test


def _leaks(study: Study, folds: Sequence[Fold]) -> list[Message]:
    if study.patients is None:
        return []
    codes = study.patients.codes
    tested = Counter(
        (fold.repeat, code) for fold in folds for code in set(codes[fold.rows].tolist())
    )
    split = {code for (_, code), times in tested.items() if times > 1}
    return [Message("crossval.clusters_split", n=len(split))] if split else []


def held_out_curve(
    training: Study, given: Sequence[Any], data: Any, name: str, scale: Scale, settings: Settings
) -> Curve:
    """Build a test set's curve, with the training set's classes, direction and grades."""
    truth, score, cluster = (*given, None)[:3]
    sides = training.classes.positive, training.classes.negative
    study = Study.of(truth, data, *sides, cluster, None)
    name = Message("crossval.test_name", name=name).text(settings.lang)
    marker = Marker.of(study, score, scale.direction, scale.grades or None, name)
    curve = CurveData.of(marker, study.select(marker.present), settings)
    if training.patients and study.patients:
        both = set(training.patients.names) & set(study.patients.names)
        notes = [Message("crossval.test_overlaps", n=len(both))] if both else []
        curve = replace(curve, notes=(*notes, *curve.notes))
    return Curve.of(curve)
