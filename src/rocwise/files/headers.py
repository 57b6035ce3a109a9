"""Find the row of column names under any title rows."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import TypeAlias

from rocwise.columns.spelling import name_key

Row: TypeAlias = Sequence[str | None]  # stripped; an empty cell is None

HEAD = 200  # rows that are searched
_WIDEST = 500  # columns by which a row's look is judged

_NUMERAL = re.compile(r"[<>≤≥=＜＞ ]*[-+−]?[.,]?\d[\d.,．，' ]*(?:[eE][-+]?\d+)?[%％]?")


def is_numeral(cell: str | None) -> bool:
    """Whether a cell looks like a number, in any of the ways that one is written."""
    return cell is not None and _NUMERAL.fullmatch(cell) is not None


def filled(row: Row) -> int:
    """The number of cells that are not empty."""
    return sum(map(bool, row))


def locate(head: Sequence[Row], wanted: Sequence[str]) -> tuple[int, int]:
    """The header's position, and how many of the wanted names it has."""
    likely = _by_appearance([row[:_WIDEST] for row in head])
    keys = set(map(name_key, wanted))
    best, most = likely, 0
    for position in range(len(head) if keys else 0):
        found = len(keys.intersection(map(name_key, names_at(head, position))))
        if found > most or (found == most and position == likely and found < len(keys)):
            best, most = position, found
        if most == len(keys):
            break
    return best, most


def names_at(head: Sequence[Row], position: int) -> list[str]:
    """In a header of two rows, a name with nothing under it belongs to the lower row too."""
    row = head[position]
    above = head[position - 1] if position and filled(head[position - 1]) > 1 else ()
    inherits = filled(row) > 0 and not any(map(is_numeral, row))
    return [
        cell or (above[i] if inherits and i < len(above) else None) or ""
        for i, cell in enumerate(row)
    ]


def _by_appearance(head: Sequence[Row]) -> int:
    """The first row about as full as the data, unless a better one follows it closely."""
    sizes = sorted(filter(None, map(filled, head))) or [0]
    usual = sizes[len(sizes) // 2]
    # An index column has no name.
    wide = [
        i
        for i, row in enumerate(names_at(head, position) for position in range(len(head)))
        if 3 * (filled(row) + (filled(row) > 1 and not row[0])) > 2 * usual
    ]
    with_numbers = [i for i in wide if any(map(is_numeral, head[i]))]
    header = wide[0] if wide else 0
    if header and header in with_numbers:  # R gives its row names no field in the header
        above = head[header - 1]
        if filled(above) == len(above) == len(head[header]) - 1 > 1:
            return header if any(map(is_numeral, above)) else header - 1
    if len(with_numbers) < 2:
        return header
    for i in range(header + 1, with_numbers[1]):
        set_apart = i in wide and not filled(head[i - 1])
        fills_gaps = any(low and not high for high, low in zip_longest(head[header], head[i]))
        # pandas repeats a group's name over each of its columns.
        refines = fills_gaps or len(set(head[i]) - {None}) > len(set(head[header]) - {None})
        in_words = not any(map(is_numeral, head[i]))
        if in_words and (set_apart or (i == header + 1 and refines)) and _is_unlike(head, i):
            header = i
    return header


def _is_unlike(head: Sequence[Row], position: int) -> bool:
    """Whether a row has words over numbers, and repeats nothing below it."""
    pairs = [
        (cell, below)
        for row in head[position + 1 :]
        for cell, below in zip(head[position], row, strict=False)
        if cell
    ]
    return any(is_numeral(below) for _, below in pairs) and all(a != b for a, b in pairs)
