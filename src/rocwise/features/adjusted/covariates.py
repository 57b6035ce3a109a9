"""Covariates as strata and numbers."""

from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.marker import one_or_more
from rocwise.core.study import Study
from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.text import InputError, Message

MOST_LEVELS_AS_STRATA = 10  # a number with no more values than this needs no straight line
MOST_STRATA = 1000


@record
class Covariates:
    """The names of the `grouped` and `linear` covariates, and each row's values."""

    grouped: tuple[str, ...]
    linear: tuple[str, ...]
    strata: Ints
    numbers: Floats  # a column for each of `linear`
    present: Bools
    notes: tuple[Message, ...]

    @classmethod
    def of(cls, study: Study, covariates: Any, strata: Any) -> "Covariates":
        """Read `strata` as groups, and each of the `covariates` as its values suggest."""
        groups = {
            name: columns.labels(column).codes for name, column in _taken(study, strata, "strata")
        }
        numbers, notes = {}, []
        for name, column in _taken(study, covariates, "covariates"):
            labels = columns.labels(column)
            if _are_groups(column, labels):
                groups[name] = labels.codes
            elif name not in groups:
                scores = columns.scores(column)
                numbers[name] = scores.values.astype(float)
                if scores.below is not None or scores.above is not None:
                    notes.append(Message("adjusted.covariate_limits", name=name))
        if not (groups or numbers):
            raise InputError("adjusted.needs_covariates")
        n_rows = len(study.truth)
        codes = np.array([np.zeros(n_rows, int), *groups.values()])
        values = np.array(list(numbers.values())).reshape(-1, n_rows)
        if np.isinf(values).any():
            raise InputError("adjusted.not_linear", names=list(numbers))
        combined = codes[0]
        for each in codes[1:]:
            combined = np.unique(combined * (each.max() + 2) + each, return_inverse=True)[1]
        if combined.max() >= MOST_STRATA:
            raise InputError("adjusted.too_many_strata", names=list(groups), most=MOST_STRATA)
        present = (codes >= 0).all(axis=0) & ~np.isnan(values).any(axis=0)
        return cls(tuple(groups), tuple(numbers), combined, values.T, present, tuple(notes))


def _taken(study: Study, given: Any, role: str) -> list[tuple[str, columns.Column]]:
    if given is None or (isinstance(given, list | tuple) and not given):
        return []
    taken = [
        (name, study.column(each, role)) for name, each in one_or_more(given, role, study.data)
    ]
    return [(name or study.title(column), column) for name, column in taken]


def _are_groups(column: columns.Column, labels: columns.Labels) -> bool:
    """A column of numbers with a typing error among them is not made into groups."""
    if labels.size <= MOST_LEVELS_AS_STRATA or column.value_labels:
        return True
    if column.grades or column.categories:
        return True
    if isinstance(column.cells, np.ndarray):
        return False
    return sum(name[0].isalpha() for name in labels.names) > labels.size / 2
