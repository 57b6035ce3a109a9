"""Estimates with their intervals: a name, a line and the numbers in each row."""

import math

import numpy as np

from rocwise.present.charts import ForestChart
from rocwise.present.figures.canvas import DOUBLE_COLUMN, MARGIN, NORMAL, SMALL, Canvas
from rocwise.present.figures.series import guide_style
from rocwise.present.figures.ticks import round_ticks
from rocwise.present.figures.wrapping import text_height, text_width, wrap
from rocwise.present.palette import GRID, SERIES
from rocwise.present.records import Number
from rocwise.text import Text

_WIDEST_NAME = 170.0
_GUTTER = 14.0
_ROW_PADDING = 6.0
_PANEL_GAP = 12.0


def draw_forest(canvas: Canvas, chart: ForestChart) -> None:
    rows = [row for panel in chart.panels for row in panel.rows]
    names_width = max(text_width(_name(canvas, name), NORMAL) for name, _ in rows)
    numbers_width = max(text_width(_written(number), NORMAL) for _, number in rows)
    span = names_width + _GUTTER, DOUBLE_COLUMN - 2 * MARGIN - numbers_width - _GUTTER
    bottom = -_PANEL_GAP
    for panel in chart.panels:
        bottom = _draw_panel(canvas, panel, bottom + _PANEL_GAP, span)
    canvas.sheet(DOUBLE_COLUMN, bottom)


def _draw_panel(
    canvas: Canvas, panel: ForestChart.Panel, top: float, span: tuple[float, float]
) -> float:
    """Draw a panel whose axis covers `span`, and return where it ends."""
    limits = _limits(panel)

    def place(value: float) -> float:
        return float(np.interp(value, limits, span))  # an infinite limit runs to the axis' end

    y = top
    for label, number in panel.rows:
        name = _name(canvas, label)
        height = text_height(name or " ", NORMAL) + _ROW_PADDING
        middle, y = y + height / 2, y + height
        canvas.write(0, middle, name, align="left")
        canvas.write(span[1] + _GUTTER, middle, _written(number), align="left")
        canvas.stroke([place(number.low), place(number.high)], [middle] * 2, SERIES[0], 1.3)
        canvas.ax.plot(
            place(number.value), middle, "s", color=SERIES[0], ms=4.5 * canvas.scale, zorder=3
        )
    y += 2
    if panel.reference is not None:
        canvas.ax.plot([place(panel.reference)] * 2, [top, y], **guide_style(canvas))
    canvas.stroke(span, [y, y])
    percent = any(number.style == "percent" for _, number in panel.rows)
    ticks, labels = round_ticks(*limits, span[1] - span[0], percent=percent)
    for tick, words in zip(ticks, labels, strict=True):
        canvas.stroke([place(tick)] * 2, [top, y], GRID, 0.5, zorder=1)
        canvas.stroke([place(tick)] * 2, [y, y + 2.5])
        canvas.write(place(tick), y + 9, words, SMALL)
    title = wrap(canvas.say(panel.x_label), span[1] - span[0], NORMAL)
    height = text_height(title, NORMAL)
    canvas.write(sum(span) / 2, y + 16 + height / 2, title)
    return y + 16 + height


def _limits(panel: ForestChart.Panel) -> tuple[float, float]:
    values = [value for _, row in panel.rows for value in (row.low, row.value, row.high)]
    finite = [value for value in (*values, panel.reference) if value is not None]
    finite = [value for value in finite if math.isfinite(value)] or [0.0]
    padding = 0.06 * (max(finite) - min(finite)) or 0.1
    high = max(finite) + padding
    return min(finite) - padding, min(high, 1 + padding / 4) if max(finite) <= 1 else high


def _name(canvas: Canvas, label: Text) -> str:
    return wrap(canvas.say(label), _WIDEST_NAME, NORMAL)


def _written(number: Number) -> str:
    return f"{number.head} ({number.interval})" if number.interval else number.head
