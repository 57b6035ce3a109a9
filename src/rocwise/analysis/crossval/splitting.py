"""Splits of the rows, checked for leaks."""

import warnings
from copy import deepcopy
from typing import Any, TypeAlias

import numpy as np
from sklearn.model_selection import PredefinedSplit, StratifiedGroupKFold, check_cv

from rocwise.stats.numerics import Ints
from rocwise.text import InputError

Split: TypeAlias = tuple[Ints, Ints]


def splits(cv: Any, X: Any, y: Any, groups: Any, seed: int) -> list[Split]:
    """List training and test rows. The user's splitter is left as it was."""
    if groups is not None and (cv is None or isinstance(cv, int | np.integer)):
        cv = StratifiedGroupKFold(cv or 5)
    positions = np.arange(len(y))
    try:
        splitter = deepcopy(check_cv(cv, y, classifier=True))
        if getattr(splitter, "shuffle", True) and getattr(splitter, "random_state", 0) is None:
            splitter.random_state = seed
        with warnings.catch_warnings():
            # Whether a splitter really ignores the groups is checked below.
            warnings.filterwarnings("ignore", "The groups parameter is ignored")
            found = [
                (positions[train], positions[test]) for train, test in splitter.split(X, y, groups)
            ]
    except (ValueError, TypeError, IndexError) as error:
        raise InputError("crossval.split_failed", reason=str(error)) from error
    for train, test in found:
        if np.isin(test, train).any():
            raise InputError("crossval.rows_on_both_sides")
        if groups is not None and np.isin(groups[test], groups[train]).any():
            raise InputError("crossval.group_on_both_sides", splitter=type(splitter).__name__)
    return found


def is_fixed(cv: Any) -> bool:
    """Tell a list of row numbers, which means nothing within a fold, from a way of splitting."""
    rule = cv is None or isinstance(cv, int | np.integer) or hasattr(cv, "split")
    return not rule or isinstance(cv, PredefinedSplit)


def numbered(found: list[Split], n_rows: int) -> list[tuple[int, int]]:
    """Give each split its repeat and its number there. A repeat ends when a row is tested again."""
    names, seen, repeat, number = [], np.zeros(n_rows, bool), 1, 0
    for _, test in found:
        if seen[test].any():
            seen[:], repeat, number = False, repeat + 1, 0
        seen[test], number = True, number + 1
        names.append((repeat, number))
    return names
