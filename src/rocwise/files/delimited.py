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
from rocwise.files.contents import WITNESSES, Contents, Header
from rocwise.files.headers import HEAD, Row, is_numeral, locate, names_at
from rocwise.files.regular import plain_decimals, regular_bodies
from rocwise.files.shapes import has_row_names, row_width
from rocwise.files.source import Source
from rocwise.text import InputError, Message

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp932", "cp1252"]
_DELIMITERS = "\t;,|"  # a tie goes to the earlier: decimal commas also split rows evenly
_EXAMINED = 1 << 21
_MOST_HEAD_CELLS = 100_000
_LARGE = 1 << 18
_LONG = 1 << 21  # bytes for each column; a longer file is spared the columns that are only evidence
_LAST_SPACES = re.compile(r"(?<! ) +(?=[\r\n]|$)")
_QUOTED_NAMES = re.compile(r'"[^"]*" "')
_MARKUP = re.compile(r"(?i)\s*(?:<(?:\?xml|!doctype|html|table|meta|head)|MIME-Version|\[?\s*\{)")


def read_delimited(
    source: Source, wanted: Sequence[str], encoding: str | None, decimal: str | None
) -> Contents:
    """Find the encoding, the delimiter and the header, and read what is under it."""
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
    ends = (
        end for end in range(_EXAMINED, _EXAMINED - 9999, -2) if source.content[end - 1] < ord("0")
    )
    return source.content[: next(ends, _EXAMINED)]


def _read(source: Source, wanted: Sequence[str], encoding: str, decimal: str | None) -> Contents:
    start = codecs.getincrementaldecoder(encoding)().decode(source.content[:_EXAMINED])
    start = start.removeprefix("\ufeff")
    if _MARKUP.match(start):
        raise InputError("files.unsupported", file=source.name)
    if len(source.content) > _EXAMINED:
        start = start.rpartition("\n")[0] or start
    delimiter, head, position = _layout(start, wanted)
    if not any(map(any, head)):
        raise InputError("files.empty", file=source.name)
    if has_row_names(head[position:], start, delimiter, source.name):
        head[position] = [None, *head[position]]
    names = names_at(head, position)
    header = Header(names, source.name, "text", encoding, delimiter, row=position + 1)
    width, kept = row_width(head[position:]), header.positions(wanted)
    loaded = header.with_witnesses(kept, 1 if len(source.content) > _LONG * width else WITNESSES)

    if len(source.content) > _LARGE and delimiter != " " and not _spans_lines(head[: position + 1]):
        floats = [] if decimal == "," else plain_decimals(head[position + 1 :], loaded)
        for body in regular_bodies(source, encoding, delimiter, position + 1, width, floats):
            with suppress(pl.exceptions.PolarsError):  # the careful reading names the row at fault
                return subjects(header, head, body, kept, loaded)
    with io.TextIOWrapper(source.open(), encoding, newline="") as text:
        return _read_with_care(text, header, head, width, kept, loaded)


def _layout(start: str, wanted: Sequence[str]) -> tuple[str, list[Row], int]:
    """The delimiter, the first rows as it splits them, and the header's position among those."""
    heads = {x: _head(start, x) for x in [x for x in _DELIMITERS if x in start] or [","]}
    places = {delimiter: locate(head, wanted) for delimiter, head in heads.items()}
    best = max(heads, key=lambda x: (places[x][1], _evenness(heads[x])))
    # Names and labels have spaces of their own, so a space is the last resort.
    if max(map(len, heads[best][:1]), default=0) < 2 and " " in start:
        head = _head(_LAST_SPACES.sub("", start), " ")
        position, found = locate(head, wanted)
        is_even = _evenness(head) >= max(2, 0.7 * sum(map(any, head)))
        is_better = (found, _evenness(head)) > (places[best][1], _evenness(heads[best]))
        if is_even and (is_better or _QUOTED_NAMES.match(start)):
            return " ", head, position
    return best, heads[best], places[best][0]


def _head(start: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        for row in islice(reader, HEAD):
            rows.append([cell.strip() or None for cell in row])
            if len(rows) > 4 and sum(map(len, rows)) > _MOST_HEAD_CELLS:
                break
    return rows


def _evenness(head: Sequence[Row]) -> int:
    return max(Counter(len(row) for row in head if len(row) > 1).values(), default=0)


def _spans_lines(rows: Sequence[Row]) -> bool:
    return any(cell and ("\n" in cell or "\r" in cell) for row in rows for cell in row)


def _read_with_care(
    text: Iterable[str],
    header: Header,
    head: Sequence[Row],
    width: int,
    kept: list[int],
    loaded: list[int],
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

    contents = subjects(header, head, frame_of(rows(), width).lazy(), kept, loaded)
    if long and len(found := np.intersect1d(list(long), contents.rows)):
        row = int(found[0])
        raise InputError("files.extra_fields", row=row, n=long[row], expected=width)
    if short and len(found := np.intersect1d(short, contents.rows)):
        if header.delimiter == " ":  # an empty cell leaves no trace, so any may be the one
            raise InputError("files.too_few_fields", row=int(found[0]))
        note = Message("files.short_rows", n=len(found), rows=listed(found[:20].tolist()))
        return replace(contents, notes=(*contents.notes, note))
    return contents


def _records(text: Iterable[str], delimiter: str, width: int) -> Iterator[tuple[int, Row]]:
    """Rows with the numbers that a spreadsheet would give them."""
    lines = (line.lstrip("\ufeff").rstrip("\x1a") for line in text)
    if delimiter == " ":
        lines = (_LAST_SPACES.sub("", line) for line in lines)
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
