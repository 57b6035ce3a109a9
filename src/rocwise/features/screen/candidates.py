"""The columns of a table that are worth screening, as one matrix."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.columns import Column, ColumnSource, Doubt, DoubtError
from rocwise.columns.names import names_counts, names_identifiers, names_rows
from rocwise.columns.several import as_matrix, is_frame, take_each
from rocwise.columns.taking import convert, frame_columns
from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats
from rocwise.text import InputError, Message

_GENE = re.compile(r"ID[A-Z0-9]+")  # as IDH1 and IDO1 are
_FEW_ROWS = 10
_MOST_ROW_NUMBERS = 3  # more such columns are ranks


@record
class Candidates:
    """Markers, with a row of `values` for each."""

    names: list[str]
    values: Floats
    left_out: Mapping[str, str] = field(default_factory=dict)  # each name, with the reason's code
    notes: Mapping[str, Sequence[Message]] = field(default_factory=dict)

    def without(self, reasons: Mapping[str, str]) -> "Candidates":
        """Leave more columns out."""
        if not reasons:
            return self
        kept = [place for place, name in enumerate(self.names) if name not in reasons]
        names = [self.names[place] for place in kept]
        return Candidates(names, self.values[kept], {**self.left_out, **reasons}, self.notes)


def candidates(source: Any, data: Any, truth: Column, used: Collection[str]) -> Candidates:
    """Read the markers. Of a whole table, take only the measurements that have no other use."""
    if isinstance(source, ColumnSource):
        plain, values = source.plain_numbers()
        found = _read(source.columns, source.column, plain, values, truth, used)
    elif isinstance(source, Mapping) or is_frame(source):
        found = _of_frame(source, data, truth, used)
    elif (matrix := as_matrix(source, "score")) is not None and _is_plain(matrix):
        columns.aligned(truth, convert(matrix[:, 0], "score"))
        names = [f"score[:, {k}]" for k in range(matrix.shape[1])]
        return Candidates(names, np.ascontiguousarray(matrix.T, float))
    else:
        return _as_listed(take_each(source, data, "score"), truth, used)
    return found.without(_not_measurements(found))


def _is_plain(matrix: Any) -> bool:
    return type(matrix) is np.ndarray and matrix.dtype.kind in "biuf"


def _as_listed(listed: Sequence[Column], truth: Column, used: Collection[str]) -> Candidates:
    """Columns that the caller named are all screened, so one that is not numeric is refused."""
    scores = {}
    for column in listed:
        columns.aligned(truth, column)
        if column.title not in used:
            scores[column.title] = columns.scores(column)
    values = np.array([each.values for each in scores.values()], float).reshape(-1, len(truth))
    return Candidates(list(scores), values, {}, {name: x.notes for name, x in scores.items()})


def _of_frame(frame: Any, data: Any, truth: Column, used: Collection[str]) -> Candidates:
    keys, get = (list(frame), frame.get) if isinstance(frame, Mapping) else frame_columns(frame)
    by_name = {str(key).strip(): key for key in keys}
    if len(by_name) < len(keys):
        ((name, _),) = Counter(str(key).strip() for key in keys).most_common(1)
        raise InputError("errors.repeated_name", name=name)
    plain, values = [], np.empty((0, len(truth)))
    if hasattr(frame, "select_dtypes"):  # pandas is slow to hand over one column at a time
        numbers = frame.loc[:, [dtype in (float, int, "float32") for dtype in frame.dtypes]]
        columns.aligned(truth, Column(np.empty(len(frame)), "score", index=frame.index))
        plain, values = [str(key).strip() for key in numbers], numbers.to_numpy(float).T

    def column(name: str) -> Column:
        return columns.take(get(by_name[name]), data, name)

    return _read(list(by_name), column, plain, values, truth, used)


def _read(
    names: Sequence[str],
    column: Callable[[str], Column],
    plain: Sequence[str],
    matrix: Floats,
    truth: Column,
    used: Collection[str],
) -> Candidates:
    """Add to the plain numbers whatever else reads as scores, such as "<0.1", in its own place."""
    columns.aligned(truth, Column(np.empty(matrix.shape[1]), "score"))
    rows, left_out, notes = dict(zip(plain, matrix, strict=True)), {}, {}
    doubts: list[Doubt] = []
    for name in (name for name in names if name not in rows and name not in used):
        try:
            scores = _scores(name, column, truth)
        except DoubtError as error:
            doubts += [doubt for doubt in error.doubts if doubt not in doubts]
            continue
        if scores is None:
            left_out[name] = "identifiers" if names_identifiers(name) else "not_numbers"
        else:
            rows[name], notes[name] = scores.values, scores.notes
    if doubts:
        raise DoubtError(doubts)
    kept = [name for name in names if name in rows and name not in used]
    values = np.array([rows[name] for name in kept], float).reshape(-1, len(truth))
    return Candidates(kept, values, left_out, notes)


def _scores(name: str, column: Callable[[str], Column], truth: Column) -> columns.Scores | None:
    """None for words or dates. A slip in a column of numbers is refused, as it is anywhere."""
    try:
        cells = column(name)
    except InputError as error:
        if error.code in ("unusable_type", "unreadable"):
            return None
        raise
    columns.aligned(truth, cells)
    try:
        return columns.scores(cells)
    except InputError:
        if _mostly_numbers(cells) and not _named_as_ids(name):
            raise
        return None


def _mostly_numbers(column: Column) -> bool:
    if isinstance(column.cells, np.ndarray):
        return True
    return bool(
        column.cells.str.contains(r"^\s*[<>≤≥]?\s*-?[\d.,]+%?\s*$").sum() > column.cells.count() / 2
    )


def _named_as_ids(name: str) -> bool:
    return names_rows(name) or (names_identifiers(name) and not _GENE.fullmatch(name))


def _not_measurements(found: Candidates) -> dict[str, str]:
    """Find the whole numbers that are IDs, row numbers or frequencies."""
    values, reasons = found.values, {}
    whole = np.flatnonzero(_are_whole(values[:, :_FEW_ROWS]))
    whole = whole[_are_whole(values[whole])]
    for name in (found.names[place] for place in whole):
        if _named_as_ids(name):
            reasons[name] = "identifiers"
        elif names_counts(name):
            reasons[name] = "counts"
    n_rows = values.shape[1]
    with np.errstate(invalid="ignore"):  # infinite values
        spanning = whole[np.ptp(values[whole], axis=1) == n_rows - 1]
    numbering = [found.names[place] for place in spanning if len(set(values[place])) == n_rows]
    if n_rows > _FEW_ROWS and len(numbering) <= _MOST_ROW_NUMBERS:
        reasons |= dict.fromkeys(numbering, "identifiers")
    return reasons


def _are_whole(values: Floats) -> Bools:
    return np.asarray(~(np.floor(values) < values).any(axis=1))
