"""A model's columns, and how their cells become its terms, in the same way for any rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from rocwise import columns
from rocwise.columns.distinct import distinct_labels
from rocwise.columns.spelling import label_key, listed
from rocwise.core import options
from rocwise.stats.numerics import Bools, Floats
from rocwise.text import InputError, Message

MOST_LEVELS = 20


@dataclass(frozen=True, eq=False)
class Reading:
    """A column's values, or the places of its levels. NaN is missing."""

    values: Floats
    notes: tuple[Message, ...] = ()
    scores: columns.Scores | None = None  # the numbers as they rank, before any is replaced


@dataclass(frozen=True)
class Numeric:
    """A measurement, which enters the model as it is or as its natural logarithm."""

    name: str
    column: str
    log: bool

    @property
    def terms(self) -> tuple[str, ...]:
        """The name of its coefficient."""
        return (f"ln({self.name})" if self.log else self.name,)

    def read(self, column: columns.Column) -> Reading:
        """Read a cohort's column, with the ranks that the marker's own curve needs."""
        scores = columns.scores(column)
        if scores.grades:
            raise InputError("combine.needs_numbers", column=column.title)
        found = self.read_each(column)
        notes = [note for note in scores.notes if note.code not in ("below_limit", "above_limit")]
        # The scores may be the caller's own array, and a model reads them again later.
        kept = replace(scores, values=scores.values.copy())
        return Reading(found.values, (*notes, *found.notes), kept)

    def read_each(self, column: columns.Column) -> Reading:
        """Read every cell on its own, and refuse values that have no finite term."""
        if column.grades:
            raise InputError("combine.needs_numbers", column=column.title)
        found = _numbers(column)
        _refuse("combine.too_large", column, np.abs(found.values) > 1e150)
        _refuse("combine.no_logarithm", column, (found.values <= 0) & self.log)
        return found

    def encode(self, values: Floats) -> Floats:
        """Turn values into a column of terms."""
        return (np.log(values) if self.log else values)[:, None]


@dataclass(frozen=True)
class Categorical:
    """A column of categories. Each level but the first, the reference, has a term of its own."""

    name: str
    column: str
    levels: tuple[str, ...]

    @property
    def terms(self) -> tuple[str, ...]:
        """The names of its coefficients."""
        return tuple(f"{self.name}={level}" for level in self.levels[1:])

    def read(self, column: columns.Column, used: Bools | bool = True) -> Reading:
        """Find each row's level, and refuse an unknown one among the rows that are `used`."""
        found, known = columns.labels(column), [label_key(level) for level in self.levels]
        keys = map(label_key, found.names)
        places = np.array([*(known.index(k) if k in known else np.nan for k in keys), np.nan])
        values = places[found.codes]
        unknown = np.isnan(values) & (found.codes >= 0) & used
        _refuse("combine.unknown_level", column, unknown, levels=listed(self.levels))
        return Reading(values)

    read_each = read  # categories need no ranks

    def encode(self, values: Floats) -> Floats:
        """Turn the places of levels into columns of 0 and 1."""
        terms: Floats = (values[:, None] == np.arange(1, len(self.levels))).astype(float)
        return terms


Predictor: TypeAlias = Numeric | Categorical


def holds_categories(column: columns.Column) -> bool:
    """Tell categories from numbers. Numbers with a slip of the finger among them are refused."""
    if column.grades or column.categories:
        return True
    try:
        scores = columns.scores(column)
    except InputError as error:
        labels = [label for label in distinct_labels(column) if not label.means_missing]
        numbers = sum(options.is_number(label.code) for label in labels)
        if error.code == "not_a_number" and 2 * numbers < len(labels):
            return True
        raise
    if scores.grades:
        return True
    if column.value_labels:
        return all(label.code in column.value_labels for label in distinct_labels(column))
    if scores.below is None or scores.above is None:
        return False
    # "<60" and ">=60" are two categories, not values beyond two limits.
    return not ((scores.below <= scores.values) & (scores.values <= scores.above)).any()


def levels_of(column: columns.Column, used: Bools, reference: Any) -> tuple[str, ...]:
    """List the levels in some rows. The first is the one given, or "no", or the first in order."""
    found = columns.labels(column)
    levels = [found.names[code] for code in np.unique(found.codes[used])]
    if len(levels) > MOST_LEVELS:
        raise InputError(
            "combine.many_levels", column=column.title, n=len(levels), most=MOST_LEVELS
        )
    keys = [label_key(level) for level in levels]
    if reference is not None and label_key(reference) not in keys:
        raise InputError("errors.not_a_choice", option="reference", value=reference, choices=levels)
    wanted = _usual_references(column) if reference is None else [reference]
    first = next((keys.index(key) for key in map(label_key, wanted) if key in keys), 0)
    return (levels.pop(first), *levels)


def _usual_references(column: columns.Column) -> Sequence[str]:
    # pandas sorts categories by itself, so only another order is the user's own.
    if not column.grades and list(column.categories) != sorted(column.categories):
        return column.categories
    try:
        return columns.classes(column).negative
    except InputError:
        return ()


def _refuse(key: str, column: columns.Column, wrong: Bools, **params: Any) -> None:
    if wrong.any():
        raise InputError(key, column=column.title, cell=column.cell(int(wrong.argmax())), **params)


def _numbers(column: columns.Column) -> Reading:
    """Take "<L" as half of L, and ">L" as L."""
    if isinstance(column.cells, np.ndarray):
        return Reading(columns.scores(column).values.astype(float))
    from rocwise.columns.numerals import read_numerals

    written = read_numerals(column, column.cells)
    values, notes = written.values.copy(), []
    values[written.below] = np.minimum(values[written.below] / 2, values[written.below])
    beyond = {"combine.below_limit": written.below, "combine.above_limit": written.above}
    for key, rows in beyond.items():
        limits, firsts, sizes = np.unique(
            written.values[rows], return_index=True, return_counts=True
        )
        for limit, used, n in zip(limits, values[rows[firsts]], sizes, strict=True):
            notes.append(
                Message(key, column=column.title, n=int(n), limit=float(limit), used=float(used))
            )
    return Reading(values, tuple(notes))
