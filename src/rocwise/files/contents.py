"""What the reader of each format hands over."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns import Doubt, DoubtError, Reading
from rocwise.columns.column import Mask
from rocwise.columns.names import names_identifiers
from rocwise.columns.spelling import (
    find_name,
    listed,
    name_index,
    name_key,
    nearest_names,
    shortened,
)
from rocwise.files.headers import is_numeral
from rocwise.files.limits import check_size
from rocwise.record import record
from rocwise.text import InputError, Message

UNCALCULATED = "=…"  # stands for a formula whose value was not saved
WITNESSES = 24  # the first columns, which are read as evidence about the rows even if not wanted
_MOST_SEARCHED = 1000


@record
class Header:
    """The names of a file's columns, and where they were found."""

    names: Sequence[str]
    file: str
    format: str
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    row: int | None = None

    @cached_property
    def index(self) -> dict[str, list[int]]:
        """The positions of each name, by its key."""
        return name_index(self.names)

    @cached_property
    def identifiers(self) -> list[int]:
        """The positions of the first few names that are those of IDs."""
        named = (i for i, name in enumerate(self.names[:_MOST_SEARCHED]) if names_identifiers(name))
        return list(named)[:WITNESSES]

    def position(self, name: str) -> int:
        """Of the column of this name. If there is none, the error gives the likeliest cause."""
        position = find_name(name, self.names, self.index)
        if position is not None:
            return position
        named = list(filter(None, self.names))
        if len(named) == 1 and name_key(name) in map(name_key, re.split(r"[\s,;|\"]", named[0])):
            raise InputError("files.one_column", file=self.file, names=shortened(named[0]))
        unknown = Message(
            "columns.unknown_name", name=name, nearest=nearest_names(name, self.names)
        )
        if self.row is not None and 2 * sum(map(is_numeral, named)) > len(named):
            raise InputError("files.no_header", unknown=unknown, row=self.row)
        if self.sheet is not None:
            raise InputError("files.unknown_in_sheet", unknown=unknown, sheet=self.sheet)
        if self.encoding is not None and not "".join(named).isascii():
            raise InputError("files.unknown_in_text", unknown=unknown, encoding=self.encoding)
        raise InputError(unknown.key, **unknown.params)

    def positions(self, wanted: Sequence[str]) -> list[int]:
        """Of the columns to keep: those wanted, or else all that have a name."""
        check_size("columns", len(self.names))
        return sorted(set(map(self.position, wanted))) or [
            position for position, name in enumerate(self.names) if name
        ]

    def with_witnesses(self, kept: Sequence[int], n: int = WITNESSES) -> list[int]:
        """The columns to load: those kept, the first `n`, and any of IDs."""
        return sorted({*kept, *range(min(n, len(self.names))), *self.identifiers})


@record
class Contents:
    """The columns that were loaded. Mappings are by position in the header."""

    header: Header
    series: Mapping[int, pl.Series]
    rows: Sequence[int] | NDArray[Any]  # the file's own row numbers
    kept: Sequence[int]  # the columns that were asked for; the others are only evidence
    wanted: bool = False  # whether they were asked for by name
    notes: tuple[Message, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # about rows
    summaries: tuple[int, ...] = ()  # the numbers of the rows that were found to be summaries
    stored_as_number: Mapping[int, Mask] = field(default_factory=dict)
    shown_as_percent: Mapping[int, Mask] = field(default_factory=dict)
    value_labels: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    variable_labels: Mapping[int, str] = field(default_factory=dict)
    unreadable: Mapping[int, str] = field(default_factory=dict)  # with the reason
    weight: int | None = None  # the position of SPSS's weight variable
    sheets: Sequence[str] = ()
    other_sheets: Sequence[Header] = ()  # tables that the user may have meant instead

    def only(self, rows: Mask, *notes: Message) -> "Contents":
        """These rows, with more notes. A doubt about none of them is dropped."""
        if not rows.any():
            raise InputError("files.no_rows_left", file=self.header.file)
        numbers, mask = np.asarray(self.rows)[rows], pl.Series(rows)
        return replace(
            self,
            series={position: cells.filter(mask) for position, cells in self.series.items()},
            rows=numbers,
            notes=(*self.notes, *notes),
            doubts=tuple(doubt for doubt in self.doubts if np.isin(doubt.rows, numbers).any()),
            stored_as_number={i: cells[rows] for i, cells in self.stored_as_number.items()},
            shown_as_percent={i: cells[rows] for i, cells in self.shown_as_percent.items()},
        )


def which_sheet(columns: Sequence[str], tables: Sequence[Header]) -> DoubtError:
    """Ask about several sheets that have the named columns."""
    sheets = [str(table.sheet) for table in tables]
    question = Message("files.several_sheets", columns=listed(columns), sheets=listed(sheets))
    answers = tuple(Reading(Message("files.means_sheet", sheet=x), {"sheet": x}) for x in sheets)
    return DoubtError([Doubt(question, None, (), answers, Message("files.choose_sheet"))])
