"""A marker's scores, and the ways in which a caller names several markers."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.columns.several import is_frame
from rocwise.columns.sides import several
from rocwise.columns.spelling import find_name
from rocwise.core import options
from rocwise.core.scale import Scale
from rocwise.core.study import Study, name_of
from rocwise.record import record
from rocwise.stats.numerics import Bools
from rocwise.text import InputError, Message


@record
class Marker:
    name: str
    values: Any
    scale: Scale
    notes: tuple[Message, ...]
    column: str | None = None  # its name in the data, if it was given by name

    @classmethod
    def of(cls, study: Study, score: Any, direction: str, order: Any, name: str = "") -> "Marker":
        sign = 1 if options.choice("direction", direction, ("higher", "lower")) == "higher" else -1
        column = study.column(score, name or "score")
        scores = _ranked(column, several(order))
        scale = Scale(sign, scores.grades, scores.below, scores.above)
        if levels := _rising_numbers(scores.grades):  # ratings keep their own numbers
            places = np.nan_to_num(scores.values, nan=-1).astype(int)
            scores = replace(scores, values=np.array([*levels, np.nan])[places])
            scale = replace(scale, grades=(), levels=levels)
        name = name or study.title(column)
        notes = tuple(Message(note.key, **{**note.params, "column": name}) for note in scores.notes)
        return cls(name, scores.values, scale, notes, name_of(score))

    @property
    def present(self) -> Bools:
        present: Bools = ~np.isnan(self.values)
        return present

    @property
    def keys(self) -> Any:
        """The scores, turned so that the most suspicious is lowest."""
        return -self.scale.sign * self.values


def _ranked(column: columns.Column, order: list[Any]) -> columns.Scores:
    """Markers on different scales need several lists of grades. Each takes the first that fits."""
    *others, last = order if order and all(isinstance(o, list | tuple) for o in order) else [order]
    for grades in others:
        with suppress(InputError):
            return columns.scores(column, grades)
    return columns.scores(column, last)


def _rising_numbers(grades: Sequence[str]) -> tuple[float, ...]:
    if not all(map(options.is_number, grades)):
        return ()
    numbers = tuple(options.number("order", grade) for grade in grades)
    return numbers if all(low < high for low, high in pairwise(numbers)) else ()


def one_or_more(references: Any, role: str, data: Any) -> list[tuple[str, Any]]:
    """Pair columns with their names. One that is given alone, or by name, keeps its own."""
    are_names = data is not None and isinstance(references, list | tuple) and _all_text(references)
    if are_names or isinstance(references, Mapping) or is_frame(references):
        found = _named(references, role)
    else:
        found = [("", references)]
    if not found:
        raise InputError("errors.needs_names", option=role)
    return found


def named(references: Any, role: str) -> list[tuple[str, Any]]:
    """Pair two or more columns with their names; a column given by name keeps its own."""
    if len(found := _named(references, role)) < 2:
        raise InputError("errors.needs_two", option=role)
    return found


def _named(references: Any, role: str) -> list[tuple[str, Any]]:
    if isinstance(references, Mapping):
        return [(str(name), each) for name, each in references.items()]
    if is_frame(references):
        names = getattr(references, "column_names", references.columns)
        return [(str(name), references[name]) for name in names]
    if not _all_text(listed := several(references)):
        raise InputError("errors.needs_names", option=role)
    return [("", each) for each in listed]


def _all_text(items: Sequence[Any]) -> bool:
    return all(isinstance(each, str) for each in items)


def directions(direction: Any, names: Sequence[str]) -> list[Any]:
    """Give each marker its direction, from one for all, a list, or a dict by name."""
    if isinstance(direction, Mapping):
        ways = ["higher"] * len(names)
        for name, way in direction.items():
            if (found := find_name(str(name), names)) is None:
                raise InputError("errors.direction_for_unknown", name=str(name), names=names)
            ways[found] = way
        return ways
    ways = [direction] * len(names) if isinstance(direction, str) else several(direction)
    if len(ways) != len(names):
        raise InputError("errors.direction_for_unknown", name=str(direction), names=names)
    return ways


def refuse_repeats(names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError("errors.repeated_name", name=name)
