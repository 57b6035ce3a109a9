"""The scale on which a marker's cutoffs are read and written."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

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
    levels: tuple[float, ...] = ()  # the only values that a numeric rating takes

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
        if self.grades:
            return self._graded(cutoff)
        return (
            self._beyond(cutoff)
            or f"{operator} {shortest_within(cutoff, reproduces or cutoff.__eq__)}"
        )

    def _graded(self, cutoff: float) -> str:
        last = len(self.grades) - 1
        if self.sign > 0:
            if cutoff > last:
                return f"> {self.grades[last]}"
            return f"≥ {self.grades[math.ceil(max(cutoff, 0))]}"
        if cutoff < 0:
            return f"< {self.grades[0]}"
        return f"≤ {self.grades[math.floor(min(cutoff, last))]}"

    def attainable(self, cutoff: float, *tallies: Tally) -> float:
        """Move a cutoff that lies between whole numbers, or ratings, to the first positive one."""
        if not math.isfinite(cutoff) or self._beyond(cutoff):
            return cutoff
        if positive := [level for level in self.levels if self.sign * level >= self.sign * cutoff]:
            return positive[0] if self.sign > 0 else positive[-1]
        if all(tally.is_whole for tally in tallies):
            return float(math.ceil(cutoff) if self.sign > 0 else math.floor(cutoff))
        return cutoff

    def written(self, cutoff: float, *tallies: Tally) -> str:
        """Write a chosen cutoff so that, typed in again, it gives the same counts in each tally."""

        def reproduces(shown: float) -> bool:
            return all(tally.position(shown) == tally.position(cutoff) for tally in tallies)

        return self.criterion(self.attainable(cutoff, *tallies), reproduces)

    def chosen(self, tally: Tally, position: int) -> str:
        """Write the cutoff at a position. At either end, that is the sample's extreme score."""
        everyone = position == len(tally.scores)
        if position > 0 and not everyone:
            return self.written(float(tally.cutoff(position)), tally)
        extreme = float(tally.scores[-1 if everyone else 0])
        if self.has_limits:  # a value beyond a detection limit has no number to write
            extreme = float(tally.cutoff(position))
        if everyone:
            return self.written(extreme, tally)
        return self.criterion(extreme).replace("≥", ">", 1).replace("≤", "<", 1)
