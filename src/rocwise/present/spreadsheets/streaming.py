"""Streams a listing's rows into a finished workbook.

XlsxWriter keeps an object for each cell, or else writes the data to temporary files. Neither
will do for a million rows about patients, and rows of bare numbers are simple to write.
"""

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from rocwise.present.records import Column
from rocwise.present.spreadsheets.cells import unbounded

ROWS_AT_ONCE = 20_000


def with_rows(book: bytes, listed: Mapping[int, Sequence[Column]]) -> bytes:
    """Add rows to the end of the sheets that `listed` numbers from 1, in their columns' formats."""
    sheets = {f"xl/worksheets/sheet{number}.xml": columns for number, columns in listed.items()}
    out = io.BytesIO()
    with ZipFile(io.BytesIO(book)) as old, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            with new.open(name, "w") as file:
                if name in sheets:
                    file.writelines(map(str.encode, _sheet(old.read(name).decode(), sheets[name])))
                else:
                    file.write(old.read(name))
    return out.getvalue()


def _sheet(xml: str, columns: Sequence[Column]) -> Iterator[str]:
    import numpy as np

    # The stated dimension would no longer be true, and readers do without one.
    before, end, after = re.sub(r"<dimension [^>]*>", "", xml).partition("</sheetData>")
    styles = {
        index: style
        for first, last, style in re.findall(
            r'<col min="(\d+)" max="(\d+)"[^>]* style="(\d+)"', xml
        )
        for index in range(int(first) - 1, int(last))
    }
    values = np.array([column.values for column in columns])
    yield before
    for start in range(0, values.shape[1], ROWS_AT_ONCE):
        chunk = values[:, start : start + ROWS_AT_ONCE].tolist()
        cells = [_cells(column, styles.get(index, "0")) for index, column in enumerate(chunk)]
        yield "".join(f"<row>{''.join(row)}</row>" for row in zip(*cells, strict=True))
    yield end + after


def _cells(values: Sequence[float], style: str) -> list[str]:
    return [
        f'<c s="{style}"><v>{value!r}</v></c>' if math.isfinite(value) else _text(unbounded(value))
        for value in values
    ]


def _text(words: str) -> str:
    return f'<c t="inlineStr"><is><t>{words}</t></is></c>' if words else "<c/>"
