"""Excel and OpenDocument workbooks. Cells are read as text, so that none is lost to a type."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rocwise.columns.spelling import listed, name_key
from rocwise.files.archives import checked_format, sheet_sizes
from rocwise.files.body import frame_of, subjects
from rocwise.files.contents import UNCALCULATED, Contents, Header, which_sheet
from rocwise.files.headers import HEAD, Row, filled, is_numeral, locate, names_at
from rocwise.files.layouts import Layout, layouts
from rocwise.files.limits import LIMITS, check_size
from rocwise.files.source import Source
from rocwise.text import InputError, Message


@dataclass(frozen=True)
class _Sheet:
    cells: CalamineSheet
    layout: Layout
    head: Sequence[Row]
    header: Header
    found: int  # of the wanted names
    visible: bool

    @property
    def is_table(self) -> bool:
        return sum(filled(row) > 1 for row in self.head) > 1


def read_workbook(source: Source, wanted: Sequence[str], sheet: str | int | None) -> Contents:
    """Read the sheet that is named, or else the one that has the wanted columns."""
    format = checked_format(source) if source.format == "zip" else "xls"
    try:
        with source.open() as file:
            book = CalamineWorkbook.from_filelike(file)
    except PasswordError:
        raise InputError("files.password", file=source.name) from None
    with book:
        visible = {
            about.name: about.visible == SheetVisibleEnum.Visible
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet
        }
        names = list(visible) if sheet is None else [_named(sheet, list(visible))]
        sizes = sheet_sizes(source, names) if format == "xlsx" else {}
        fitting = _within_limit(names, sizes)
        sheets, by_name = [], layouts(source, format, fitting)
        for name in fitting:
            cells = book.get_sheet_by_name(name, load_merged_cells=format != "ods")
            check_size("sheet_cells", cells.height * cells.width)
            layout = by_name.get(name, Layout())
            if format != "ods":
                layout.merged.extend(cells.merged_cell_ranges or ())
            head = [list(map(_text, row)) for row in islice(_rows(cells, layout), HEAD)]
            if any(map(any, head)):
                position, found = locate(head, wanted)
                columns = names_at(head, position)
                header = Header(columns, source.name, format, sheet=name, row=position + 1)
                sheets.append(_Sheet(cells, layout, head, header, found, visible[name]))
    if not any(each.is_table and each.found == len(set(map(name_key, wanted))) for each in sheets):
        check_size("sheet_cells", sum(sizes.values()))  # the table may be on a sheet passed over
    if not sheets:
        raise InputError("files.empty", file=source.name)
    chosen, *others = _likeliest(sheets, wanted)
    contents = _contents(chosen, wanted)
    if len(sheets) > 1 or len(fitting) < len(names):
        note = Message("files.sheet_read", sheet=chosen.header.sheet, sheets=listed(names))
        contents = replace(contents, notes=(note, *contents.notes))
    return replace(contents, sheets=list(visible), other_sheets=[x.header for x in others])


def _within_limit(names: list[str], sizes: Mapping[str, int]) -> list[str]:
    """The sheets that can be held. A stray cell on one sheet must not stop the use of another."""
    total, too_large = 0, set()
    for name in sorted(sizes, key=sizes.__getitem__):
        total += sizes[name]
        if total > LIMITS["sheet_cells"]:
            too_large.add(name)
    return [name for name in names if name not in too_large]


def _named(sheet: str | int, names: list[str]) -> str:
    """By name, or failing that by number from 1."""
    if sheet in names:
        return str(sheet)
    numbers = {str(number): name for number, name in enumerate(names, 1)}
    by_key = numbers | {name_key(name): name for name in names}
    if name_key(str(sheet)) not in by_key:
        raise InputError("files.unknown_sheet", sheet=str(sheet), sheets=listed(names))
    return by_key[name_key(str(sheet))]


def _likeliest(sheets: list[_Sheet], wanted: Sequence[str]) -> list[_Sheet]:
    """The sheet to read, then any that remain in doubt until columns are named."""

    def merit(sheet: _Sheet) -> tuple[int, bool, bool, bool]:
        # With no names to go by, numbers tell the data from a codebook.
        numbers = not wanted and any(is_numeral(cell) for row in sheet.head for cell in row)
        return sheet.found, sheet.is_table, numbers, sheet.visible

    best = max(map(merit, sheets))
    rivals = [sheet for sheet in sheets if merit(sheet) == best]
    if wanted and len(rivals) > 1 and best[0] == len(set(map(name_key, wanted))):
        raise which_sheet(wanted, [sheet.header for sheet in rivals])
    rivals.sort(key=lambda sheet: -sheet.cells.height)
    return rivals[:1] if wanted else rivals


def _contents(sheet: _Sheet, wanted: Sequence[str]) -> Contents:
    header = sheet.header
    kept = header.positions(wanted)
    loaded, stored = header.with_witnesses(kept), bytearray()

    def rows() -> Iterator[Row]:
        for row in islice(_rows(sheet.cells, sheet.layout), header.row, None):
            stored.extend([type(row[position]) in (int, float) for position in loaded])
            yield list(map(_text, row))

    body = frame_of(rows(), len(header.names)).lazy()
    contents = subjects(header, sheet.head, body, kept, loaded)
    numbers = np.asarray(contents.rows)
    positions = numbers - (header.row or 0) - 1
    numeric = np.frombuffer(stored, np.bool_).reshape(-1, len(loaded))[positions]
    left = (sheet.cells.start or (0, 0))[1]
    percent = {column - left: spans for column, spans in sheet.layout.percent.items()}
    notes = list(contents.notes)
    # A filter may be a passing view or a list of exclusions, so its rows are read and noted.
    if hidden := numbers[_among(sheet.layout.hidden, numbers)].tolist():
        notes.append(Message("files.hidden_rows", n=len(hidden), rows=listed(hidden)))
    return replace(
        contents,
        stored_as_number=dict(zip(loaded, numeric.T, strict=True)),
        shown_as_percent={i: _among(percent[i], numbers) for i in loaded if i in percent},
        notes=tuple(notes),
    )


def _among(spans: Sequence[slice], rows: NDArray[Any]) -> NDArray[np.bool_]:
    """Which of the rows, numbered from 1, lie in the spans, which count from 0."""
    inside = np.zeros(rows[-1], np.bool_)
    for span in spans:
        inside[span] = True
    return np.asarray(inside[rows - 1])


def _rows(sheet: CalamineSheet, layout: Layout) -> Iterator[list[Any]]:
    """From the sheet's first row, but without the empty columns at its left.

    A cell merged down several rows, such as the diagnosis of both eyes, belongs to each of them.
    """
    if not sheet.start:
        return
    left, width = sheet.start[1], sheet.width
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in layout.merged:
        if bottom > top and 0 <= column - left < width:
            starts.setdefault(top, []).append((column - left, bottom))
    formulas: dict[int, list[int]] = {}
    for number, column in layout.uncalculated:
        if 0 <= column - left < width:
            formulas.setdefault(number, []).append(column - left)
    merged: dict[int, tuple[Any, int]] = {}
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    check_size("sheet_cells", max(formulas, default=0) * width)
    # To calamine, last rows that hold nothing but such formulas are outside the sheet.
    beyond = (
        [""] * width for _ in range(sheet.start[0] + sheet.height, max(formulas, default=0) + 1)
    )
    for number, row in enumerate(chain(rows, beyond)):
        if columns := formulas.get(number):
            entered = any(_text(cell) for i, cell in enumerate(row) if i not in columns)
            for column in columns:  # a formula filled down past the data makes no subject
                row[column] = UNCALCULATED if entered or 2 * len(columns) > width else ""
        if merged and any(map(_text, row)):
            for column, (value, bottom) in merged.items():
                if number <= bottom:
                    row[column] = value
        merged.update({column: (row[column], bottom) for column, bottom in starts.get(number, ())})
        yield row


def _text(cell: Any) -> str | None:
    if type(cell) is float:
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    return str(cell).strip() or None
