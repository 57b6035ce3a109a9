"""A marker's scores, and the scale on which its cutoffs are read and written."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.analysis import options
from rocwise.analysis.study import Study
from rocwise.columns.spelling import find_name, label_key
from rocwise.stats.numerics import Bools
from rocwise.stats.tally import Tally
from rocwise.text import InputError, Message
from rocwise.text.formats import shortest_within


@dataclass(frozen=True)
class Scale:
    sign: int
    grades: tuple[str, ...] = ()  # what the scores 0, 1, 2... stand for
    below: float | None = None  # detection limits
    above: float | None = None

    @property
    def has_limits(self) -> bool:
        return self.below is not None or self.above is not None

    def preset(self, given: Any) -> float:
        """Read a cutoff that the user fixed, as a number or a grade."""
        if self.grades:
            return self._grade(given)
        cutoff = options.number("cutoff", given)
        low = -math.inf if self.below is None else self.below
        high = math.inf if self.above is None else self.above
        if not (low <= cutoff <= high or self._beyond(cutoff)):
            limit = low if cutoff < low else high
            raise InputError("errors.cutoff_beyond_limit", cutoff=cutoff, limit=limit)
        return cutoff

    def _beyond(self, cutoff: float) -> str | None:
        """Write the cutoff at which only the values beyond a detection limit are positive."""
        limit = self.above if self.sign > 0 else self.below
        if limit is None or cutoff != math.nextafter(limit, self.sign * math.inf):
            return None
        return f"{'>' if self.sign > 0 else '<'} {shortest_within(limit, limit.__eq__)}"

    def _grade(self, given: Any) -> float:
        keys = [label_key(grade) for grade in self.grades]
        if label_key(given) in keys:
            return float(keys.index(label_key(given)))
        if isinstance(given, float) and not any(map(options.is_number, self.grades)):
            return options.number("cutoff", given)  # as a rule reports it: between two grades
        raise InputError("errors.not_a_choice", option="cutoff", value=given, choices=self.grades)

    def criterion(self, cutoff: float, reproduces: Callable[[float], bool] | None = None) -> str:
        """Write "≥ 52": exactly, or with the fewest digits for which `reproduces` holds."""
        operator = "≥" if self.sign > 0 else "≤"
        last = len(self.grades) - 1
        grade = max(np.ceil(cutoff), 0) if self.sign > 0 else min(np.floor(cutoff), last)
        if 0 <= grade <= last:
            return f"{operator} {self.grades[int(grade)]}"
        return (
            self._beyond(cutoff)
            or f"{operator} {shortest_within(cutoff, reproduces or cutoff.__eq__)}"
        )

    def chosen(self, tally: Tally, position: int) -> str:
        """Write the cutoff at a position so that, typed in again, it gives the same counts."""
        cutoff = float(tally.cutoff(position))
        if tally.position(cutoff) != position:  # an infinite score, and nobody positive
            return "> ∞" if self.sign > 0 else "< -∞"
        return self.criterion(cutoff, lambda shown: tally.position(shown) == position)


@dataclass(frozen=True, eq=False)
class Marker:
    name: str
    values: Any
    scale: Scale
    notes: tuple[Message, ...]

    @classmethod
    def of(cls, study: Study, score: Any, direction: str, order: Any, name: str = "") -> "Marker":
        sign = 1 if options.choice("direction", direction, ("higher", "lower")) == "higher" else -1
        column = study.column(score, name or "score")
        scores = _own_numbers(_ranked(column, options.several(order)))
        scale = Scale(sign, scores.grades, scores.below, scores.above)
        return cls(name or column.title, scores.values, scale, scores.notes)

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


def _own_numbers(scores: columns.Scores) -> columns.Scores:
    """Grades that are rising numbers, such as ratings from 1 to 5, keep their own scale."""
    if not scores.grades or not all(map(options.is_number, scores.grades)):
        return scores
    numbers = np.array([options.number("order", grade) for grade in scores.grades])
    if not (numbers[1:] > numbers[:-1]).all():
        return scores
    values = np.r_[numbers, np.nan][np.nan_to_num(scores.values, nan=-1).astype(int)]
    return replace(scores, values=values, grades=())


def named(references: Any, role: str) -> list[tuple[str, Any]]:
    """Pair two or more columns with their names; a column given by name keeps its own."""
    if isinstance(references, Mapping):
        return _at_least_two([(str(name), each) for name, each in references.items()], role)
    if hasattr(references, "columns") and hasattr(references, "__getitem__"):
        names = getattr(references, "column_names", references.columns)
        return named({name: references[name] for name in names}, role)
    listed = options.several(references)
    if not all(isinstance(each, str) for each in listed):
        raise InputError("errors.needs_names", option=role)
    return _at_least_two([("", each) for each in listed], role)


def _at_least_two(pairs: list[tuple[str, Any]], role: str) -> list[tuple[str, Any]]:
    if len(pairs) < 2:
        raise InputError("errors.needs_two", option=role)
    return pairs


def directions(direction: Any, names: Sequence[str]) -> list[Any]:
    """Give each marker its direction, from one for all, a list, or a dict by name."""
    if isinstance(direction, Mapping):
        ways = ["higher"] * len(names)
        for name, way in direction.items():
            if (found := find_name(str(name), names)) is None:
                raise InputError("errors.direction_for_unknown", name=str(name), names=names)
            ways[found] = way
        return ways
    ways = [direction] * len(names) if isinstance(direction, str) else options.several(direction)
    if len(ways) != len(names):
        raise InputError("errors.direction_for_unknown", name=str(direction), names=names)
    return ways


def refuse_repeats(names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError("errors.repeated_name", name=name)
