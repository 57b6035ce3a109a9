"""Splits of the rows, checked for leaks."""

import warnings
from typing import Any, TypeAlias

import numpy as np
from sklearn.model_selection import PredefinedSplit, StratifiedGroupKFold, check_cv
from sklearn.utils.metadata_routing import get_routing_for_object

from rocwise.features.crossval.engine.seeding import seeded
from rocwise.features.crossval.held_out import fold_name
from rocwise.record import record
from rocwise.stats.numerics import Ints
from rocwise.text import InputError, Message

Split: TypeAlias = tuple[Ints, Ints]


@record
class Splits:
    """The folds that every model shares."""

    rows: list[Split]
    places: list[tuple[int, int]]  # the repeat, and the number within it
    names: list[Message]

    @classmethod
    def of(cls, cv: Any, X: Any, y: Any, groups: Any, seed: int) -> "Splits":
        rows = splits(cv, X, y, groups, seed)
        if all(len(np.unique(y[test])) < 2 for _, test in rows):
            raise InputError("crossval.no_fold_has_both")
        places = _numbered(rows, len(y))
        return cls(rows, places, [fold_name(*place, places[-1][0] > 1) for place in places])


def splits(cv: Any, X: Any, y: Any, groups: Any, seed: int) -> list[Split]:
    """List training and test rows. The user's splitter is left as it was."""
    positions = np.arange(len(y))
    try:
        if groups is not None and _is_a_count(cv):
            cv = StratifiedGroupKFold(5 if cv is None else cv)
        splitter = seeded(check_cv(cv, y, classifier=True), seed)
        with warnings.catch_warnings():
            # Whether a splitter really ignores the groups is checked below.
            warnings.filterwarnings("ignore", "The groups parameter is ignored")
            found = [
                (positions[train], positions[test]) for train, test in splitter.split(X, y, groups)
            ]
    except (ValueError, TypeError, IndexError) as error:
        raise InputError("crossval.split_failed", reason=str(error)) from error
    # Groups may be text, which is slow to search.
    codes = None if groups is None else np.unique(groups, return_inverse=True)[1]
    for train, test in found:
        if np.isin(test, train).any():
            raise InputError("crossval.rows_on_both_sides")
        if codes is not None and np.isin(codes[test], codes[train]).any():
            raise InputError("crossval.group_on_both_sides", splitter=type(splitter).__name__)
    return found


def is_fixed(cv: Any) -> bool:
    """Tell a list of row numbers, which means nothing within a fold, from a way of splitting."""
    return isinstance(cv, PredefinedSplit) or not (_is_a_count(cv) or hasattr(cv, "split"))


def needs_groups(cv: Any) -> bool:
    return bool(get_routing_for_object(cv).consumes("split", ["groups"]))


def _is_a_count(cv: Any) -> bool:
    return cv is None or isinstance(cv, int | np.integer)


def _numbered(found: list[Split], n_rows: int) -> list[tuple[int, int]]:
    """Give each split its repeat and its number there. A repeat ends when a row is tested again."""
    names, seen, repeat, number = [], np.zeros(n_rows, bool), 1, 0
    for _, test in found:
        if seen[test].any():
            seen[:], repeat, number = False, repeat + 1, 0
        seen[test], number = True, number + 1
        names.append((repeat, number))
    return names
