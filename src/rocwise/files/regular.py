"""The fast way through a large text file: polars, once every line is seen to be regular."""

import codecs
import re
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from rocwise.columns.marks import NEVER_THOUSANDS
from rocwise.files.headers import Row
from rocwise.files.source import Source

_CHUNK = 1 << 18
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?(?:[eE]-[0-9]+)?")
_NEVER_THOUSANDS = re.compile(NEVER_THOUSANDS)


def plain_decimals(rows: Sequence[Row], keep: Sequence[int]) -> list[int]:
    """Columns that begin with plain measurements, whose text need never be held in memory."""

    def is_plain(cells: set[str]) -> bool:
        return (
            all(map(_PLAIN.fullmatch, cells))
            and any(map(_NEVER_THOUSANDS.search, cells))
            and len(set(map(float, cells))) == len(cells)  # unlike the IDs 1.1 and 1.10
        )

    return [i for i in keep if is_plain({cell for row in rows for cell in row[i : i + 1] if cell})]


def regular_bodies(
    source: Source, encoding: str, delimiter: str, skip: int, width: int, floats: Sequence[int]
) -> Iterator[pl.LazyFrame]:
    """The rows under the header, if each is one line with the right number of fields.

    First with `floats` parsed on the way; then, since a late "<0.01" defeats that, all as text.
    """
    if not encoding.startswith("utf-8"):
        source = Source(source.name, codecs.decode(source.content[:], encoding).encode())
    start = 0
    for _ in range(skip):
        start = source.content.find(b"\n", start) + 1
    if not start or b"\r" in source.content[:start].replace(b"\r\n", b""):
        return
    plain = _counts_agree(source, start, delimiter, width)
    if not (plain or _lines_fit(source, skip, delimiter, width)):
        return
    for parsed in (set(floats), set()) if floats else (set(),):
        body = pl.scan_csv(
            source.for_polars,
            has_header=False,
            separator=delimiter,
            skip_lines=skip,
            schema={str(i): pl.Float64 if i in parsed else pl.String for i in range(width)},
            truncate_ragged_lines=False,
            glob=False,
        )
        yield body if plain else body.with_columns(pl.col(pl.String).replace("", None))


def _counts_agree(source: Source, start: int, delimiter: str, width: int) -> bool:
    """A quick proof for a file without quotes. Polars refuses long rows, so none can be short."""
    lines, delimiters = int(source.content[-1:] != b"\n"), 0
    for offset in range(start, len(source.content), _CHUNK):
        piece = source.content[offset : offset + _CHUNK]
        if b'"' in piece:
            return False
        chunk = np.frombuffer(piece, np.uint8)
        lines += int(np.count_nonzero(chunk == ord("\n")))
        delimiters += int(np.count_nonzero(chunk == ord(delimiter)))
    return delimiters == lines * (width - 1)


def _lines_fit(source: Source, skip: int, delimiter: str, width: int) -> bool:
    field = rf'(?:[^"\r{delimiter}]*|"(?:[^"]|"")*")'
    remark = rf'[^\s"{delimiter}][^"\r{delimiter}]*'
    pattern = rf"^(?:{field}(?:[{delimiter}]{field}){{{width - 1}}}|{remark}|)\r?$"
    lines = pl.scan_lines(source.for_polars, glob=False).slice(skip)
    try:
        return bool(lines.select(pl.first().str.contains(pattern).all()).collect().item())
    except pl.exceptions.PolarsError:  # invalid text, or too many columns for one pattern
        return False
