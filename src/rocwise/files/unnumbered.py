"""In a table that numbers its subjects, the rows that have no number."""

import re
from collections.abc import Mapping, Sequence

import polars as pl

from rocwise.files.headers import IDENTIFIER, lead
from rocwise.files.summaries import OF_A_GROUP, REMARK

_FEWEST = 5  # numbered rows that make a pattern
_USUAL = 0.8


def unnumbered(
    names: Sequence[str], text: pl.LazyFrame, skipped: Mapping[int, str]
) -> tuple[dict[int, str], dict[int, str]]:
    """More rows to skip, and last rows that are in doubt, each with its first cell."""
    named = [str(i) for i, name in enumerate(names) if IDENTIFIER.search(name)]
    columns = (_numbered(ids, skipped) for ids in text.select(named).collect())
    numbered = next(filter(_is_usual, columns), None)
    if numbered is None or numbered.all():
        return {}, {}
    last, others = numbered.arg_true()[-1], (~numbered).arg_true()
    rows = text.filter(~numbered).collect().rows()

    def is_summary(cell: str, column: int) -> bool:
        """Not if subjects have the same words, as in "Average" for a risk."""
        if not re.search(OF_A_GROUP, cell):
            return False
        return cell not in text.select(str(column)).filter(numbered).collect().to_series()

    summaries: dict[int, str] = {}
    doubtful: dict[int, str] = {}
    # What follows a last summary or remark belongs to it, unless that could be a whole group.
    is_short = 2 * sum(map(any, rows)) <= numbered.sum()
    ended = False
    for position, row in zip(others, rows, strict=True):
        if not any(row):
            continue
        cell = lead(row)
        summary = is_summary(cell, row.index(cell))
        if position > last and is_short:
            ended = ended or summary or position in skipped or bool(REMARK.match(cell))
        if summary or ended:
            summaries[position] = cell
        elif position > last and position not in skipped:
            doubtful[position] = cell
    return summaries, doubtful


def _numbered(ids: pl.Series, skipped: Mapping[int, str]) -> pl.Series:
    found = ids.str.contains(r"\d") & ~ids.str.contains(OF_A_GROUP)
    return found.fill_null(False).scatter(list(skipped), False)


def _is_usual(numbered: pl.Series) -> bool:
    return numbered.sum() >= _FEWEST and numbered.sum() >= _USUAL * (numbered.arg_true()[-1] + 1)
