"""The different labels in a column, and the rows that hold each."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Column, Mask
from rocwise.columns.spelling import MISSING_WORDS, label_key, plainest, reading_order, spell
from rocwise.record import record

_CHUNK = 1 << 16
_FEW = 4  # up to here, comparing with each value is faster than hashing
_TRUTH_VALUES = {"true": "1", "false": "0", "1": "true", "0": "false"}


@record
class Label:
    """One value of a column, however it is typed."""

    name: str  # as shown
    key: str  # of the name
    code: str  # the key of the stored value, which differs where values are labelled
    cells: list[Any]  # every way in which it is stored

    @property
    def means_missing(self) -> bool:
        """Whether it is a word such as NA."""
        return self.code in MISSING_WORDS


def distinct_labels(column: Column) -> list[Label]:
    """In reading order. Words that mean "missing" are included; NaN and null are not."""
    by_code: dict[str, list[Any]] = {}
    for cell in distinct_cells(column):
        by_code.setdefault(label_key(cell), []).append(cell)
    codes = by_code if isinstance(column.cells, np.ndarray) else sorted(by_code, key=reading_order)
    found = []
    for code in codes:
        cells = by_code[code]
        if name := column.value_labels.get(code):
            found.append(Label(name, label_key(name), code, cells))
        else:
            name = spell(cells[0]) if len(cells) == 1 else plainest(map(spell, cells))
            found.append(Label(name, code, code, cells))
    return found


def matching(wanted: Any, labels: list[Label]) -> list[Label]:
    """The labels that a user means: by name, else by code, else True for 1 and the like."""
    key = label_key(wanted)
    return (
        [label for label in labels if label.key == key]
        or [label for label in labels if label.code == key]
        or [label for label in labels if label.code == _TRUTH_VALUES.get(key)]
    )


def distinct_cells(column: Column) -> list[Any]:
    """Each stored value once, without NaN and null."""
    cells = column.cells
    if isinstance(cells, np.ndarray):
        return _distinct_numbers(cells if column.absent is None else cells[~column.absent])
    early = cells.head(1000).drop_nulls().unique().to_list()
    if len(early) <= _FEW and sum((cells == cell).sum() for cell in early) == cells.count():
        return early
    return cells.drop_nulls().unique().to_list()


def _distinct_numbers(cells: NDArray[Any]) -> list[Any]:
    if not len(cells):
        return []
    low, high = np.fmin.reduce(cells), np.fmax.reduce(cells)
    if low == high:
        return [low]
    if cells.dtype.kind != "f" and int(high) - int(low) == 1:
        return [low, high]
    if np.count_nonzero(cells == low) + np.count_nonzero(cells == high) == len(cells):
        return [low, high]
    # In chunks, so that a long column is never copied.
    parts = [np.unique(cells[start : start + _CHUNK]) for start in range(0, len(cells), _CHUNK)]
    values = np.unique(np.concatenate(parts))
    return list(values[values == values])


def rows_holding(column: Column, label: Label) -> Mask:
    """A fresh, writable mask."""
    cells = column.cells
    if isinstance(cells, np.ndarray):
        rows: Mask = cells == label.cells[0]
        if column.absent is not None:
            rows[column.absent] = False
        return rows
    found = cells == label.cells[0] if len(label.cells) == 1 else cells.is_in(label.cells)
    return found.fill_null(False).to_numpy(writable=True)


def first_row(column: Column, label: Label) -> int:
    """The position of the label's first row."""
    return int(rows_holding(column, label).argmax())


def empty_rows(column: Column) -> Mask | None:
    """Where there is NaN, null or a masked cell. None if that is nowhere."""
    cells = column.cells
    if not isinstance(cells, np.ndarray):
        return cells.is_null().to_numpy() if cells.has_nulls() else None
    if cells.dtype.kind != "f" or not np.isnan(cells.min(initial=0)):
        return column.absent
    empty: Mask = np.isnan(cells)
    return empty if column.absent is None else empty | column.absent
