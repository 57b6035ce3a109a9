"""A column as groups: subgroups, folds or patients."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import LARGEST_EXACT, Column
from rocwise.columns.distinct import distinct_labels, empty_rows
from rocwise.columns.spelling import INVISIBLE, MISSING_WORDS, label_key, spell
from rocwise.record import record
from rocwise.text import InputError

if TYPE_CHECKING:
    import polars as pl

_ROUNDED = r"^[0-9](?:[.,][0-9]+)?[eE]\+[1-9][0-9]$"  # what a spreadsheet makes of a long ID
_SPREADSHEET_ERRORS = ["#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"]


@record
class Labels:
    """The group of each row."""

    codes: NDArray[np.intp]  # positions in `names`; -1 is missing
    size: int
    _spell: Callable[[], Iterable[str]] = field(repr=False)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Spelt out only when they are shown, since there may be millions of IDs."""
        return tuple(self._spell())


def labels(column: Column, *, exact: bool = False) -> Labels:
    """Number a column's groups, by grade or else in reading order.

    Parameters
    ----------
    column : Column
        Subgroups, folds or patients.
    exact : bool
        For IDs, where "01" is not "1".

    Returns
    -------
    Labels

    Examples
    --------
    >>> from rocwise.columns import take
    >>> labels(take(["Site 10", "site 2", "Site 2"], None, "by")).names
    ('Site 2', 'Site 10')
    """
    if isinstance(column.cells, np.ndarray):
        return _of_numbers(column, column.cells, exact)
    if (broken := column.cells.is_in(_SPREADSHEET_ERRORS)).any():
        raise column.refusal("columns.spreadsheet_error", broken.arg_true()[0])
    if not exact:
        return _of_words(column, column.cells)
    if column.cells.str.contains(_ROUNDED).any():
        raise InputError("columns.rounded_identifiers", column=column.title)
    return _of_identifiers(column.cells)


def _of_numbers(column: Column, cells: NDArray[Any], exact: bool) -> Labels:
    empty = empty_rows(column)
    present = slice(None) if empty is None else ~empty
    codes = np.full(len(cells), -1, np.intp)
    values, codes[present] = np.unique(cells[present], return_inverse=True)
    if exact and cells.dtype.kind == "f" and (np.abs(values) >= np.float64(LARGEST_EXACT)).any():
        raise InputError("columns.rounded_identifiers", column=column.title)
    return Labels(codes, len(values), partial(_spelt, values, column.value_labels))


def _spelt(values: NDArray[Any], named: Mapping[str, str]) -> Iterable[str]:
    return (named.get(label_key(value), spell(value)) for value in values)


def _of_words(column: Column, text: "pl.Series") -> Labels:
    found = [label for label in distinct_labels(column) if not label.means_missing]
    graded = {label_key(grade): place for place, grade in enumerate(column.grades)}
    found.sort(key=lambda label: graded.get(label.key, 0))
    by_cell = {cell: code for code, label in enumerate(found) for cell in label.cells}
    codes = text.replace_strict(by_cell, default=-1).to_numpy().astype(np.intp)
    return Labels(codes, len(found), partial(list, [label.name for label in found]))


def _of_identifiers(text: "pl.Series") -> Labels:
    import polars as pl

    name = pl.col("name")
    if (text.str.len_bytes() != text.str.len_chars()).any():
        text = text.str.normalize("NFKC")
    rows = text.str.strip_chars(f" \t\r\n{INVISIBLE}").to_frame("name")
    names = (
        rows.unique()
        .filter(~name.str.to_lowercase().is_in(list(MISSING_WORDS)))
        .sort(name.cast(pl.Float64, strict=False), name, nulls_last=True)
        .with_row_index("code")
    )
    codes = rows.join(names, on="name", how="left", maintain_order="left")["code"]
    return Labels(
        codes.cast(pl.Int64).fill_null(-1).to_numpy(), len(names), partial(list, names["name"])
    )
