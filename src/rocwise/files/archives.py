"""Measure a zipped workbook before it is unpacked into memory.

A sheet is held as a full rectangle, so one far-off cell can take gigabytes.
"""

import re
from collections.abc import Collection, Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from rocwise.files.limits import check_size
from rocwise.files.source import Source
from rocwise.text import InputError

_CHUNK = 1 << 22
# Cells that are merely formatted close at once, and take no room.
_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s(?:[^<>]*\s)?r=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>(?!</)"""
)
_ODS_PART = re.compile(
    rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>"
)
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,18})""")


def checked_format(source: Source) -> str:
    """The format, "xlsx" or "ods". All the sheets of an ods file are unpacked at once."""
    with source.open() as file, ZipFile(file) as archive:
        check_size("unpacked_bytes", sum(part.file_size for part in archive.infolist()))
        names = archive.namelist()
        if "content.xml" in names:
            check_size("sheet_cells", _ods_cells(chunks(archive, "content.xml")))
            return "ods"
        if not any(name.lower().endswith("workbook.xml") for name in names):
            raise InputError("files.unsupported", file=source.name)
        return "xlsx"


def sheet_sizes(source: Source, names: Collection[str]) -> dict[str, int]:
    """The cells that each of these sheets of an xlsx file spans."""
    with source.open() as file, ZipFile(file) as archive:
        parts = sheet_parts(archive).items()
        return {name: _xlsx_cells(chunks(archive, part)) for name, part in parts if name in names}


def parsed_part(archive: ZipFile, target: str) -> Element:
    """The XML of a small part. One that is absent is empty."""
    name = _member(archive, target)
    return Element("absent") if name is None else fromstring(archive.read(name))


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """The part that holds each sheet of an xlsx file. A sheet of macros has none."""
    links = {x.get("Id"): x.get("Target", "") for x in parsed_part(archive, "workbook.xml.rels")}
    parts = {}
    for sheet in parsed_part(archive, "workbook.xml").iterfind("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        if link in links and (part := _member(archive, links[link])):
            parts[sheet.get("name", "")] = part
    return parts


def _member(archive: ZipFile, target: str) -> str | None:
    end = target.lstrip("./").lower()
    return next((x for x in archive.namelist() if x.lower().replace("\\", "/").endswith(end)), None)


def chunks(archive: ZipFile, name: str) -> Iterator[bytes]:
    """Pieces of XML that cut no tag in two."""
    with archive.open(name) as part:
        rest = b""
        while chunk := part.read(_CHUNK):
            whole, bracket, tail = (rest + chunk).rpartition(b"<")
            rest = bracket + tail[:_CHUNK]
            yield whole
        yield rest


def _xlsx_cells(pieces: Iterator[bytes]) -> int:
    height = width = 0
    for chunk in pieces:
        if cells := _XLSX_CELL.findall(chunk):
            letters, rows = map(set, zip(*cells, strict=True))
            height = max(height, *(int(row[:18]) for row in rows))
            width = max(width, *map(column_number, letters))
    return height * width


def column_number(letters: bytes) -> int:
    """From 1 for A."""
    return sum((code - 64) * 26**place for place, code in enumerate(letters[:9].upper()[::-1]))


def _ods_cells(pieces: Iterator[bytes]) -> int:
    total = row = column = height = width = 0
    for chunk in pieces:
        for tag, attributes in _ODS_PART.findall(chunk):
            repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"table":
                total += height * width
                row = height = width = 0
            elif tag == b"table-row":
                row, column = row + repeat, 0
            else:
                column += repeat
                if b"value" in attributes or b"formula" in attributes:
                    height, width = row, max(width, column)
    return total + height * width
