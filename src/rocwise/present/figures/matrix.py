"""The 2x2 table, once for each measure, with the cells of its fraction marked."""

import math
from collections.abc import Sequence

from rocwise.present.charts import Anatomy, Counts, MatrixChart
from rocwise.present.figures.canvas import DOUBLE_COLUMN, LARGE, MARGIN, SMALL
from rocwise.present.figures.sheet import Sheet
from rocwise.present.palette import CELL_COLOURS, CELL_INKS, FOLD, INK, MUTED
from rocwise.present.records import Number
from rocwise.text import format_number

_PLACES = {"tp": (0, 0), "fp": (1, 0), "fn": (0, 1), "tn": (1, 1)}  # column and row
_COLUMNS = 3
_CELL_WIDTH, _CELL_HEIGHT, _CELL_GAP = 58.0, 30.0, 4.0
_ROW_NAMES_WIDTH = 40.0
_TABLE_WIDTH = 2 * _CELL_WIDTH + _CELL_GAP
_TABLE_TOP = 30.0
_PANEL_WIDTH, _PANEL_HEIGHT = 173.0, 124.0
_KEY_HEIGHT = 12.0


def draw_matrix(sheet: Sheet, chart: MatrixChart) -> None:
    """Draw a small table for each measure, three in a row."""
    bottom = math.ceil(len(chart.panels) / _COLUMNS) * _PANEL_HEIGHT
    sheet.set_size(DOUBLE_COLUMN - 2 * MARGIN, bottom + _KEY_HEIGHT)
    for index, (anatomy, number) in enumerate(chart.panels):
        row, column = divmod(index, _COLUMNS)
        left, top = column * _PANEL_WIDTH + _ROW_NAMES_WIDTH, row * _PANEL_HEIGHT
        _write_measure(sheet, chart.counts, anatomy, number, left + _TABLE_WIDTH / 2, top)
        _draw_table(sheet, chart.counts, anatomy, left, top + _TABLE_TOP)
    _draw_key(sheet, bottom + _KEY_HEIGHT / 2)


def _write_measure(
    sheet: Sheet, counts: Counts, anatomy: Anatomy, number: Number, x: float, top: float
) -> None:
    name = sheet.word(f"terms.{anatomy.measure}")
    value = format_number(number.value, number.style)
    room = _TABLE_WIDTH + 10
    sheet.write(x, top + 9, f"{name} {value}", LARGE, bold=True, within=room)
    fraction = f"{_sum(counts, anatomy.numerator)} / {_sum(counts, anatomy.denominator)}"
    y = top + _TABLE_TOP + 2 * _CELL_HEIGHT + _CELL_GAP + 10
    sheet.write(x, y, f"= {fraction}", within=room)


def _sum(counts: Counts, cells: Sequence[str]) -> str:
    if len(cells) not in (2, 3):
        return format_number(sum(counts[cell] for cell in cells), "count")
    return "({})".format(" + ".join(format_number(counts[cell], "count") for cell in cells))


def _draw_table(sheet: Sheet, counts: Counts, anatomy: Anatomy, left: float, top: float) -> None:
    xs = left, left + _CELL_WIDTH + _CELL_GAP
    ys = top, top + _CELL_HEIGHT + _CELL_GAP
    for x, truth in zip(xs, ("diseased", "healthy"), strict=True):
        sheet.write(x + _CELL_WIDTH / 2, top - 7, sheet.word(f"terms.{truth}"), SMALL)
    for y, result in zip(ys, ("test_positive", "test_negative"), strict=True):
        name = sheet.wrap(sheet.word(f"terms.{result}"), _ROW_NAMES_WIDTH - 5, SMALL)
        sheet.write(left - 4, y + _CELL_HEIGHT / 2, name, SMALL, align="right")
    for cell, (column, row) in _PLACES.items():
        x, y = xs[column], ys[row]
        if cell in anatomy.denominator:
            sheet.box((x, y), (_CELL_WIDTH, _CELL_HEIGHT), CELL_COLOURS[cell])
            ink = CELL_INKS[cell]
        else:
            sheet.box((x, y), (_CELL_WIDTH, _CELL_HEIGHT), edge=FOLD)
            ink = MUTED
        if cell in anatomy.numerator:
            _outline(sheet, x, y, _CELL_WIDTH, _CELL_HEIGHT)
        x, room = x + _CELL_WIDTH / 2, _CELL_WIDTH - 7
        sheet.write(x, y + 9, sheet.word(f"terms.{cell}"), SMALL, colour=ink, within=room)
        count, bold = format_number(counts[cell], "count"), cell in anatomy.numerator
        sheet.write(x, y + 21, count, LARGE, colour=ink, bold=bold, within=room)


def _outline(sheet: Sheet, x: float, y: float, width: float, height: float) -> None:
    """A white line inside the black one keeps it visible around a dark cell."""
    sheet.box((x + 1, y + 1), (width - 2, height - 2), edge="white", edge_width=1.6)
    sheet.box((x, y), (width, height), edge=INK, edge_width=1.6)


def _draw_key(sheet: Sheet, y: float) -> None:
    x = _ROW_NAMES_WIDTH
    numerator = sheet.word("figures.numerator")
    _outline(sheet, x, y - 4, 16, 8)
    sheet.write(x + 21, y, numerator, align="left")
    x += 41 + sheet.text_width(numerator, LARGE)
    for cell, (column, row) in _PLACES.items():
        sheet.box((x + 8 * column, y - 4.5 + 4.5 * row), (8, 4.5), CELL_COLOURS[cell])
    sheet.write(x + 21, y, sheet.word("figures.denominator"), align="left")
