"""The scale on which a marker's cutoffs are read and written."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocwise.columns.spelling import label_key
from rocwise.core import options
from rocwise.core.defaults import Direction
from rocwise.stats.tally import Tally
from rocwise.text import InputError
from rocwise.text.formats import shortest_within


@dataclass(frozen=True)
class Scale:
    sign: int
    grades: tuple[str, ...] = ()  # what the scores 0, 1, 2... stand for
    below: float | None = None  # detection limits
    above: float | None = None

    @property
    def direction(self) -> Direction:
        return "higher" if self.sign > 0 else "lower"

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
