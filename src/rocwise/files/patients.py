"""Find the column that shows several rows to be one patient's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import polars as pl

from rocwise.columns.names import (
    names_centres,
    names_identifiers,
    names_patients,
    names_rows,
    names_sex,
)
from rocwise.files.blanks import PRESENT, evaluated
from rocwise.files.contents import WITNESSES, Contents
from rocwise.files.evidence import DATE
from rocwise.text import Message

_SAMPLE = 20_000
_MANY = 10


@dataclass(frozen=True)
class Repeats:
    """A column of IDs that repeat."""

    position: int
    certain: bool  # that they are patients' IDs


def find_repeats(contents: Contents) -> Repeats | None:
    """By name if that is plain. Otherwise by structure: a patient's rows agree in other columns."""
    names = contents.header.names
    if (position := patient_column(contents)) is not None:
        if _repeats(contents.series[position]):
            return _by_name(contents, position)
        if names_patients(names[position]):
            return None
    named = [position for position in islice(contents.series, WITNESSES) if names[position]]
    for place, position in enumerate(named):
        if contents.wanted and position in contents.kept:
            continue
        certain = _by_structure(contents, position, is_first=place == 0)
        if certain is not None:
            # Beside another ID, codes further to the right may well be those of batches.
            has_rival = place > 1 and patient_column(contents) is not None
            return Repeats(position, certain and not has_rival)
    return None


def patient_column(contents: Contents) -> int | None:
    """The first column named as patients' IDs, or else as bare IDs. People's names come last."""
    found = [*_named(contents, names_patients), *_named(contents, names_rows)]
    if len(found) > 1:
        found.sort(key=lambda i: not _have_digits(_sample(contents.series[i])))
    return next(iter(found), None)


def filled_down(contents: Contents) -> Contents:
    """An ID that is written in a patient's first row only, as merged cells are exported."""
    with_gaps = [i for i in contents.header.identifiers if contents.series[i].has_nulls()]
    if not with_gaps or (position := patient_column(contents)) not in with_gaps:
        return contents
    ids = contents.series[position]
    heads = int((ids.is_not_null() & ids.is_null().shift(-1)).sum())
    if heads < max(5, ids.count() / 3) or ids[0] is None or _repeats(ids):
        return contents
    filled = replace(contents, series={**contents.series, position: ids.forward_fill()})
    if not _others_agree(filled, position):
        return contents
    note = Message("files.filled_down", column=contents.header.names[position])
    return replace(filled, notes=(*filled.notes, note))


def _named(contents: Contents, fits: Callable[[str], bool]) -> Iterator[int]:
    """Columns with such a name whose cells could be IDs, unlike "inpatient" or 12.5."""
    for position in contents.header.identifiers:
        if position in contents.series and fits(contents.header.names[position]):
            ids = _sample(contents.series[position]).drop_nulls().unique()
            are_measured = ids.str.contains(r"^-?[0-9]*[.,][0-9]+$").sum() > len(ids) / 2
            if len(ids) >= (3 if _have_digits(ids) else _MANY) and not are_measured:
                yield position


def _have_digits(ids: pl.Series) -> bool:
    return bool(ids.str.contains(r"\d").sum() > ids.count() / 2)


def _sample(cells: pl.Series) -> pl.Series:
    """The first cells as text, in which 7.0 is 7."""
    if not (cells.dtype.is_numeric() or cells.dtype in (pl.String, pl.Categorical, pl.Enum)):
        return pl.Series(dtype=pl.String)
    return evaluated(cells.head(_SAMPLE), PRESENT.str.strip_suffix(".0"))


def _repeats(cells: pl.Series) -> bool:
    start = _sample(cells).drop_nulls()
    if start.n_unique() < len(start) or len(cells) <= _SAMPLE:
        return start.n_unique() < len(start)
    # Sorting hashes is several times faster than counting distinct strings.
    hashes = np.sort(cells.drop_nulls().hash().to_numpy())
    return bool((hashes[1:] == hashes[:-1]).any())


