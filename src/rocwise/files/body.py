"""Tell the rows of subjects from empty rows, summary rows and a footer. Skips are noted."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.spelling import MISSING_WORDS, fold, shortened
from rocwise.files.contents import Contents, Header
from rocwise.files.headers import Row, filled, is_numeral
from rocwise.files.summaries import CERTAIN, LIKELY, OF_A_GROUP, PERCENTILE, POSSIBLE, REMARK, whole
from rocwise.text import InputError, Message

_DECIMAL = re.compile(r"-?\d*[.,]\d+")

_SAMPLE = 500
_TAIL = 50
_BATCH = 20_000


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
    lead = pl.coalesce(pl.col(pl.String), pl.lit(None, pl.String))
    # A summary word in a column of decimals is refused when that column is used.
    naming = [
        i for i in identifiers if i and not any(_DECIMAL.fullmatch(row[i] or "") for row in sample)
    ]
    watched = [lead, *(pl.col(str(i)).cast(pl.String) for i in {*naming[:2], *naming[-1:]})]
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

    numbers: Sequence[int] | NDArray[Any] = range(first, first + len(frame))
    if skipped or frame["blank"].any():
        kept = (~frame["blank"]).scatter(list(skipped), False)
        frame, numbers = frame.filter(kept), kept.arg_true().to_numpy() + np.int64(first)
    if frame.is_empty():
        raise InputError("files.no_rows", file=header.file)
    notes = _notes(header.row, head, {first + row: cell for row, cell in sorted(skipped.items())})
    return Contents(header, {i: frame[str(i)] for i in keep}, numbers, notes)


def _has_summary_word(cell: pl.Expr) -> pl.Expr:
    wordy = (cell >= "A") | cell.str.starts_with(" ")  # spares the pattern every number
    return pl.when(wordy).then(cell).str.contains(whole(CERTAIN, LIKELY, POSSIBLE, OF_A_GROUP))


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

    def names_no_subject(cell: str, i: int, row: Row) -> bool:
        """Chan Wai Sum is a name, and S5_avg an ID."""
        if numbered.get(i) or not (named.get(i, True) or re.search(r"\d", cell)):
            return True
        is_certain = re.match(whole(f".*{CERTAIN}"), cell) is not None
        return is_certain and words[cell] == 1 and not all(row)

    def summary_word(row: Row, trailing: bool) -> str | None:
        lead = next((i for i, cell in enumerate(row) if cell), None)
        for i, cell in enumerate(row):
            if cell is None or not (i == lead or i in identifiers):
                continue
            alone = trailing and words[cell] == 1
            if (
                re.match(whole(CERTAIN), cell)
                or (re.match(whole(LIKELY), cell) and (alone or i in identifiers))
                or (re.match(whole(POSSIBLE), cell) and alone and not named.get(i, True))
                or (
                    i == lead
                    and re.match(whole(OF_A_GROUP), cell)
                    and names_no_subject(cell, i, row)
                )
                or (re.match(PERCENTILE, cell) and alone and numbered.get(i, False))
            ):
                return cell
        return None

    def is_remark(position: int) -> bool:
        row = rows[position]
        if any(shapes[x] > (filled(row) > 1) or x[1] == "9" for x in _shapes(row)):
            return False  # a cell looks like the others in its column
        after_gap = any(not any(rows.get(position - up, "?")) for up in range(1, 6))
        return filled(row) == 1 or after_gap or REMARK.match(_lead(row)) is not None

    skipped = {}
    for position in reversed(range(max(0, end - _TAIL), end)):
        row = rows[position]
        if word := summary_word(row, trailing=True):
            skipped[position] = word
        elif any(row) and len(row) > 1 and is_remark(position):
            skipped[position] = _lead(row)
        elif any(row):
            break
    inside = {position: summary_word(row, trailing=False) for position, row in rows.items()}
    return {position: word for position, word in inside.items() if word} | skipped


def _share(sample: Sequence[Row], position: int, holds: Callable[[str], bool]) -> float:
    return sum(holds(row[position] or "") for row in sample) / len(sample)


def _lead(row: Row) -> str:
    return next(cell for cell in row if cell)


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


def _notes(header_row: int, head: Sequence[Row], skipped: dict[int, str]) -> tuple[Message, ...]:
    notes = []
    if titles := sum(map(any, head[: header_row - 1])):
        notes.append(Message("files.title_rows", n=titles, row=header_row))
    if skipped:
        cells: list[Any] = [
            Message("columns.cell", row=row, value=shortened(cell))
            for row, cell in islice(skipped.items(), 10)
        ]
        notes.append(
            Message("files.skipped_rows", n=len(skipped), cells=cells + ["…"] * (len(skipped) > 10))
        )
    return tuple(notes)
