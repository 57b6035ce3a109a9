"""Tell the rows of subjects from empty rows, summary rows and a footer. Skips are noted."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.spelling import MISSING_WORDS, fold, shortened
from rocwise.files.contents import Contents, Header
from rocwise.files.headers import Row, filled, is_numeral, lead
from rocwise.files.summaries import CERTAIN, LIKELY, PERCENTILE, POSSIBLE, REMARK, whole
from rocwise.files.unnumbered import unnumbered
from rocwise.text import InputError, Message

_VALUE = re.compile(r"\W*(?!10[\^*E³⁴-⁹]|\d[/=:＝：])\d")  # "7.2 H", but not "10^9/L" or "1=yes"
_DECIMAL = re.compile(r"-?\d*[.,]\d+")

_SAMPLE = 500
_TAIL = 50
_BATCH = 20_000
_BY_HAND = 10_000  # rows; a longer table is spared a second look


def frame_of(rows: Iterable[Row], width: int) -> pl.DataFrame:
    """Rows of text as a frame, without ever holding them all as Python objects."""
    schema = {str(position): pl.String for position in range(width)}
    batches, rows = [pl.DataFrame(schema=schema)], iter(rows)
    while batch := list(islice(rows, max(1, min(_BATCH, 50 * _BATCH // width)))):
        columns = chain(zip_longest(*batch), [(None,) * len(batch)] * width)
        batches.append(pl.DataFrame(dict(zip(schema, columns, strict=False)), schema=schema))
    return pl.concat(batches)


def subjects(header: Header, head: Sequence[Row], body: pl.LazyFrame, keep: list[int]) -> Contents:
    """`body` is all that is under the header, as text or floats in columns named "0", "1"..."""
    assert header.row is not None
    first = header.row + 1
    text = body.cast(pl.String)
    sample = [row for row in text.head(_SAMPLE).collect().rows() if any(row)]
    identifiers = _identifiers(sample)
    leading = pl.coalesce(pl.col(pl.String), pl.lit(None, pl.String))
    # A summary word in a column of decimals is refused when that column is used.
    naming = [
        i for i in identifiers if i and not any(_DECIMAL.fullmatch(row[i] or "") for row in sample)
    ]
    watched = [leading, *(pl.col(str(i)).cast(pl.String) for i in {*naming[:2], *naming[-1:]})]
    frame = body.select(
        *map(str, keep),
        blank=pl.all_horizontal(pl.all().is_null()),
        sparse=pl.any_horizontal(pl.all().is_null()),
        suspect=pl.any_horizontal(map(_has_summary_word, watched)).fill_null(False),
    ).collect()

    skipped: dict[int, str] = {}
    if frame["suspect"].any() or _may_have_footer(frame):
        end = int((~frame["blank"]).arg_true()[-1]) + 1
        odd = frame["suspect"].arg_true().append(_tail(end)).unique()
        numbered = text.with_row_index("row").filter(pl.col("row").is_in(odd.implode()))
        rows = {row[0]: row[1:] for row in numbered.collect().iter_rows()}
        skipped = _not_subjects(rows, end, sample, identifiers)
    doubtful: dict[int, str] = {}
    if len(frame) <= _BY_HAND:
        summaries, doubtful = unnumbered(header.names, text, skipped)
        skipped = summaries | skipped
    units = _units(header.names, head[header.row :])

    numbers: Sequence[int] | NDArray[Any] = range(first, first + len(frame))
    if skipped or units or frame["blank"].any():
        kept = (~frame["blank"]).scatter([*skipped, *units], False)
        frame, numbers = frame.filter(kept), kept.arg_true().to_numpy() + np.int64(first)
    if frame.is_empty():
        raise InputError("files.no_rows", file=header.file)
    odd_rows = {"units_row": units, "skipped_rows": skipped, "unnumbered_rows": doubtful}
    notes = tuple(_notes(header.row, head, odd_rows))
    return Contents(header, {i: frame[str(i)] for i in keep}, numbers, notes)


def _has_summary_word(cell: pl.Expr) -> pl.Expr:
    wordy = (cell >= "A") | cell.str.starts_with(" ")  # spares the pattern every number
    return pl.when(wordy).then(cell).str.contains(whole(CERTAIN, LIKELY, POSSIBLE))


def _tail(end: int) -> pl.Series:
    return pl.int_range(max(0, end - _TAIL), end, dtype=pl.UInt32, eager=True)


def _may_have_footer(frame: pl.DataFrame) -> bool:
    return bool(frame["sparse"].tail(_TAIL).any()) and not frame["blank"].all()


def _identifiers(sample: Sequence[Row]) -> list[int]:
    """Columns in which most rows have a value of their own."""
    return [
        position
        for position, cells in enumerate(zip(*sample, strict=True))
        if 3 * len(set(cells) - {None}) > len(cells)
        and max(Counter(cells).values()) <= max(1, len(cells) // 4)
    ]


def _not_subjects(
    rows: Mapping[int, Row], end: int, sample: Sequence[Row], identifiers: list[int]
) -> dict[int, str]:
    """Among the last rows and those with a summary word, the ones to skip and their first cell."""
    known = {*sample, *rows.values()}
    shapes = Counter(x for row in known if filled(row) > 1 for x in _shapes(row))
    words = Counter(cell for row in rows.values() for cell in row)

    numbered = {i: _share(sample, i, is_numeral) > 0.7 for i in identifiers}
    # Among names and initials, "SD" and "Max" are people.
    named = {
        i: _share(sample, i, lambda cell: not re.search(r"\d", cell)) > 0.7 for i in identifiers
    }

    def summary_word(row: Row, trailing: bool) -> str | None:
        start = next((i for i, cell in enumerate(row) if cell), None)
        for i, cell in enumerate(row):
            if cell is None or not (i == start or i in identifiers):
                continue
            alone = trailing and words[cell] == 1
            if (
                re.match(whole(CERTAIN), cell)
                or (re.match(whole(LIKELY), cell) and (alone or i in identifiers))
                or (re.match(whole(POSSIBLE), cell) and alone and not named.get(i, True))
                or (re.match(PERCENTILE, cell) and alone and numbered.get(i, False))
            ):
                return cell
        return None

    def is_remark(position: int) -> bool:
        row = rows[position]
        if any(shapes[x] > (filled(row) > 1) or x[1] == "9" for x in _shapes(row)):
            return False  # a cell looks like the others in its column
        after_gap = any(not any(rows.get(position - up, "?")) for up in range(1, 6))
        return filled(row) == 1 or after_gap or REMARK.match(lead(row)) is not None

    skipped = {}
    for position in reversed(range(max(0, end - _TAIL), end)):
        row = rows[position]
        if word := summary_word(row, trailing=True):
            skipped[position] = word
        elif any(row) and len(row) > 1 and is_remark(position):
            skipped[position] = lead(row)
        elif any(row):
            break
    inside = {position: summary_word(row, trailing=False) for position, row in rows.items()}
    return {position: word for position, word in inside.items() if word} | skipped


def _units(names: Sequence[str], rows: Sequence[Row]) -> dict[int, str]:
    """The first row, if it has words over numbers and no cell like those under it."""
    if len(rows) < 3:
        return {}
    # A cell under no name makes it a row of names, as "pre" and "post" under one "CRP".
    if any(cell and not name for name, cell in zip_longest(names, rows[0])):
        return {}
    own = _shapes(rows[0])
    if any(shape == "9" or _VALUE.match(str(rows[0][i])) for i, shape in own):
        return {}
    below = Counter(x for row in rows[1:_TAIL] for x in _shapes(row))
    over_numbers = [i for i, _ in own if 2 * below[i, "9"] > len(rows[1:_TAIL])]
    if not over_numbers or any(below[x] for x in own):
        return {}
    return {0: str(rows[0][over_numbers[-1]])}


def _share(sample: Sequence[Row], position: int, holds: Callable[[str], bool]) -> float:
    return sum(holds(row[position] or "") for row in sample) / len(sample)


def _shapes(row: Row) -> list[tuple[int, str]]:
    """Cells with their digits blurred, so that P007 looks like P012."""
    return [
        (
            i,
            "9"
            if is_numeral(cell) or fold(cell) in MISSING_WORDS
            else re.sub(r"\d+", "9", fold(cell)),
        )
        for i, cell in enumerate(row)
        if cell
    ]


def _notes(
    header_row: int, head: Sequence[Row], odd_rows: Mapping[str, Mapping[int, str]]
) -> Iterator[Message]:
    if titles := sum(map(any, head[: header_row - 1])):
        yield Message("files.title_rows", n=titles, row=header_row)
    for code, rows in odd_rows.items():
        cells: list[Any] = [
            Message("columns.cell", row=header_row + 1 + position, value=shortened(cell))
            for position, cell in sorted(rows.items())[:10]
        ]
        if cells:
            yield Message(f"files.{code}", n=len(rows), cells=cells + ["…"] * (len(rows) > 10))
