"""Sections as an Excel workbook, or as one long CSV table. Numbers stay numbers."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from rich.cells import cell_len

from rocwise.present import repeats
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text, format_number, say
from rocwise.version import __version__

PARTS = ("value", "lower", "upper", "numerator", "denominator", "method", "text")
LONG_COLUMNS = ("section", "table", "row", "column", *PARTS)
WIDEST_COLUMN = 100

Placed: TypeAlias = tuple[Sequence[Text], Table]
"""A table, after the titles of the sections that it is about."""


def long_columns(sections: Sequence[Section], lang: str) -> dict[str, list[Any]]:
    """The long table for a data frame: English names, and one type in each column."""
    lines = list(_long_lines(sections))
    return {name: [_typed(line.get(name), lang) for line in lines] for name in LONG_COLUMNS}


def long_csv(sections: Sequence[Section], lang: str) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(say(_word(name), lang) for name in LONG_COLUMNS)
    for line in _long_lines(sections):
        writer.writerow(_csv_field(_stored(line.get(name, ""), lang)) for name in LONG_COLUMNS)
    # Without the byte order mark, Excel reads UTF-8 in the computer's own encoding.
    return out.getvalue().encode("utf-8-sig")


def workbook(sections: Sequence[Section], lang: str, command: str | None = None) -> bytes:
    """A summary sheet, then a sheet for each table."""
    import xlsxwriter

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        summary = _Sheet(book, say(Message("page.summary"), lang), lang)
        for about, table in _summary(sections, command):
            summary.add(about, table)
        for number, (about, table) in enumerate(_tables(sections), 1):
            _Sheet(book, f"{number} {say(table.title, lang)}", lang).add(about, table)
    return out.getvalue()


def _summary(sections: Sequence[Section], command: str | None = None) -> Iterator[Placed]:
    """Everything but the tables, as tables. A sentence is a row with no name."""

    def sentences(title: str, texts: Sequence[Text]) -> Table:
        return Table(Message(f"page.{title}"), (), [("", words) for words in texts])

    placed: list[Placed] = [
        *(([section.title], sentences("summary", section.answer)) for section in sections),
        ((), sentences("notes", [note.item for note in repeats.notes(sections)])),
        *((facts.about, facts.item) for facts in repeats.data(sections)),
        ((), sentences("methods", repeats.methods(sections))),
        ((), sentences("command", [command] if command else [])),
        ((), sentences("software", [f"rocwise {__version__}"])),
    ]
    return ((about, table) for about, table in placed if table.rows)


def _tables(sections: Sequence[Section]) -> Iterator[Placed]:
    return (([section.title], table) for section in sections for table in section.tables)


def _long_lines(sections: Sequence[Section]) -> Iterator[dict[str, Cell]]:
    """One line for each cell of each table."""
    for about, table in (*_summary(sections), *_tables(sections)):
        section = Message("saving.listed", titles=about)
        for row, column, cell in _cells(table):
            place = {"section": section, "table": table.title, "row": row, "column": column}
            yield {**place, **_parts(cell)}


def _cells(table: Table) -> Iterator[tuple[Text, Text, Cell]]:
    for row in table.rows:
        name = row[0].head if isinstance(row[0], Number) else row[0]
        for index, cell in enumerate(row):
            if index or isinstance(cell, Number):
                yield name, table.header[index] if table.header else "", cell
    for footnote in table.footnotes:
        yield _word("footnote"), "", footnote


def _parts(cell: Cell) -> dict[str, Cell]:
    """A cell, split into those of PARTS that it has."""
    if not isinstance(cell, Number):
        return {"text": cell}
    parts: dict[str, Cell] = {"value": Number(cell.value, cell.style)}
    if cell.interval:
        parts |= {"lower": Number(cell.low, cell.style), "upper": Number(cell.high, cell.style)}
    if cell.fraction:
        parts["numerator"], parts["denominator"] = (Number(n, "count") for n in cell.fraction)
    if cell.method:
        parts["method"] = cell.method
    if cell.shown:
        parts["text"] = cell.shown
    return parts


def _typed(cell: Cell | None, lang: str) -> float | str | None:
    return float(cell.value) if isinstance(cell, Number) else say(cell or "", lang) or None


def _stored(cell: Cell, lang: str) -> float | str:
    if not isinstance(cell, Number):
        return say(cell, lang)
    if math.isfinite(cell.value):
        return float(cell.value)
    return "" if math.isnan(cell.value) else "Infinity" if cell.value > 0 else "-Infinity"


def _csv_field(value: float | str) -> str:
    if not isinstance(value, str):
        return repr(value).removesuffix(".0")
    # A spreadsheet would run such text as a formula.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def _word(name: str) -> Message:
    return Message(f"saving.{name}")


def _split(column: Sequence[Cell]) -> dict[str, list[Cell]]:
    """A column as one column for each part. Plain words stand where the values do."""
    cells = [_parts(cell) if isinstance(cell, Number) else {"value": cell} for cell in column]
    present = [part for part in PARTS if any(part in cell for cell in cells)]
    return {part: [cell.get(part, "") for cell in cells] for part in present}


def _number_format(number: Number) -> str:
    """Excel's format for the digits that the other outputs show."""
    written = format_number(number.value, number.style)
    if number.style == "score":
        return "General"
    if "<" in written or "e" in written:
        return "0.0E+00"
    decimals = "".join(re.findall(r"\.\d+", written))
    return "#,##0" + re.sub(r"\d", "0", decimals) + "%" * written.endswith("%")


class _Sheet:
    def __init__(self, book: Any, name: str, lang: str) -> None:
        # Excel's rules for a sheet's name: 31 UTF-16 units, and none of these characters.
        name = re.sub(r"[][:*?/\\\U00010000-\U0010ffff]", " ", name)[:31].rstrip("' ")
        self.book, self.sheet, self.lang = book, book.add_worksheet(name), lang
        self.row = 0
        self.widths: dict[int, int] = {}

    def add(self, about: Sequence[Text], table: Table) -> None:
        self._sentence(repeats.titled(about, table.title), bold=True)
        columns: list[list[Cell]] = []
        for index, column in enumerate(zip_longest(*table.rows, fillvalue="")):
            for part, cells in _split(column).items():
                if table.header:
                    name = table.header[index]
                    cells.insert(0, name if part == "value" else self._heading(name, part))
                columns.append(cells)
        for index, row in enumerate(zip(*columns, strict=True)):
            if not table.header:
                self._line(row, align="left")
            else:
                self._line(row, **({} if index else {"bold": True, "top": 1, "bottom": 1}))
        for footnote in table.footnotes:
            self._sentence(footnote, italic=True)
        self.row += 1

    def _heading(self, name: Text, part: str) -> Message:
        return Message("saving.part_of", column=name, part=_word(part))

    def _sentence(self, words: Text, **look: Any) -> None:
        self.sheet.write_string(self.row, 0, say(words, self.lang), self.book.add_format(look))
        self.row += 1

    def _line(self, cells: Sequence[Cell], **look: Any) -> None:
        for column, cell in enumerate(cells):
            value = _stored(cell, self.lang)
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
