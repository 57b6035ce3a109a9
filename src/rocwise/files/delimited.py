"""CSV, TSV and other delimited text.

Python's csv module reads a file with care, row by row. A large file whose every line is seen to
be regular goes to polars instead, with the same result.
"""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np
import polars as pl

from rocwise.columns.spelling import listed
from rocwise.files.body import frame_of, subjects
from rocwise.files.contents import Contents, Header
from rocwise.files.headers import HEAD, Row, filled, is_numeral, locate, names_at
from rocwise.files.regular import plain_decimals, regular_bodies
from rocwise.files.source import Source
from rocwise.text import InputError, Message

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp932", "cp1252"]
_DELIMITERS = "\t;,|"  # a tie goes to the earlier: decimal commas also split rows evenly
_EXAMINED = 1 << 21
_LARGE = 1 << 18
_MARKUP = re.compile(r"(?i)\s*(?:<(?:\?xml|!doctype|html|table|meta|head)|MIME-Version|\[?\s*\{)")


def read_delimited(
    source: Source, wanted: Sequence[str], encoding: str | None, decimal: str | None
) -> Contents:
    encoding = _codec(source, encoding)
    try:
        return _read(source, wanted, encoding, decimal)
    except UnicodeError:
        raise InputError("files.undecodable", file=source.name, encoding=encoding) from None


def _codec(source: Source, stated: str | None) -> str:
    if stated is not None:
        try:
            "".encode(stated)
        except (LookupError, TypeError, ValueError):
            raise InputError("files.unknown_encoding", encoding=stated) from None
        return codecs.lookup(stated).name
    from charset_normalizer import from_bytes

    matches = from_bytes(_start(source), cp_isolation=_ENCODINGS, threshold=1.0)
    if not matches:
        raise InputError("files.unsupported", file=source.name)
    # Text is hardly ever valid UTF-8 by chance, however odd its accents look to the detector.
    best = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset)
    return codecs.lookup(best.encoding).name


def _start(source: Source) -> bytes:
    """The first 2 MB or so, ending at a space or punctuation so that no character is cut."""
    if len(source.content) <= _EXAMINED:
        return source.content[:]
    ends = (end for end in range(_EXAMINED, 0, -2) if source.content[end - 1] < ord("0"))
    return source.content[: next(ends, _EXAMINED)]


def _read(source: Source, wanted: Sequence[str], encoding: str, decimal: str | None) -> Contents:
    start = codecs.getincrementaldecoder(encoding)().decode(source.content[:_EXAMINED])
    start = start.removeprefix("\ufeff")
    if _MARKUP.match(start):
        raise InputError("files.unsupported", file=source.name)
    heads = {delimiter: _head(start, delimiter) for delimiter in _DELIMITERS}
    places = {delimiter: locate(head, wanted) for delimiter, head in heads.items()}
    delimiter = max(heads, key=lambda d: (places[d][1], _evenness(heads[d])))
    head, position = heads[delimiter], places[delimiter][0]
    if not any(map(any, head)):
        raise InputError("files.empty", file=source.name)
    names = names_at(head, position)
    header = Header(names, source.name, "text", encoding, delimiter, row=position + 1)
    keep = header.positions(wanted)
    _refuse_row_names(head[position:], source)
    width = _width(head[position:])

    if len(source.content) > _LARGE and not _spans_lines(head[: position + 1]):
        floats = [] if decimal == "," else plain_decimals(head[position + 1 :], keep)
        for body in regular_bodies(source, encoding, delimiter, position + 1, width, floats):
            with suppress(pl.exceptions.PolarsError):  # the careful reading names the row at fault
                return subjects(header, head, body, keep)
    with io.TextIOWrapper(source.open(), encoding, newline="") as text:
        return _read_with_care(text, header, head, width, keep)


def _head(start: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        rows.extend([cell.strip() or None for cell in row] for row in islice(reader, HEAD))
    return rows


def _evenness(head: Sequence[Row]) -> int:
    return max(Counter(len(row) for row in head if len(row) > 1).values(), default=0)


def _spans_lines(rows: Sequence[Row]) -> bool:
    return any(cell and ("\n" in cell or "\r" in cell) for row in rows for cell in row)


def _refuse_row_names(table: Sequence[Row], source: Source) -> None:
    """R's write.table names no first column. A decimal comma in every row looks the same."""
    rows = [row for row in table[1:] if filled(row) > 1]
    lengths = set(map(len, rows))
    if len(rows) > 1 and lengths == {len(table[0]) + 1} and any(row[-1] for row in rows):
        raise InputError("files.short_header", file=source.name)


def _width(table: Sequence[Row]) -> int:
    """The header's, or one more where a program ends every row but that with a delimiter."""
    width = len(table[0])
    rows = [row for row in table[1:] if filled(row) > 1]
    padded = sum(len(row) == width + 1 and row[-1] is None for row in rows)
    ends_in_value = any(len(row) == width + 1 and row[-2] for row in rows)
    return width + (ends_in_value and 10 * padded >= 9 * len(rows))


def _read_with_care(
    text: Iterable[str], header: Header, head: Sequence[Row], width: int, keep: list[int]
) -> Contents:
    long: dict[int, int] = {}
    short: list[int] = []

    def rows() -> Iterator[Row]:
        for number, row in islice(_records(text, str(header.delimiter), width), header.row, None):
            if len(row) > width and any(row):
                if any(map(is_numeral, row[width:])):
                    raise InputError("files.extra_fields", row=number, n=len(row), expected=width)
                long[number] = len(row)  # a remark in the footer may have commas of its own
            elif 1 < len(row) < len(header.names) and any(header.names[len(row) :]):
                short.append(number)
            yield row[:width]

    contents = subjects(header, head, frame_of(rows(), width).lazy(), keep)
    if long and len(found := np.intersect1d(list(long), contents.rows)):
        row = int(found[0])
        raise InputError("files.extra_fields", row=row, n=long[row], expected=width)
    if short and len(found := np.intersect1d(short, contents.rows)):
        note = Message("files.short_rows", n=len(found), rows=listed(list(map(str, found[:20]))))
        return replace(contents, notes=(*contents.notes, note))
    return contents


def _records(text: Iterable[str], delimiter: str, width: int) -> Iterator[tuple[int, Row]]:
    """Rows with the numbers that a spreadsheet would give them."""
    lines = (line.lstrip("\ufeff").rstrip("\x1a") for line in text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = line = 0
    try:
        for number, row in enumerate(reader, 1):
            if reader.line_num > line + 1 and _swallows_rows(row, delimiter, width):
                raise InputError("files.unbalanced_quote", row=number)
            line = reader.line_num
            yield number, [cell.strip() or None for cell in row]
    except csv.Error:
        raise InputError("files.unbalanced_quote", row=number + 1) from None


def _swallows_rows(row: list[str], delimiter: str, width: int) -> bool:
    """Whether two stray quotation marks have made one cell of what lies between them."""
    lines = delimiter.join(row).splitlines()
    return width > 1 and sum(line.count(delimiter) >= width - 1 for line in lines) > 1
