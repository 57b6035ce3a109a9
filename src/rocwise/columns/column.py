"""One column of cells, with what is needed to read it and to point at a cell in a message."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.doubts import Doubt, DoubtError
from rocwise.columns.spelling import shortened, spell
from rocwise.record import record
from rocwise.text import InputError, Message

if TYPE_CHECKING:
    import polars as pl

Cells: TypeAlias = "NDArray[Any] | pl.Series"
Mask: TypeAlias = NDArray[np.bool_]

LARGEST_EXACT = 2**53  # beyond it, float64 skips integers


@dataclass(frozen=True, eq=False, repr=False)
class Column:
    """Numbers or booleans in a NumPy array, or text in a polars Series."""

    cells: Cells
    name: str | None = None
    role: str = "column"  # the argument that it was given as
    absent: Mask | None = None  # missing integers and booleans, which have no NaN
    stored_as_number: Mask | None = None  # numbers among text: their decimal mark is not in doubt
    grades: tuple[str, ...] = ()  # the levels of an ordered categorical, lowest first
    categories: tuple[str, ...] = ()  # the levels of a pandas categorical, ordered or not
    value_labels: Mapping[str, str] = field(default_factory=dict)  # by the code's `label_key`
    decimal: str | None = None  # the decimal mark, if the user stated it
    percent: str | None = None  # "points" or "fraction": the stated scale of numbers beside 12%
    may_hold_codes: bool = False  # from a file, in which 999 may stand for "missing"
    comma_locale: bool = False  # from a file of the kind in which "1.234" may be 1234
    guessed_encoding: str | None = None  # a legacy one, which may have garbled the labels
    rows: Sequence[int] | NDArray[Any] | None = None  # the file's own row numbers
    index: Any = None  # a pandas index
    label: str | None = None  # the variable's label in an SPSS, Stata or SAS file
    ask: Callable[[Sequence[Doubt]], DoubtError] = DoubtError  # a file adds its other doubts

    def __len__(self) -> int:
        return len(self.cells)

    def __repr__(self) -> str:
        return f"<Column {self.title!r}: {len(self):,} rows>"

    @property
    def title(self) -> str:
        """The column's name, or else the argument that it was given as."""
        return self.name or self.role

    def row_numbers(self, positions: Sequence[int] | NDArray[Any]) -> tuple[int, ...]:
        """The rows at these positions, as the user numbers them."""
        return tuple(int(i) + 1 if self.rows is None else int(self.rows[i]) for i in positions)

    def cell(self, position: int) -> Message:
        """Point at a cell: 'row 14 ("4O.7")'."""
        (row,) = self.row_numbers([position])
        return Message("columns.cell", row=row, value=shortened(spell(self.cells[position])))

    def refusal(self, key: str, position: int, **params: Any) -> InputError:
        """The error with this message about the cell at a position."""
        return InputError(key, column=self.title, cell=self.cell(position), **params)


@record
class Design:
    """Whose each row is, and how many subjects it stands for.

    Attributes
    ----------
    cluster, counts : column, name or None
        The patients' IDs and the frequencies, as `take` accepts them.
    notes : tuple of Message
        Statements of what was taken from the file rather than from the caller.
    """

    cluster: Any
    counts: Any
    notes: tuple[Message, ...] = ()


class ColumnSource(ABC):
    """Data that finds its own columns, as a file's table does."""

    @property
    @abstractmethod
    def columns(self) -> tuple[str, ...]:
        """The names of its columns."""

    @property
    @abstractmethod
    def notes(self) -> tuple[Message, ...]:
        """What was done to the data on the way in."""

    @property
    @abstractmethod
    def encoding(self) -> str | None:
        """The encoding in which its text was read, unless that is UTF-8."""

    @abstractmethod
    def column(self, name: str) -> Column:
        """The column of this name."""

    @abstractmethod
    def plain_numbers(self) -> tuple[list[str], NDArray[np.float64]]:
        """The names of the columns that hold only numbers, and a matrix with a row for each."""

    @abstractmethod
    def identifier(self) -> Column | None:
        """The column that is plainly the patients' IDs, whether or not they repeat."""

    @abstractmethod
    def other_columns(self) -> list[Column]:
        """The first few columns, wanted or not, as evidence about the rows."""

    @abstractmethod
    def design(self, cluster: Any = None, counts: Any = None) -> Design:
        """The caller's clusters and counts, or else those that the data declare or show."""


def aligned(*columns: Column) -> None:
    """Refuse columns whose rows cannot be paired by position."""
    for other in columns[1:]:
        if len(other) != len(columns[0]):
            raise InputError(
                "columns.unequal_lengths",
                first=columns[0].title,
                n_first=len(columns[0]),
                second=other.title,
                n_second=len(other),
            )
    indexed = [column for column in columns if column.index is not None]
    for position, later in enumerate(indexed):
        for earlier in indexed[:position]:
            if _reordered(earlier.index, later.index):
                raise InputError("columns.reordered", first=earlier.title, second=later.title)


def _reordered(first: Any, second: Any) -> bool:
    if first.equals(second) or first.nlevels != second.nlevels:
        return False
    return bool(first.isin(second).all() and second.isin(first).all())
