"""What the reader of each format hands over."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl
from numpy.typing import NDArray

from rocwise.columns.column import Mask
from rocwise.columns.spelling import find_name, fold, nearest_names, shortened
from rocwise.files.headers import is_numeral
from rocwise.files.limits import check_size
from rocwise.text import InputError, Message

UNCALCULATED = "=…"  # stands for a formula whose value was not saved


@dataclass(frozen=True)
class Header:
    """The names of a file's columns, and where they were found."""

    names: Sequence[str]
    file: str
    format: str
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    row: int | None = None

    def position(self, name: str) -> int:
        position = find_name(name, self.names)
        if position is not None:
            return position
        named = list(filter(None, self.names))
        if len(named) == 1 and fold(name) in map(fold, re.split(r"[\s,;|\"]", named[0])):
            raise InputError("files.one_column", file=self.file, names=shortened(named[0]))
        unknown = Message(
            "columns.unknown_name", name=name, nearest=nearest_names(name, self.names)
        )
        if self.row is not None and 2 * sum(map(is_numeral, named)) > len(named):
            raise InputError("files.no_header", unknown=unknown, row=self.row)
        if self.sheet is not None:
            raise InputError("files.unknown_in_sheet", unknown=unknown, sheet=self.sheet)
        if self.encoding is not None:
            raise InputError("files.unknown_in_text", unknown=unknown, encoding=self.encoding)
        raise InputError(unknown.key, **unknown.params)

    def positions(self, wanted: Sequence[str]) -> list[int]:
        """Of the columns to keep: those wanted, or else all that have a name."""
        check_size("columns", len(self.names))
        return sorted(set(map(self.position, wanted))) or [
            position for position, name in enumerate(self.names) if name
        ]


@dataclass(frozen=True)
class Contents:
    """The columns that were kept. Mappings are by position in the header."""

    header: Header
    series: Mapping[int, pl.Series]
    rows: Sequence[int] | NDArray[Any]  # the file's own row numbers
    notes: tuple[Message, ...] = ()
    stored_as_number: Mapping[int, Mask] = field(default_factory=dict)
    value_labels: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    other_sheets: Sequence[Header] = ()  # tables that the user may have meant instead
