"""Fits a table into a width, counted in half-em characters. The terminal and Word share it."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.cells import cell_len

from rocwise.present import repeats
from rocwise.present.breaking import break_lines
from rocwise.present.records import Cell, Number, Table
from rocwise.record import record
from rocwise.text import say

NARROWEST_TEXT = 11  # a column of words is not squeezed below this
NARROWEST_HEADING = 6  # nor the heading over numbers below this
LONGEST_WORD = 18  # and no word up to this long is cut
ONE_LINE, INTERVAL_BELOW, FRACTION_BELOW = range(3)  # ever narrower ways to write a number
UNLIMITED = 10**6

Cells: TypeAlias = Sequence[str | Number]
"""A column in one language, with its heading first if the table has a header."""


@record
class Panel:
    """Columns that stand side by side, the form of their numbers, and their widths."""

    columns: Sequence[Cells]
    form: int
    widths: Sequence[int]


@record
class Room:
    """The width that a table may take, the gap between columns, and how intervals are written."""

    width: int
    gap: int = 2
    beside: str = "[{}]"
    below: str = "{}"

    def holds(self, columns: Sequence[Cells], form: int = INTERVAL_BELOW) -> bool:
        """Whether the columns fit side by side, with their numbers in that form."""
        return self.span(self._least(columns, form)) <= self.width

    def panels(self, columns: Sequence[Cells], names: int = 1) -> list[Panel]:
        """Fit the columns. Those left over continue below, beside the first `names` again."""
        if self.holds(columns, FRACTION_BELOW):
            return [self._fit(columns)]
        panels = [list(columns[: names + 1])]
        for column in columns[names + 1 :]:
            if not self.holds([*panels[-1], column]):
                panels.append(list(columns[:names]))
            panels[-1].append(column)
        return [self._fit(panel) for panel in panels]

    def lines(self, cell: str | Number, form: int, width: int = UNLIMITED) -> list[str]:
        """Write a cell. Words wrap at `width`; numbers are never cut."""
        if isinstance(cell, str):
            return _halved(cell) if _halves(cell, width) else wrap(cell, width)
        head = re.split(r" (?=\()", cell.head) if form == FRACTION_BELOW else [cell.head]
        if not cell.interval:
            return head
        if form == ONE_LINE:
            return [f"{cell.head} {self.beside.format(cell.interval)}"]
        return [*head, self.below.format(cell.interval)]

    def span(self, widths: Sequence[int]) -> int:
        """The width of columns together with the gaps between them."""
        return sum(widths) + self.gap * (len(widths) - 1)

    def _fit(self, columns: Sequence[Cells]) -> Panel:
        widths = self._most(columns, ONE_LINE)
        if self.span(widths) <= self.width:
            return Panel(columns, ONE_LINE, widths)
        form = INTERVAL_BELOW if self.holds(columns) else FRACTION_BELOW
        least = self._least(columns, form)
        widths = self._most(columns, form)
        while self.span(widths) > self.width and widths != least:
            widths[max(range(len(widths)), key=lambda at: widths[at] - least[at])] -= 1
        return Panel(columns, form, widths)

    def _most(self, columns: Sequence[Cells], form: int) -> list[int]:
        return [self._width(column, form, UNLIMITED) for column in columns]

    def _least(self, columns: Sequence[Cells], form: int) -> list[int]:
        return [self._width(column, form, _narrowest(column)) for column in columns]

    def _width(self, column: Cells, form: int, limit: int) -> int:
        return max(cell_len(line) for cell in column for line in self.lines(cell, form, limit))


def _halves(words: str, width: int) -> bool:
    """Whether this is a short Chinese or Japanese term that needs two lines."""
    is_term = words.isalpha() and cell_len(words) == 2 * len(words) and len(words) <= 6
    return is_term and cell_len(_halved(words)[1]) <= width < cell_len(words)


def _halved(term: str) -> list[str]:
    """Such a term mostly parts in the middle: 阳性 预测值, not 阳性预 测值."""
    return [term[: len(term) // 2], term[len(term) // 2 :]]


def _narrowest(column: Cells) -> int:
    words = re.findall("[!-~]+", " ".join(cell for cell in column if isinstance(cell, str)))
    floor = NARROWEST_HEADING if any(isinstance(c, Number) for c in column) else NARROWEST_TEXT
    return max([floor, *(len(word) for word in words if len(word) <= LONGEST_WORD)])


def columns(table: Table, lang: str) -> list[Cells]:
    """Put a table's columns into words, saying once what a group of rows shares.

    Parameters
    ----------
    table : Table
    lang : {"en", "zh", "ja"}

    Returns
    -------
    list of sequence of str or Number

    Examples
    --------
    >>> rows = [["CRP", "low"], ["CRP", "high"]]
    >>> columns(Table("Cutoffs", ["Marker", "Rule"], rows, group_columns=1), "en")
    [['Marker', 'CRP', ''], ['Rule', 'low', 'high']]
    """
    shared = table.group_columns
    blanks = [""] * shared
    rows: list[Sequence[Cell]] = [table.header] if table.header else []
    for first, *others in repeats.groups(table):
        rows += [first, *([*blanks, *row[shared:]] for row in others)]
    return [
        [cell if isinstance(cell, Number) else say(cell, lang) for cell in column]
        for column in zip_longest(*rows, fillvalue="")
    ]


def heading(table: Table, row: Sequence[Cell], lang: str) -> list[str]:
    """Put what a row shares with its group into phrases: "CRP", "AUC = 0.731", "P < 0.001"."""
    phrases = []
    for column, cell in enumerate(row[: table.group_columns]):
        words = cell if isinstance(cell, Number) else say(cell, lang)
        (value,) = Room(UNLIMITED).lines(words, ONE_LINE)
        if value and column and table.header:
            sign = " = " if isinstance(cell, Number) and value[0] not in "<≤≥>=" else " "
            phrases.append(say(table.header[column], lang) + sign + value)
        elif value:
            phrases.append(value)
    return phrases


def wrap(words: str, width: int) -> list[str]:
    """Break words into lines of cells, of which a Chinese or Japanese character takes two."""
    return break_lines(words, width, cell_len)
