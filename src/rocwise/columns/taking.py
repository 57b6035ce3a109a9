"""Find the column that an argument refers to, in whatever container it comes."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import LARGEST_EXACT, Column, ColumnSource
from rocwise.columns.spelling import find_name, nearest_names, spell
from rocwise.text import InputError

if TYPE_CHECKING:
    import polars as pl

_NUMBERS = (int, float, np.integer, np.floating, np.bool_)
_BLANKS = {"NoneType", "NAType", "NaTType", "MaskedConstant"}  # by name, to import nothing


def take(reference: Any, data: Any, role: str) -> Column:
    """The column named `reference` in `data`, or `reference` itself as a column.

    Parameters
    ----------
    reference : str or column
        A name, or a list, an array, or a pandas, polars or Arrow column.
    data : table, data frame, dict or None
        Where a name is looked up.
    role : str
        The argument that this was given as, for messages.

    Returns
    -------
    Column

    Examples
    --------
    >>> take("Marker", {"marker": [1.5, 2.5]}, "score")
    <Column 'marker': 2 rows>
    """
    if not isinstance(reference, str):
        return convert(reference, role)
    if data is None:
        raise InputError("columns.name_without_data", role=role, name=reference)
    if isinstance(data, ColumnSource):
        return replace(data.column(reference), role=role)
    keys, get = (list(data), data.__getitem__) if isinstance(data, Mapping) else frame_columns(data)
    names = [str(key) for key in keys]
    position = find_name(reference, names)
    if position is None:
        raise InputError(
            "columns.unknown_name", name=reference, nearest=nearest_names(reference, names)
        )
    name = names[position].strip()
    return replace(convert(get(keys[position]), name), name=name, role=role)


def frame_columns(data: Any) -> tuple[list[Any], Any]:
    """A data frame's column keys, and a function that gets the column of a key."""
    if _is(data, "pandas", "DataFrame"):  # narwhals refuses a repeated name, even if unused
        return list(data.columns), data.__getitem__
    if isinstance(data, np.ndarray) and data.dtype.names:
        return list(data.dtype.names), data.__getitem__
    import narwhals

    frame = narwhals.from_native(data, pass_through=True)
    if not isinstance(frame, narwhals.DataFrame):
        raise InputError("columns.not_a_table", type=type(data).__name__)
    return frame.columns, lambda name: frame.get_column(name).to_native()


def _is(value: Any, module: str, *types: str) -> bool:
    """`isinstance` that imports nothing: an object's own library is already loaded."""
    library = sys.modules.get(module)
    return any(isinstance(value, getattr(library, name, ())) for name in types)


def convert(values: Any, role: str) -> Column:
    """A list, an array or any library's series as a column."""
    if isinstance(values, np.ndarray):
        return _from_numpy(values, role)
    if isinstance(values, Column):
        return replace(values, role=role)
    if isinstance(values, range):
        return Column(np.arange(values.start, values.stop, values.step), role=role)
    if isinstance(values, Sequence) and not isinstance(values, str | bytes):
        return _from_objects(values, role)
    if _is(values, "pandas", "Series", "Index", "Categorical"):
        return _from_pandas(values, role)
    if _is(values, "polars", "Series"):
        return from_polars(values, role)
    if _is(values, "pyarrow", "Array", "ChunkedArray"):
        return _from_arrow(values, role)
    if hasattr(values, "columns") and getattr(values, "shape", ())[1:] == (1,):
        (key,), get = frame_columns(values)
        return convert(get(key), role)
    if hasattr(values, "__array__"):
        return _from_numpy(np.asarray(values), role)
    raise InputError("columns.not_a_column", role=role, type=type(values).__name__)


def _from_numpy(array: NDArray[Any], role: str) -> Column:
    if array.ndim == 0:
        raise InputError("columns.not_a_column", role=role, type=array.dtype.name)
    if array.shape[1:] not in ((), (1,)):
        raise InputError("columns.not_flat", role=role, shape=" × ".join(map(str, array.shape)))
    if array.dtype.kind in "OSTU":
        return _from_objects(array.reshape(-1).tolist(), role)
    if array.dtype.kind not in "biuf":
        raise InputError("columns.unusable_type", column=role, type=array.dtype.name)
    cells = np.asarray(array).reshape(-1)
    if _is(array, "numpy.ma", "MaskedArray") and np.ma.is_masked(array):
        return Column(cells, role=role, absent=np.ma.getmaskarray(array).reshape(-1))
    return Column(cells, role=role)


