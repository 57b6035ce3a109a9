"""The workbook: a summary, a sheet for each table, and then the listings."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import count, zip_longest
from typing import Any

from rich.cells import cell_len

from rocwise.present import repeats
from rocwise.present.outline import about, outline
from rocwise.present.records import Cell, Column, Listing, Number, Section, Table
from rocwise.present.spreadsheets import streaming
from rocwise.present.spreadsheets.cells import PARTS, parts, stored, summary
from rocwise.text import Message, Text, format_number, say

WIDEST_COLUMN = 100
LISTED_ROWS = 1_000_000  # on one sheet, of the 1,048,576 that Excel allows
LISTED_FORMATS = {"percent": "0.0%", "rate": "0.0%", "index": "0.000", "ratio": "0.00"}


def workbook(sections: Sequence[Section], lang: str, command: str | None = None) -> bytes:
    """Write an Excel workbook, whose sheets are numbered as the report's tables are.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}
    command : str, optional
        The command that reproduces the results.

    Returns
    -------
    bytes
        An .xlsx file. A listing too long for one sheet continues on the next.

    Examples
    --------
    >>> workbook([Section("CRP", ["It helps."])], "en")[:2]
    b'PK'
    """
    import xlsxwriter

    out, shown, numbers = io.BytesIO(), outline(sections), count(1)
    listed: dict[int, Sequence[Column]] = {}
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        first = _Sheet(book, say(Message("page.summary"), lang), lang)
        for titles, table in summary(sections, lang, command):
            first.add(repeats.titled(titles, table.title), table)
        for part in (*shown.body, *shown.details):
            for each in part.tables:
                sheet = _Sheet(book, f"{each.number} {say(each.table.title, lang)}", lang)
                sheet.add(about(part.title, each.table.title), each.table)
        for section in sections:
            for listing in section.listings:
                for columns in _sheetfuls(listing):
                    sheet = _Sheet(book, f"L{next(numbers)} {say(listing.title, lang)}", lang)
                    sheet.head(about(section.title, listing.title), listing.footnotes, columns)
                    listed[len(book.worksheets())] = columns
    return streaming.with_rows(out.getvalue(), listed, lang)


def _sheetfuls(listing: Listing) -> Iterator[list[Column]]:
    columns = listing.columns()
    for start in range(0, len(columns[0].values), LISTED_ROWS):
        rows = slice(start, start + LISTED_ROWS)
        yield [Column(each.name, each.values[rows], each.style) for each in columns]


def _split(column: Sequence[Cell]) -> dict[str, list[Cell]]:
    """A column as one column for each part. Plain words stand where the values do."""
    cells = [parts(cell) if isinstance(cell, Number) else {"value": cell} for cell in column]
    present = [part for part in PARTS if any(part in cell for cell in cells)]
    return {part: [cell.get(part, "") for cell in cells] for part in present}


def _number_format(number: Number) -> str:
    """Excel's format for the digits that the other outputs show."""
    written = format_number(number.value, number.style)
    if number.style == "score":
        return "General"
    if "<" in written or "e" in written:
        return "0.0E+00"
    decimals = re.sub(r"\d", "0", "".join(re.findall(r"\.\d+", written)))
    return f"#,##0{decimals}%" if written.endswith("%") else f"#,##0{decimals}"


class _Sheet:
    def __init__(self, book: Any, name: str, lang: str) -> None:
        # Excel's rules for a sheet's name: 31 UTF-16 units, and none of these characters.
        name = re.sub(r"[][:*?/\\\U00010000-\U0010ffff]", " ", name)[:31].rstrip("' ")
        self.book, self.sheet, self.lang = book, book.add_worksheet(name), lang
        self.row = 0
        self.widths: dict[int, int] = {}

    def add(self, title: Text, table: Table) -> None:
        self._sentence(title, bold=True)
        header: list[Text] = []
        columns: list[list[Cell]] = []
        for index, column in enumerate(zip_longest(*table.rows, fillvalue="")):
            for part, cells in _split(column).items():
                columns.append(cells)
                if table.header:
                    name = table.header[index]
                    heading = Message("saving.part_of", column=name, part=PARTS[part])
                    header.append(name if part == "value" else heading)
        if header:
            self._line(header, bold=True, top=1, bottom=1)
        for row in zip(*columns, strict=True):
            self._line(row, align="general" if header else "left")
        for footnote in table.footnotes:
            self._sentence(footnote, italic=True)
        self.row += 1

    def head(self, title: Text, footnotes: Sequence[Text], columns: Sequence[Column]) -> None:
        """All of a listing but its rows. Nobody would find a footnote under those."""
        self._sentence(title, bold=True)
        for footnote in footnotes:
            self._sentence(footnote, italic=True)
        self._line([column.name for column in columns], bold=True, top=1, bottom=1)
        self.sheet.freeze_panes(self.row, 0)
        for index, column in enumerate(columns):
            digits = LISTED_FORMATS.get(column.style or "", "General")
            style = self.book.add_format({"num_format": digits})
            self.sheet.set_column(index, index, max(self.widths.get(index, 0), 12), style)

    def _sentence(self, words: Text, **look: Any) -> None:
        self.sheet.write_string(self.row, 0, say(words, self.lang), self.book.add_format(look))
        self.row += 1

    def _line(self, cells: Sequence[Cell], **look: Any) -> None:
        for column, cell in enumerate(cells):
            value = stored(cell, self.lang)
            style = self.book.add_format({"valign": "top", **look})
            if value == "":
                self.sheet.write_blank(self.row, column, None, style)
            elif isinstance(value, str):
                style.set_text_wrap()
                self.sheet.write_string(self.row, column, value, style)
            elif isinstance(cell, Number):
                style.set_num_format(_number_format(cell))
                self.sheet.write_number(self.row, column, value, style)
                value = cell.head
            self.widths[column] = max(self.widths.get(column, 8), cell_len(str(value)) + 2)
            self.sheet.set_column(column, column, min(self.widths[column], WIDEST_COLUMN))
        self.row += 1
