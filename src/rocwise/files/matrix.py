"""Thousands of columns of plain numbers at once, which is much faster than one at a time."""

from collections import Counter

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns import Column
from rocwise.columns.codes import SMALL_NEGATIVE, doubtful_codes, looks_like_code
from rocwise.columns.column import LARGEST_EXACT, Mask
from rocwise.columns.marks import NEVER_THOUSANDS, parsed
from rocwise.columns.spelling import MISSING_WORDS, name_key
from rocwise.files.cells import blanked
from rocwise.files.contents import Contents
from rocwise.files.options import Options

Matrix = NDArray[np.float64]

_MANY = 200  # among so many columns, some true outlier will happen to be 99


def plain_numbers(contents: Contents, options: Options) -> tuple[list[str], Matrix]:
    """The names of the columns that hold only numbers, and a row of the matrix for each."""
    header, n_rows = contents.header, len(contents.rows)
    special = {*contents.value_labels, *contents.shown_as_percent, *contents.unreadable}
    numbers, texts = [], []
    for position in contents.kept:
        if position not in special and len(header.index[name_key(header.names[position])]) == 1:
            kind = contents.series[position].dtype
            if kind == pl.String and options.decimal != ",":
                texts.append(position)
            elif kind == pl.Float64 or kind.is_integer():
                numbers.append(position)
    matrix = np.empty((len(numbers) + len(texts), n_rows))
    plain = np.ones(len(matrix), np.bool_)
    if numbers:
        parts = (contents.series[position] for position in numbers)
        cells = pl.concat(x if x.dtype.is_float() else x.cast(pl.Float64) for x in parts)
        matrix[: len(numbers)] = blanked(cells, options.missing).to_numpy().reshape(-1, n_rows)
    if texts:
        cells = pl.concat([contents.series[position] for position in texts], rechunk=True)
        cells = blanked(cells, options.missing)
        values = parsed(cells)
        matrix[len(numbers) :] = values.to_numpy().reshape(-1, n_rows)
        strict = header.delimiter == ";" or header.sheet is not None
        plain[len(numbers) :] = _are_plain(cells, values, n_rows, strict)
    lows, highs = np.fmin.reduce(matrix, axis=1), np.fmax.reduce(matrix, axis=1)
    plain &= np.maximum(-lows, highs) < LARGEST_EXACT
    if not options.as_is:
        codes = [end for end in np.unique([lows, highs]).tolist() if looks_like_code(end)]
        is_low = np.isin(lows, codes)
        small = np.flatnonzero(is_low & (lows < 0) & (lows > SMALL_NEGATIVE))
        is_low[small] = ~_run_below_zero(matrix[small])
        suspects = np.flatnonzero(plain & (is_low | np.isin(highs, codes)))
        plain[_with_codes(matrix, suspects.tolist())] = False
    positions = np.array([*numbers, *texts], np.intp)
    chosen = np.flatnonzero(plain)[np.argsort(positions[plain])]
    return [header.names[position] for position in positions[chosen]], matrix[chosen]


def _are_plain(cells: pl.Series, values: pl.Series, n_rows: int, strict: bool) -> Mask:
    """For each column: no words, and no 1.234 that might be a thousand."""

    def anywhere(found: pl.Series) -> Mask:
        return np.asarray(found.fill_null(False).to_numpy().reshape(-1, n_rows).any(axis=1))

    unread = (values.is_null() & cells.is_not_null()).arg_true()
    words = unread.filter(~cells.gather(unread).str.to_lowercase().is_in(list(MISSING_WORDS)))
    pointed = cells.str.contains(".", literal=True) & values.is_not_null()
    doubtful = anywhere(pointed)
    if not strict:
        doubtful &= anywhere(~pointed & values.is_not_null())
    if doubtful.any():
        doubtful &= ~anywhere(cells.str.contains(NEVER_THOUSANDS))
    doubtful[words.to_numpy() // n_rows] = True
    return ~doubtful


def _run_below_zero(matrix: Matrix) -> Mask:
    """Columns that are plainly signed, and so need not be examined one by one for a code of -2."""
    is_fraction = np.abs(matrix - np.round(matrix)) > 0
    has_next = (matrix == -1).any(axis=1) & (matrix == 0).any(axis=1) & ~is_fraction.any(axis=1)
    return np.asarray(has_next | (is_fraction & (matrix < 0)).any(axis=1))


def _with_codes(matrix: Matrix, suspects: list[int]) -> list[int]:
    """In a wide table, a code shows itself by recurring, in its own column or in others."""
    doubts = {i: doubtful_codes(Column(matrix[i]), matrix[i]) for i in suspects}
    found = {i: doubt for i, doubt in doubts.items() if doubt is not None}
    if len(matrix) < _MANY:
        return list(found)
    codes = {i: doubt.message.params["codes"][0] for i, doubt in found.items()}
    shared = Counter(codes.values())
    return [i for i in found if len(found[i].rows) > 2 or shared[codes[i]] > len(matrix) / 100]
