"""The fast way through a large text file: polars, once every line is seen to be regular."""

import codecs
import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from rocwise.files.headers import Row
from rocwise.files.source import Source

_CHUNK = 1 << 18
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?(?:[eE]-[0-9]+)?")
_NEVER_THOUSANDS = re.compile(r"^-?0\.|\.(?![0-9]{3}$)")


def plain_decimals(rows: Sequence[Row], keep: Sequence[int]) -> list[int]:
    """Columns that begin with plain measurements, whose text need never be held in memory."""

    def is_plain(cells: set[str]) -> bool:
        return (
            all(map(_PLAIN.fullmatch, cells))
            and any(map(_NEVER_THOUSANDS.search, cells))
            and len(set(map(float, cells))) == len(cells)  # unlike the IDs 1.1 and 1.10
        )

    return [i for i in keep if is_plain({cell for row in rows for cell in row[i : i + 1] if cell})]


def regular_body(
    source: Source, encoding: str, delimiter: str, skip: int, width: int
) -> pl.LazyFrame | None:
    """The rows under the header, if each is one line with the right number of fields."""
    if not encoding.startswith("utf-8"):
        source = Source(source.name, codecs.decode(source.content[:], encoding).encode())
    start = 0
    for _ in range(skip):
        start = source.content.find(b"\n", start) + 1
    if not start or b"\r" in source.content[:start].replace(b"\r\n", b""):
        return None
    quoted = source.content.find(b'"', start) >= 0
    proven = not quoted and _counts_agree(source, start, delimiter, width)
    if not (proven or _lines_fit(source, skip, delimiter, width)):
        return None
    body = pl.scan_csv(
        source.for_polars,
        has_header=False,
        separator=delimiter,
        skip_lines=skip,
        schema={str(position): pl.String for position in range(width)},
        truncate_ragged_lines=False,
        glob=False,
    )
    return body.select(pl.all().replace("", None)) if quoted else body


def _counts_agree(source: Source, start: int, delimiter: str, width: int) -> bool:
    """A quick proof for a file without quotes. Polars refuses long rows, so none can be short."""
    lines, delimiters = int(source.content[-1:] != b"\n"), 0
    for offset in range(start, len(source.content), _CHUNK):
        chunk = np.frombuffer(source.content[offset : offset + _CHUNK], np.uint8)
        lines += int(np.count_nonzero(chunk == ord("\n")))
        delimiters += int(np.count_nonzero(chunk == ord(delimiter)))
    return delimiters == lines * (width - 1)


def _lines_fit(source: Source, skip: int, delimiter: str, width: int) -> bool:
    field = rf'(?:[^"\r{delimiter}]*|"(?:[^"]|"")*")'
    remark = rf'[^\s"{delimiter}][^"\r{delimiter}]*'
    pattern = rf"^(?:{field}(?:[{delimiter}]{field}){{{width - 1}}}|{remark}|)\r?$"
    lines = pl.scan_lines(source.for_polars, glob=False).slice(skip)
    return bool(lines.select(pl.first().str.contains(pattern).all()).collect().item())
