"""Patients on both sides of a split, and repeats that would count them again."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.cohorts import Roster, refuse_shared_patients
from rocwise.core.study import Study
from rocwise.features.crossval.held_out import Fold
from rocwise.stats.numerics import Ints
from rocwise.text import InputError

REPEAT_NAMES = {"repeat", "repeats", "repetition", "重复", "反復", "繰り返し"}
LIKELY_REPEAT_NAMES = {"rep", "run", "seed", "iteration", "iter", "trial", "round", "replicate"}
MOST_COLUMNS_TRIED, FEWEST_IDS = 50, 10


def refuse_shared(training: Study, test: Study) -> None:
    everyone = (study.select(np.ones(len(study.truth), bool)) for study in (training, test))
    refuse_shared_patients(*map(Roster.of, everyone))


def recur_within(ids: columns.Column, repeats: Ints) -> bool:
    """Tell whether some patient has several rows in one repeat."""
    codes = columns.labels(ids, exact=True).codes
    pairs = np.column_stack([codes, repeats])[codes >= 0]
    return len(np.unique(pairs, axis=0)) < len(pairs)


def refuse_split(study: Study, folds: Sequence[Fold]) -> None:
    """Refuse patients who lie in several folds of one repeat."""
    if study.patients is None:
        return
    is_split = np.zeros(study.patients.size, bool)
    for repeat in {fold.repeat for fold in folds}:
        tested = [np.unique(study.patients.codes[f.rows]) for f in folds if f.repeat == repeat]
        is_split |= np.bincount(np.concatenate(tested), minlength=len(is_split)) > 1
    if is_split.any():
        raise InputError("crossval.clusters_split", n=int(is_split.sum()))


def find_repeat(study: Study, used: Collection[Any], folds: Ints) -> tuple[str, Ints] | None:
    """Find the column of a table that numbers its repeats. Refuse signs of repeats without one."""
    others, side = dict(_other_columns(study, used)), study.classes.side
    for name, codes in others.items():
        words = name.lower().replace("_", " ").split()
        is_named = REPEAT_NAMES.intersection(words)
        is_likely = LIKELY_REPEAT_NAMES.intersection(words) and _holds_same_subjects(codes, side)
        numbers_repeats = (is_named or is_likely) and codes.max() > 0
        if numbers_repeats and _values_within(codes[codes >= 0], folds[codes >= 0]).min() > 1:
            return name, codes
    for name, codes in others.items():
        if _lists_subjects_again(codes, side, folds):
            raise InputError("crossval.repeats_not_named", column=name)
    return None


def _other_columns(study: Study, used: Collection[Any]) -> Iterator[tuple[str, Ints]]:
    data, taken = study.data, {name for name in used if isinstance(name, str)}
    if isinstance(data, columns.ColumnSource):
        candidates: dict[Any, Any] = {column.title: column for column in data.other_columns()}
    else:
        candidates = {n: n for n in getattr(data, "column_names", getattr(data, "columns", data))}
    others = (name for name in candidates if isinstance(name, str) and name not in taken)
    for name in islice(others, MOST_COLUMNS_TRIED):
        with suppress(InputError):  # a column that no analysis uses may hold anything
            yield name, columns.labels(study.column(candidates[name], name), exact=True).codes


def _holds_same_subjects(levels: Ints, side: Ints) -> bool:
    """Tell whether every level has as many cases, and as many controls, as every other."""
    counts = (np.unique(levels[side == each], return_counts=True)[1] for each in (0, 1))
    return all(len(each) > 1 and np.ptp(each) == 0 for each in counts)


def _lists_subjects_again(ids: Ints, side: Ints, folds: Ints) -> bool:
    """Tell whether values recur equally often, always with one outcome, and in several folds."""
    known = (ids >= 0) & (side >= 0)
    ids, side, folds = ids[known], side[known], folds[known]
    times = np.unique(ids, return_counts=True)[1]
    if len(times) < FEWEST_IDS or np.mean(times == np.median(times)) < 0.9:
        return False
    return bool(
        _values_within(ids, side).max() == 1 and np.mean(_values_within(ids, folds) > 1) > 0.3
    )


def _values_within(groups: Ints, values: Ints) -> Ints:
    """Count each group's distinct values."""
    pairs = np.unique(np.column_stack([groups, values]), axis=0)
    return np.unique(pairs[:, 0], return_counts=True)[1]
