"""A column as the number of subjects that each row stands for."""

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import LARGEST_EXACT, Column
from rocwise.text import InputError


def counts(column: Column) -> NDArray[np.int64]:
    """Read a column as frequencies.

    Parameters
    ----------
    column : Column
        Whole numbers, zero or more.

    Returns
    -------
    ndarray of int
        -1 where a frequency is missing.

    Examples
    --------
    >>> from rocwise.columns import take
    >>> counts(take(["3", "NA"], None, "counts")).tolist()
    [3, -1]
    """
    values = _numbers(column, "columns.not_a_count")
    missing = np.isnan(values) if column.absent is None else np.isnan(values) | column.absent
    sound = missing | ((values >= 0) & (values < LARGEST_EXACT) & (values == np.floor(values)))
    if not sound.all():
        raise column.refusal("columns.not_a_count", int(sound.argmin()))
    return np.where(missing, -1, values).astype(np.int64)


def weights(column: Column) -> NDArray[np.float64]:
    """Read a column as sampling weights.

    Parameters
    ----------
    column : Column
        Finite numbers, zero or more.

    Returns
    -------
    ndarray of float
        NaN where a weight is missing.

    Examples
    --------
    >>> from rocwise.columns import take
    >>> weights(take(["2.5", "NA"], None, "weights")).tolist()
    [2.5, nan]
    """
    values = _numbers(column, "weights.not_a_weight")
    if column.absent is not None:
        values = np.where(column.absent, np.nan, values)
    if (unsound := (values < 0) | np.isinf(values)).any():
        raise column.refusal("weights.not_a_weight", int(unsound.argmax()))
    return values


def _numbers(column: Column, refusal: str) -> NDArray[np.float64]:
    if isinstance(column.cells, np.ndarray):
        return column.cells.astype(np.float64, copy=False)
    from rocwise.columns.numerals import read_numerals

    try:
        numerals = read_numerals(column, column.cells)
    except InputError as error:
        if error.code == "not_a_number":  # whose advice is about scores
            raise InputError(refusal, **error.message.params) from None
        raise
    ratios = column.cells.str.contains("[%％:/][0-9]*$").arg_true().to_numpy()
    if len(inexact := np.concatenate([numerals.below, numerals.above, ratios])):
        raise column.refusal(refusal, int(inexact.min()))
    return numerals.values
