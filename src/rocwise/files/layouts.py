"""What a zipped workbook says of its cells, and calamine does not pass on."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from rocwise.files.archives import chunks, column_number, parsed_part, sheet_parts
from rocwise.files.source import Source

Place: TypeAlias = tuple[int, int]  # a row and a column, from 0

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_BUILT_IN_PERCENT = ("9", "10")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # in a number format
_TRUE = ("1", "true")
# Parsing is slow, and most sheets have none of these.
_IN_ODS = re.compile(rb"""rows-spanned|:visibility=|value-type=["']percentage""")
_IN_XLSX = rb"""[<:]f[\s/>]|hidden=["'][1t]"""


@dataclass(frozen=True)
class Layout:
    """Of one sheet."""

    merged: list[tuple[Place, Place]] = field(default_factory=list)  # first and last cells
    hidden: list[slice] = field(default_factory=list)  # rows
    uncalculated: list[Place] = field(default_factory=list)
    percent: dict[int, list[slice]] = field(default_factory=dict)  # rows so formatted, by column


def layouts(source: Source, format: str, names: Collection[str]) -> dict[str, Layout]:
    """By the sheet's name. One that is not in `names`, or has nothing to tell, may be absent."""
    if format == "xls":
        return {}
    with source.open() as file, ZipFile(file) as archive:
        return dict(_of_ods(archive) if format == "ods" else _of_xlsx(archive, names))


def _elements(archive: ZipFile, name: str, sign: re.Pattern[bytes]) -> Iterator[Element]:
    if any(map(sign.search, chunks(archive, name))):
        with archive.open(name) as member:
            yield from (element for _, element in iterparse(member))


def _of_ods(archive: ZipFile) -> Iterator[tuple[str, Layout]]:
    def count(element: Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    layout, row = Layout(), 0
    for element in _elements(archive, "content.xml", _IN_ODS):
        if element.tag == f"{_TABLE}table":
            yield element.get(f"{_TABLE}name", ""), layout
            layout, row = Layout(), 0
        elif element.tag == f"{_TABLE}table-row":
            column, below = 0, row + count(element, "rows-repeated")
            for cell in element:
                if (height := count(cell, "rows-spanned")) > 1:
                    layout.merged.append(((row, column), (row + height - 1, column)))
                beyond = column + count(cell, "columns-repeated")
                if cell.get(_VALUE_TYPE) == "percentage":
                    for each in range(column, beyond):
                        layout.percent.setdefault(each, []).append(slice(row, below))
                column = beyond
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                layout.hidden.append(slice(row, below))
            row = below
            element.clear()


def _of_xlsx(archive: ZipFile, names: Collection[str]) -> Iterator[tuple[str, Layout]]:
    book, percent = parsed_part(archive, "workbook.xml"), _percent_styles(archive)
    stale = any(x.get("fullCalcOnLoad") in _TRUE for x in book.iterfind("{*}calcPr"))
    styled = [rf"""\ss=["']{style}["']""".encode() for style in percent]
    sign = re.compile(b"|".join([_IN_XLSX, *styled]))
    for name, part in sheet_parts(archive).items():
        if name in names:
            yield name, _of_worksheet(_elements(archive, part, sign), stale, percent)


def _percent_styles(archive: ZipFile) -> set[str]:
    """The numbers of the cell styles that show 0.12 as 12%."""
    styles = parsed_part(archive, "styles.xml")
    formats = set(_BUILT_IN_PERCENT)
    for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
        if "%" in _LITERAL.sub("", custom.get("formatCode", "")):
            formats.add(custom.get("numFmtId", ""))
    cells = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(number) for number, style in cells if style.get("numFmtId") in formats}


def _of_worksheet(elements: Iterator[Element], stale: bool, percent: Collection[str]) -> Layout:
    layout, zeros, row = Layout(), [], -1
    for element in elements:
        if not element.tag.endswith("}row"):
            continue
        space = element.tag.removesuffix("row")
        row, column = int(element.get("r", row + 2)) - 1, -1
        if element.get("hidden") in _TRUE:
            layout.hidden.append(slice(row, row + 1))
        for cell in element:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_number(letters.encode()) - 1 if letters else column + 1
            if cell.get("s") in percent:
                layout.percent.setdefault(column, []).append(slice(row, row + 1))
            if cell.find(f"{space}f") is None:
                continue
            value = cell.findtext(f"{space}v")
            if value == "0":
                zeros.append((row, column))
            elif value or cell.get("t") == "inlineStr" or (value, cell.get("t")) == ("", "str"):
                stale = False
            else:
                layout.uncalculated.append((row, column))
        element.clear()
    if stale:  # XlsxWriter stores 0 for every formula, and asks Excel to calculate on opening
        layout.uncalculated.extend(zeros)
    return layout
