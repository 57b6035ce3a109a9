"""A model's columns, and how their cells become its terms, in the same way for any rows."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from rocwise import columns
from rocwise.columns.spelling import label_key, listed
from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats
from rocwise.text import InputError, Message


@record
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
        replaced = Counter(zip(written.values[rows].tolist(), values[rows].tolist(), strict=True))
        for (limit, used), n in sorted(replaced.items()):
            notes.append(Message(key, column=column.title, n=n, limit=limit, used=used))
    return Reading(values, tuple(notes))
