"""Tell the table's body from empty rows, a row of units, repeated headers and a footer."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.spelling import MISSING_WORDS, name_key, shortened
from rocwise.files.contents import WITNESSES, Contents, Header
from rocwise.files.headers import Row, filled, is_numeral
from rocwise.text import InputError, Message

_REMARK = re.compile(r"[*#※†]|.*[:：]")
_TYPO = re.compile(r"\d\w*[.,]\w+|\d+\s*\w\d*")  # a subject's 4O.7, unlike the unit 10^9/L
_WIDEST = 100  # the columns by which a row's look is judged
_TAIL = 50
_BATCH = 20_000
_MOST_LISTED = 10
_MOST_GROUPS = 8
_SMALLEST_GROUP = 5  # rows


def frame_of(rows: Iterable[Row], width: int) -> pl.DataFrame:
    """Rows of text as a frame, without ever holding them all as Python objects."""
    schema = {str(position): pl.String for position in range(width)}
    batches, rows = [pl.DataFrame(schema=schema)], iter(rows)
    while batch := list(islice(rows, max(1, min(_BATCH, 50 * _BATCH // width)))):
        columns = chain(zip_longest(*batch), [(None,) * len(batch)] * width)
        batches.append(pl.DataFrame(dict(zip(schema, columns, strict=False)), schema=schema))
    return pl.concat(batches)


def subjects(
    header: Header, head: Sequence[Row], body: pl.LazyFrame, kept: list[int], loaded: list[int]
) -> Contents:
    """`body` is all that is under the header, as text or floats in columns named "0", "1"..."""
    assert header.row is not None
    first, width = header.row + 1, min(_WIDEST, len(header.names))
    series, blank = _loaded(body, loaded, len(header.names))
    if blank.all():
        raise InputError("files.no_rows", file=header.file)
    sample = [row[:width] for row in head[header.row : header.row + _TAIL]]
    units = _units(header.names, sample)
    skipped = _repeated_headers(header.names, series) | _footer(series, blank, sample)

    numbers: Sequence[int] | NDArray[Any] = range(first, first + len(blank))
    if skipped or units or blank.any():
        rows = (~blank).scatter([*skipped, *units], False)
        series = dict(zip(series, pl.DataFrame(list(series.values())).filter(rows), strict=True))
        numbers = rows.arg_true().to_numpy() + np.int64(first)
    if not len(numbers):
        raise InputError("files.no_rows", file=header.file)
    notes = []
    if titles := sum(map(any, head[: header.row - 1])):
        notes.append(Message("files.title_rows", n=titles, row=header.row))
    for key, found in (("files.unit_rows", units), ("files.skipped_rows", skipped)):
        if found:
            cells = pointed_at({first + row: cell for row, cell in sorted(found.items())})
            notes.append(Message(key, n=len(found), cells=cells))
    return Contents(header, series, numbers, kept, notes=tuple(notes))


def pointed_at(cells: Mapping[int, str]) -> list[Message | str]:
    """As many rows, each with one of its cells, as a message has room for."""
    shown: list[Message | str] = [
        Message("columns.cell", row=row, value=shortened(cell))
        for row, cell in islice(cells.items(), _MOST_LISTED)
    ]
    return [*shown, "…"] if len(cells) > _MOST_LISTED else shown


def _loaded(
    body: pl.LazyFrame, loaded: list[int], width: int
) -> tuple[dict[int, pl.Series], pl.Series]:
    """The columns, and the empty rows. Every field is parsed, so that a long row is refused."""
    is_blank = pl.all_horizontal(pl.all().is_null())
    if width <= _WIDEST:
        *columns, blank = body.select(*map(str, loaded), blank=is_blank).collect().get_columns()
        return dict(zip(loaded, columns, strict=True)), blank
    # An expression for each of thousands of columns is slow to plan.
    frame = body.collect()
    columns = frame.get_columns()
    blank = pl.DataFrame(columns[:_WIDEST]).select(is_blank).to_series()
    for row in blank.arg_true():
        blank[row] = all(cell is None for cell in frame.row(row))
    return {position: columns[position] for position in loaded}, blank


def _units(names: Sequence[str], sample: Sequence[Row]) -> dict[int, str]:
    """Rows under the header with words over numbers, and no cell like another in its column."""
    units: dict[int, str] = {}
    for position, row in enumerate(sample[:3]):
        own, below = _shapes(row), sample[position + 1 :]
        if any(shape == "9" or not names[i] for i, shape in own):
            break
        over_numbers = [i for i, _ in own if _holds_numbers(below, i)]
        if any(_TYPO.fullmatch(row[i] or "") for i in over_numbers):
            break
        if over_numbers and not any(_is_like(row, other) for other in below):
            units[position] = str(row[over_numbers[0]])
        elif any(row):
            break
    return units


def _holds_numbers(rows: Sequence[Row], position: int) -> bool:
    cells = [cell for row in rows for cell in row[position : position + 1] if cell]
    return 2 * sum(map(is_numeral, cells)) > len(cells)


def _repeated_headers(names: Sequence[str], series: Mapping[int, pl.Series]) -> dict[int, str]:
    """As where several exports were pasted one under another."""
    named = [position for position in islice(series, _WIDEST) if names[position]]
    if len(named) < 2 or any(series[position].dtype != pl.String for position in named):
        return {}
    rows = (series[named[0]] == names[named[0]]).arg_true()
    for position in named[1:]:
        rows = rows.filter(series[position].gather(rows) == names[position])
    return dict.fromkeys(rows, names[named[0]])


def _footer(
    series: Mapping[int, pl.Series], blank: pl.Series, sample: Sequence[Row]
) -> dict[int, str]:
    """Last rows in which no cell looks like the others in its column."""
    end = len(blank) - int((~blank).reverse().arg_max() or 0)
    start, width = max(0, end - _TAIL), max(map(len, sample), default=0)
    columns = [
        series[i][start:end].cast(pl.String).to_list() if i in series else [None] * (end - start)
        for i in range(width)
    ]
    rows = dict(enumerate(zip(*columns, strict=True), start))
    if width < 2 or (filled(rows[end - 1]) > 1 and _is_like(rows[end - 1], rows.get(end - 2, ()))):
        return {}
    known = [*(row for i, row in enumerate(sample) if i not in rows), *rows.values()]
    shapes = Counter(shape for row in known if filled(row) > 1 for shape in _shapes(row))
    footer = {}
    for position, row in reversed(rows.items()):
        if not any(row):
            continue
        itself = 1 if filled(row) > 1 else 0
        if any(shapes[shape] > itself or shape[1] == "9" for shape in _shapes(row)):
            break
        after_gap = blank[max(0, position - 5) : position].any()
        if not (filled(row) == 1 or after_gap or _REMARK.match(_lead(row))):
            break
        footer[position] = _lead(row)
    return footer


def _is_like(row: Row, other: Row) -> bool:
    return not set(_shapes(row)).isdisjoint(_shapes(other))


def _lead(row: Row) -> str:
    return next(cell for cell in row if cell)


def _shapes(row: Row) -> list[tuple[int, str]]:
    """Cells with their digits blurred, so that P007 looks like P012."""
    return [
        (
            i,
            "9"
            if is_numeral(cell) or name_key(cell) in MISSING_WORDS
            else re.sub(r"\d+", "9", name_key(cell)),
        )
        for i, cell in enumerate(row)
        if cell
    ]


def with_groups_filled(contents: Contents) -> Contents:
    """A group's name may stand only beside its first row, as merged cells are exported.

    Remarks look the same, so only the columns to be used are filled, or else the first two.
    """
    for position in contents.kept[: WITNESSES if contents.wanted else 2]:
        if _heads_groups(cells := contents.series[position]):
            note = Message("files.groups_filled", column=contents.header.names[position])
            series = {**contents.series, position: cells.forward_fill()}
            contents = replace(contents, series=series, notes=(*contents.notes, note))
    return contents


def _heads_groups(cells: pl.Series) -> bool:
    """A few different labels, each above a stretch of empty cells, from the first row on."""
    if cells.dtype != pl.String or not 2 <= cells.count() <= _MOST_GROUPS or cells[0] is None:
        return False
    labels, starts = cells.drop_nulls(), cells.is_not_null().arg_true().to_numpy()
    are_labels = labels.str.contains(r"\p{L}|^[012+-]$").all() and labels.is_unique().all()
    return bool(are_labels and np.diff(starts, append=len(cells)).min() >= _SMALLEST_GROUP)
