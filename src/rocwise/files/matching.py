"""Test one row against the rows that it might summarise."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from rocwise.columns.column import Mask
from rocwise.files.arithmetic import TIERS, Statistics, claimed
from rocwise.files.evidence import Evidence
from rocwise.record import record

_MOST_GROUPINGS = 4
_MOST_CELLS = 8
_PER_MISS = 10  # a summary seldom has a cell that fits nothing
_DESPITE_LABEL = 1e-4


@record
class Match:
    """A row's numbers are statistics of other rows."""

    chance: float  # that a subject's numbers would fit as well
    statistics: frozenset[str]
    numbers: tuple[float, ...]


class Subjects:
    """The rows that are supposed to be subjects, while other rows are tested against them."""

    def __init__(self, evidence: Evidence, rows: Mask, block: slice | None = None) -> None:
        """`block` is the stretch of rows that a subtotal in this place would cover."""
        self._evidence, self._rows, self._block = evidence, rows, block

    def match(self, row: int, label: str | None = None, *, wholly: bool = False) -> Match | None:
        """The best fit of half of the row's numbers or more, or with `wholly`, of them all."""
        names = claimed(label)
        if names and (found := self._match(row, [names], wholly)):
            return found
        found = self._match(row, TIERS, wholly)
        # A row named Total may hold means, but then it takes more to show it.
        return None if names and found and found.chance > _DESPITE_LABEL else found

    def _match(self, row: int, tiers: Sequence[Sequence[str]], wholly: bool) -> Match | None:
        cells, scopes = numbers_in(self._evidence, row), self._scopes(row)
        # A cell that holds a group's own label, such as 1, need not be a statistic.
        groups = self._evidence.groups
        telling = [i for i in cells if i not in groups or groups[i][row] < 0]
        if not telling and (wholly or tiers == TIERS):
            return None
        found, numbers = [], tuple(value for value, _ in cells.values())
        for scope in scopes:
            hits = {}
            for position in telling or cells:
                if name := self._statistic(position, cells[position], scope, tiers):
                    hits[position] = name
                elif wholly:
                    break
            size = len(telling or cells)
            if hits and len(hits) >= (size if wholly else size / 2):
                chances = [self._chance(i, cells[i], hits[i], scopes, tiers) for i in hits]
                ways = math.comb(size, len(hits)) * _PER_MISS ** (size - len(hits))
                chance = min(1, ways * math.prod(chances))
                found.append(Match(chance, frozenset(hits.values()), numbers))
        return min(found, key=lambda match: match.chance, default=None)

    def is_near(self, row: int, label: str | None, name: str) -> bool:
        """Whether each number is this statistic roughly; more roughly if the label says so."""
        if claimed(label) not in ((), (name,)):
            return False
        cells = numbers_in(self._evidence, row)
        telling = [i for i in cells if i not in self._evidence.groups]

        slack = 1 / 2 if claimed(label) else 1 / 6  # in standard deviations

        def is_close(position: int, scope: Mask) -> bool:
            if not (known := self._of(position, scope)):
                return False
            return abs(cells[position][0] - known[name][0]) < slack * known["sd"][0]

        return bool(telling) and any(
            all(is_close(position, scope) for position in telling) for scope in self._scopes(row)
        )

    def _scopes(self, row: int) -> list[Mask]:
        """The sets of rows of which this one might be the summary."""
        groupings = list(self._evidence.groups.values())
        own = [codes == codes[row] for codes in groupings if codes[row] >= 0]
        scopes = own[:_MOST_GROUPINGS]
        if own:
            scopes.append(np.all(own, axis=0))
        for codes in groupings[:_MOST_GROUPINGS]:
            if codes[row] < 0:
                scopes += [codes == level for level in range(codes.max() + 1)]
        if self._block is not None:
            scopes.append(np.zeros_like(self._rows))
            scopes[-1][self._block] = True
        scopes = [self._rows, *(scope & self._rows for scope in scopes)]
        return list({scope.tobytes(): scope for scope in scopes}.values())

    def _of(self, position: int, scope: Mask) -> Statistics:
        return self._evidence.measurements[position].statistics(scope)

    def _statistic(
        self, position: int, cell: tuple[float, int], scope: Mask, tiers: Sequence[Sequence[str]]
    ) -> str | None:
        """The first statistic that, rounded as the cell is, equals it."""
        known, (value, places) = self._of(position, scope), cell
        rounding = 0.5 * 10.0**-places + 1e-9 * abs(value)
        for name in chain.from_iterable(tiers):
            for target in known.get(name, ()):
                if abs(value - target) <= rounding:
                    return name
        return None

    def _chance(
        self,
        position: int,
        cell: tuple[float, int],
        name: str,
        scopes: Sequence[Mask],
        tiers: Sequence[Sequence[str]],
    ) -> float:
        reached = next(place for place, tier in enumerate(tiers) if name in tier)
        tried = [name for tier in tiers[: reached + 1] for name in tier]
        known = [self._of(position, scope) for scope in scopes]
        targets = {round(y, cell[1]) for each in known for x in tried for y in each.get(x, ())}
        chance = self._evidence.measurements[position].chance(*cell, self._rows)
        return min(1, chance * len(targets))


def joint(fit: Mapping[int, Match], n_tried: int) -> float:
    """The chance that so many of the rows tried would fit. Equal rows count once."""
    chances = {match.numbers: match.chance for match in fit.values()}
    return math.comb(n_tried, len(fit)) * math.prod(chances.values())


def numbers_in(evidence: Evidence, row: int) -> Mapping[int, tuple[float, int]]:
    """The first few numbers in a row, each with its decimal places, by position."""
    numbers = {}
    for position, column in evidence.measurements.items():
        number = column.number(evidence.cell(position, row))
        if number and abs(number[1]) < 100:
            numbers[position] = number
        if len(numbers) == _MOST_CELLS:
            break
    return numbers
