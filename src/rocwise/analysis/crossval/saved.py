"""Cross-validation from out-of-fold scores that any framework saved."""

from dataclasses import replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.analysis.crossval.fold import Fold, fold_name
from rocwise.analysis.crossval.folds import Folds
from rocwise.analysis.curve import Curve, Direction
from rocwise.analysis.marker import Marker, Scale
from rocwise.analysis.options import Rate, Rng, Settings
from rocwise.analysis.result import localized, unique
from rocwise.analysis.study import Study, warn_of_dropped_rows
from rocwise.text import InputError, Message

MOST_FOLDS = 1000


@localized
def cv_scores(
    truth: Any,
    score: Any,
    *,
    fold: Any,
    repeat: Any = None,
    data: Any = None,
    test: Any = None,
    positive: Any = None,
    negative: Any = None,
    direction: Direction = "higher",
    confidence_level: Rate = 0.95,
    rng: Rng = 0,
    lang: str = "en",
) -> Folds:
    """Summarise out-of-fold scores. Each `repeat` holds every subject once.

    `test` is a pair of columns (truth, score), or a table with the same column names as `data`.
    """
    settings = Settings.of(lang, rng, confidence_level)
    study = Study.of(truth, data, positive, negative, None, None)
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
    folds, n_repeats = [], np.count_nonzero(repeat_sizes)
    for key in present:
        (i, j), own = divmod(key, numbers.size), used[keys == key]
        if len(own) == repeat_sizes[i]:
            raise InputError("crossval.one_fold")
        weights, n_train = np.full(len(own), 1 / n_repeats), int(repeat_sizes[i]) - len(own)
        place = repeats.names[i], numbers.names[j]
        name = fold_name(*place, repeated=bool(n_repeats > 1))
        folds.append(Fold(name, *place, own, marker.values[own], weights, n_train))
    held_out = None
    if isinstance(test, tuple | list) and len(test) == 2:
        held_out = held_out_curve(
            study, test[0], test[1], None, marker.name, marker.scale, settings
        )
    elif test is not None:
        if not (isinstance(truth, str) and isinstance(score, str)):
            raise InputError("crossval.test_is_a_pair")
        held_out = held_out_curve(study, truth, score, test, marker.name, marker.scale, settings)
    summary = Folds.of(study, rows.sample, marker.name, marker.scale, folds, settings, held_out)
    warn_of_dropped_rows(summary.notes, lang)
    return replace(summary, notes=unique(marker.notes, summary.notes))


def held_out_curve(
    training: Study, truth: Any, score: Any, data: Any, name: str, scale: Scale, settings: Settings
) -> Curve:
    """Build a test set's curve, with the training set's classes, direction and grades."""
    sides = training.classes.positive, training.classes.negative
    study = Study.of(truth, data, *sides, None, None)
    direction = "higher" if scale.sign > 0 else "lower"
    name = Message("crossval.test_name", name=name).text(settings.lang)
    marker = Marker.of(study, score, direction, scale.grades or None, name)
    return Curve.of(marker, study.select(marker.present), settings)
