"""An argument that may hold several columns: a matrix, a data frame, a dict or a list of names."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Column, ColumnSource
from rocwise.columns.taking import convert, frame_columns, take
from rocwise.text import InputError


def take_each(references: Any, data: Any, role: str) -> list[Column]:
    """Take every column of an argument. A single column gives a list of one.

    Parameters
    ----------
    references : matrix, data frame, dict, list of str, column or str
        A matrix has a row for each subject, and its columns have no names.
    data : table, data frame, dict or None
        Where names are looked up.
    role : str
        The argument that this was given as, for messages.

    Returns
    -------
    list of Column

    Examples
    --------
    >>> take_each([[0.9, 0.1], [0.2, 0.8], [0.4, 0.6]], None, "score")
    [<Column 'score[:, 0]': 3 rows>, <Column 'score[:, 1]': 3 rows>]
    """
    if isinstance(references, ColumnSource):
        return [references.column(name) for name in references.columns]
    if isinstance(references, Mapping):
        return [replace(take(x, data, str(name)), name=str(name)) for name, x in references.items()]
    if is_frame(references):
        return _of_frame(references, role)
    is_list = isinstance(references, list | tuple) and len(references) > 0
    if is_list and data is not None and all(isinstance(each, str) for each in references):
        return [take(name, data, role) for name in references]
    if (matrix := as_matrix(references, role)) is not None:
        return [convert(cells, f"{role}[:, {k}]") for k, cells in enumerate(matrix.T)]
    return [take(references, data, role)]


def is_frame(value: Any) -> bool:
    """Tell a pandas, polars or Arrow table."""
    return hasattr(value, "columns") and hasattr(value, "__getitem__")


def as_matrix(values: Any, role: str) -> NDArray[Any] | None:
    """Give an array, a sparse matrix or a list of rows as a matrix. None for anything else."""
    is_list = isinstance(values, list | tuple)
    if len(np.shape(values[:1]) if is_list else getattr(values, "shape", ())) < 2:
        return None
    try:
        matrix = values.toarray() if hasattr(values, "toarray") else np.asanyarray(values)
    except ValueError:
        raise InputError("columns.not_a_column", role=role, type=type(values).__name__) from None
    if matrix.ndim > 2 or not matrix.size:
        raise InputError("columns.not_flat", role=role, shape=" × ".join(map(str, matrix.shape)))
    return np.asarray(matrix) if isinstance(matrix, np.matrix) else matrix


def _of_frame(frame: Any, role: str) -> list[Column]:
    """The names that pandas and polars give to a bare matrix's columns say nothing of them."""
    keys, get = frame_columns(frame)
    if not keys:
        raise InputError("errors.needs_names", option=role)
    if all(key in (k, f"column_{k}") for k, key in enumerate(keys)):
        return [replace(convert(get(x), f"{role}[:, {k}]"), name=None) for k, x in enumerate(keys)]
    return [replace(convert(get(key), str(key)), name=str(key).strip()) for key in keys]