def _keep_together(ids: pl.Series) -> bool:
    return len(ids.rle()) < 1.1 * ids.n_unique()


def _by_name(contents: Contents, position: int) -> Repeats | None:
    """Of a column that is named as IDs, and whose values repeat."""
    names, cells = contents.header.names, contents.series[position]
    ids, is_plain = _sample(cells).drop_nulls(), names_patients(names[position])
    mostly_once = ids.n_unique() > 0.8 * len(ids)
    if not _have_digits(ids):
        if mostly_once and not _others_agree(contents, position):
            return None  # namesakes
    elif cells.dtype == pl.String and not _repeats(cells.filter(cells.str.contains(r"\d"))):
        return None  # only a word such as "unknown" repeats
    if mostly_once or _keep_together(ids):
        return Repeats(position, True)
    # Each group or centre is often numbered from 1, and then a number has two sexes or centres.
    for other, traits in islice(contents.series.items(), 2 * WITNESSES):
        if names_sex(names[other]) or names_centres(names[other]):
            same = _agreement(cells, traits)
            if (~same).sum() > max(2, len(same) / 5):
                return Repeats(position, False) if is_plain else None
    return Repeats(position, is_plain or _others_agree(contents, position))


def _by_structure(contents: Contents, position: int, is_first: bool) -> bool | None:
    """Whether a column of any name is certainly patients' IDs, or only perhaps. None if not."""
    if not is_first and contents.series[position].dtype.is_float():
        return None
    ids = _sample(contents.series[position]).drop_nulls()
    distinct = ids.unique(maintain_order=True)
    size = len(distinct)
    # Unlike wards or batches, there are more patients than rows for each.
    if size < max(_MANY, math.sqrt(len(ids))) or size > 0.95 * len(ids) or DATE.match(ids[0]):
        return None
    numbers = distinct.str.extract(r"([0-9]{1,18})$").cast(pl.Int64).drop_nulls().to_numpy()
    count_up = len(numbers) > 0.9 * size and np.ptp(numbers) < 1.5 * size
    are_codes = distinct.str.contains(r"^(?:\p{L}[^.,]*\d|0\d+)$").sum() > 0.9 * size
    is_named = names_identifiers(contents.header.names[position])
    if are_codes or is_named:
        if _others_agree(contents, position):
            return True if is_first or count_up else None
        return False if is_first and count_up and _keep_together(ids) else None
    if is_first and distinct.str.contains(r"^[0-9]+$").all():
        from_one = bool(count_up and numbers.min() <= 1)
        if (from_one or numbers.min() > 9999) and _others_agree(contents, position):
            return _keep_together(ids)
    return None


def _others_agree(contents: Contents, position: int) -> bool:
    ids, others = contents.series[position], islice(contents.series.items(), 2 * WITNESSES)
    return any(goes_with(ids, cells) for other, cells in others if other != position)


def goes_with(ids: pl.Series, column: pl.Series) -> bool:
    """Whether this column is the same in an ID's rows, far more often than chance allows."""
    same = _agreement(ids, column)
    if same.is_empty() or same.sum() < 0.97 * len(same):
        return False
    cells = _sample(column).drop_nulls()
    by_chance = float(np.square(cells.unique_counts().to_numpy() / len(cells)).sum())
    return by_chance < 0.9 and by_chance ** len(same) < 1e-3


def _agreement(ids: pl.Series, column: pl.Series) -> pl.Series:
    """For each further row of an ID, whether its cell is that of the row before."""
    ids, cells = _sample(ids), _sample(column)
    if not cells.count():
        return pl.Series(dtype=pl.Boolean)
    order = ids.arg_sort()
    ids, cells = ids.gather(order), cells.gather(order)
    return (cells == cells.shift()).filter(ids == ids.shift()).drop_nulls()
