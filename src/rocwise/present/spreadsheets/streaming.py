"""Streams a listing's rows into a finished workbook.

XlsxWriter keeps an object for each cell, or else writes the data to temporary files. Neither
will do for a million rows about patients, and rows of bare cells are simple to write.
"""

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

from rocwise.present.records import Column
from rocwise.present.spreadsheets.cells import listed, unbounded

ROWS_AT_ONCE = 20_000


def with_rows(book: bytes, added: Mapping[int, Sequence[Column]], lang: str) -> bytes:
    """Add rows to the end of the sheets that `added` numbers from 1, in their columns' formats."""
    sheets = {f"xl/worksheets/sheet{number}.xml": columns for number, columns in added.items()}
    out = io.BytesIO()
    with ZipFile(io.BytesIO(book)) as old, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            with new.open(name, "w") as file:
                if name in sheets:
                    pieces = _sheet(old.read(name).decode(), sheets[name], lang)
                    file.writelines(map(str.encode, pieces))
                else:
                    file.write(old.read(name))
    return out.getvalue()


def _sheet(xml: str, columns: Sequence[Column], lang: str) -> Iterator[str]:
    # The stated dimension would no longer be true, and readers do without one.
    before, end, after = re.sub(r"<dimension [^>]*>", "", xml).partition("</sheetData>")
    styles = {
        index: style
        for first, last, style in re.findall(
            r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"', xml
        )
        for index in range(int(first) - 1, int(last))
    }
    yield before
    for start in range(0, len(columns[0].values), ROWS_AT_ONCE):
        cells = []
        for index, column in enumerate(columns):
            values = listed(column, lang, slice(start, start + ROWS_AT_ONCE))
            cells.append(
                _numbers(values, styles.get(index, "0")) if column.style else [*map(_text, values)]
            )
        yield "".join(f"<row>{''.join(row)}</row>" for row in zip(*cells, strict=True))
    yield end + after


def _numbers(values: Sequence[float], style: str) -> list[str]:
    return [
        f'<c s="{style}"><v>{value!r}</v></c>' if math.isfinite(value) else _text(unbounded(value))
        for value in values
    ]


def _text(words: str) -> str:
    return f'<c t="inlineStr"><is><t>{escape(words)}</t></is></c>' if words else "<c/>"