def _from_objects(items: Sequence[Any], role: str) -> Column:
    kinds = set(map(type, items))
    blanks = {kind for kind in kinds if kind.__name__ in _BLANKS}
    if all(issubclass(kind, _NUMBERS) for kind in kinds - blanks):
        absent = np.array([type(item) in blanks for item in items]) if blanks else None
        cells = np.array([False if type(i) in blanks else i for i in items] if blanks else items)
        if cells.dtype.kind == "m":  # NumPy's durations pass for integers
            return _from_numpy(cells, role)
        if not _rounds_integers(cells, kinds):
            return Column(cells, role=role, absent=absent)
    if any(issubclass(kind, list | tuple | np.ndarray) for kind in kinds):
        if all(np.shape(item) == (1,) for item in items):
            return _from_objects([item[0] for item in items], role)
        raise InputError("columns.not_flat", role=role, shape=f"{len(items)} × {np.size(items[0])}")
    import polars as pl

    if kinds <= {str, type(None)}:
        return Column(pl.Series(items, dtype=pl.String), role=role)
    return _from_mixture(items, kinds - blanks, role)


def _rounds_integers(cells: NDArray[Any], kinds: set[type]) -> bool:
    if cells.dtype.kind == "f" and any(issubclass(kind, Integral) for kind in kinds):
        return bool((np.abs(cells[np.isfinite(cells)]) >= LARGEST_EXACT).any())
    return cells.dtype.kind == "O"


def _from_mixture(items: Sequence[Any], kinds: set[type], role: str) -> Column:
    from decimal import Decimal

    import polars as pl

    numbers = (*_NUMBERS, Decimal)
    for kind in kinds:
        if not issubclass(kind, (str, bytes, *numbers)):
            raise InputError("columns.unusable_type", column=role, type=kind.__name__)
    text = [
        spell(item.decode(errors="replace") if isinstance(item, bytes) else item)
        if type(item) in kinds
        else None
        for item in items
    ]
    stored = np.array([isinstance(item, numbers) for item in items])
    return Column(pl.Series(text, dtype=pl.String), role=role, stored_as_number=stored)


def _from_pandas(values: Any, role: str) -> Column:
    series = sys.modules["pandas"].Series(values, copy=False)
    name = None if series.name is None else str(series.name)
    dtype, title = series.dtype, name or role
    if isinstance(dtype, np.dtype):
        column = _from_numpy(series.to_numpy(), title)
    elif dtype.kind in "biuf" and hasattr(dtype, "numpy_dtype"):
        cells = series.to_numpy(dtype.numpy_dtype, na_value=dtype.numpy_dtype.type(0))
        column = Column(cells, absent=series.isna().to_numpy())
    elif dtype.name == "category":
        column = _from_categories(series, title)
    else:
        column = _from_objects(series.to_numpy(object, na_value=None).tolist(), title)
    index = series.index if _is(values, "pandas", "Series") else None
    return replace(column, name=name, role=role, index=index)


def _from_categories(series: Any, role: str) -> Column:
    categories = series.cat.categories
    if _is(categories, "pandas", "IntervalIndex"):  # as made by pandas.cut
        series = series.cat.rename_categories(str)
    column = _from_objects(series.astype(object).to_numpy(na_value=None).tolist(), role)
    levels = tuple(map(spell, categories))
    return replace(column, categories=levels, grades=levels if series.cat.ordered else ())


def _from_arrow(array: Any, role: str) -> Column:
    import polars as pl

    grades: tuple[str, ...] = ()
    if hasattr(array.type, "ordered"):
        whole = array.combine_chunks() if hasattr(array, "chunks") else array
        grades = tuple(map(spell, whole.dictionary.to_pylist())) if array.type.ordered else ()
        array = whole.dictionary_decode()
    return replace(from_polars(pl.Series(array), role), grades=grades)


def from_polars(series: "pl.Series", role: str) -> Column:
    """A polars Series as a column, without a copy where its type allows."""
    import polars as pl

    dtype, name = series.dtype, series.name or None
    if dtype in (pl.String, pl.Categorical, pl.Enum, pl.Null):
        grades = tuple(dtype.categories) if isinstance(dtype, pl.Enum) else ()
        return Column(series.cast(pl.String), name, role, grades=grades)
    if dtype in (pl.Decimal, pl.Int128, pl.UInt128):  # wider than any NumPy type
        return Column(series.cast(pl.String), name, role, decimal=".")
    if dtype == pl.Object:
        return replace(_from_objects(series.to_list(), name or role), name=name, role=role)
    if not (dtype.is_numeric() or dtype == pl.Boolean):
        raise InputError("columns.unusable_type", column=name or role, type=str(dtype.base_type()))
    if dtype.is_float() or not series.has_nulls():
        return Column(series.to_numpy(), name, role)
    filled = series.fill_null(strategy="zero").to_numpy()
    return Column(filled, name, role, absent=series.is_null().to_numpy())
