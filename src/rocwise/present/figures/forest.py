"""Estimates with their intervals: a name, a line and the numbers in each row."""

import math
from dataclasses import dataclass

import numpy as np

from rocwise.present.charts import Axis, ForestChart
from rocwise.present.figures import ticks
from rocwise.present.figures.canvas import NORMAL, SMALL, text_height
from rocwise.present.figures.sheet import Sheet
from rocwise.present.figures.styles import GUIDE_DASHES
from rocwise.present.palette import GRID, GUIDE, SERIES
from rocwise.present.records import Number
from rocwise.text import Text

_NAMES_SHARE = 1 / 3  # of the width, at most
_SHORTEST_AXIS = 70.0
_GUTTER = 10.0
_ROW_PADDING = 6.0
_PANEL_GAP = 12.0
_WIDEST_RATIO = 1e3  # limits further than this beyond every estimate run off a log axis


@dataclass(frozen=True)
class _Scale:
    """A panel's axis: the values `low` to `high`, drawn from `left` to `right`."""

    low: float
    high: float
    left: float
    right: float
    logarithmic: bool

    def place(self, value: float) -> float:
        """Where a value goes. One that is off the scale goes to its end."""
        values = np.array([np.clip(value, self.low, self.high), self.low, self.high])
        at, low, high = np.log(values) if self.logarithmic else values
        return float(self.left + (self.right - self.left) * (at - low) / (high - low))


def draw_forest(sheet: Sheet, chart: ForestChart) -> None:
    """Draw the panels one under another, with their names and numbers in common columns."""
    rows = [row for panel in chart.panels for row in panel.rows]
    names = [sheet.text_width(_name(sheet, name), NORMAL) for name, _ in rows]
    values = [sheet.text_width(_written(number), NORMAL) for _, number in rows]
    left, numbers = _GUTTER + max(names, default=0), _GUTTER + max(values, default=0)
    right = max(sheet.width - numbers, left + _SHORTEST_AXIS)
    bottom = -_PANEL_GAP
    for panel in chart.panels:
        scale = _Scale(*_limits(panel), left, right, panel.logarithmic)
        top = bottom + _PANEL_GAP
        bottom = _draw_axis(sheet, panel, scale, top, _draw_rows(sheet, panel, scale, top) + 2)
    sheet.set_size(right + numbers, bottom)


def _draw_rows(sheet: Sheet, panel: ForestChart.Panel, scale: _Scale, top: float) -> float:
    """Returns where the rows end."""
    colour = sheet.colour(0, SERIES[0])
    for label, number in panel.rows:
        name = _name(sheet, label)
        height = text_height(name or " ", NORMAL) + _ROW_PADDING
        y, top = top + height / 2, top + height
        sheet.write(0, y, name, align="left")
        sheet.write(scale.right + _GUTTER, y, _written(number), align="left")
        sheet.stroke([scale.place(number.low), scale.place(number.high)], [y, y], colour, 1.3)
        if scale.low <= number.value <= scale.high:
            sheet.symbols([scale.place(number.value)], [y], "s", 5.5, colour)
        if number.low < scale.low:
            sheet.symbols([scale.left], [y], "<", 5, colour)
        if number.high > scale.high:
            sheet.symbols([scale.right], [y], ">", 5, colour)
    return top


def _draw_axis(
    sheet: Sheet, panel: ForestChart.Panel, scale: _Scale, top: float, y: float
) -> float:
    """Draw the axis at `y`, with its grid up to `top`. Returns where its label ends."""
    length = scale.right - scale.left
    is_percent = any(number.style == "percent" for _, number in panel.rows)
    axis = Axis(
        "", "percent" if is_percent else "number", scale="log" if panel.logarithmic else "linear"
    )
    sheet.stroke([scale.left, scale.right], [y, y])
    for value, words in ticks.labelled(axis, scale.low, scale.high, length / SMALL):
        x = scale.place(value)
        sheet.stroke([x, x], [top, y], GRID, 0.5, zorder=1)
        sheet.stroke([x, x], [y, y + 2.5])
        sheet.write(x, y + 9, words, SMALL)
    if panel.reference is not None:
        x = scale.place(panel.reference)
        sheet.stroke([x, x], [top, y], GUIDE, 0.7, dashes=GUIDE_DASHES)
    title = sheet.wrap(sheet.say(panel.x_label), length + 6 * _GUTTER, NORMAL)
    height = text_height(title, NORMAL)
    sheet.write(scale.left + length / 2, y + 16 + height / 2, title)
    return y + 16 + height


def _limits(panel: ForestChart.Panel) -> tuple[float, float]:
    estimates = [number.value for _, number in panel.rows]
    if panel.reference is not None:
        estimates.append(panel.reference)
    ends = [end for _, number in panel.rows for end in (number.low, number.high)]
    if panel.logarithmic:
        estimates = [value for value in estimates if 0 < value < math.inf] or [1.0]
        lowest, highest = min(estimates) / _WIDEST_RATIO, max(estimates) * _WIDEST_RATIO
        shown = estimates + [end for end in ends if lowest <= end <= highest]
        factor = max((max(shown) / min(shown)) ** 0.06, 1.05)
        return min(shown) / factor, max(shown) * factor
    shown = [value for value in estimates + ends if math.isfinite(value)] or [0.0]
    padding = 0.06 * (max(shown) - min(shown)) or 0.1
    high = max(shown) + padding
    if max(shown) <= 1:  # an area or a proportion has no ticks past 1
        high = min(high, 1 + padding / 4)
    return min(shown) - padding, high


def _name(sheet: Sheet, label: Text) -> str:
    return sheet.wrap(sheet.say(label), _NAMES_SHARE * sheet.width, NORMAL)


def _written(number: Number) -> str:
    return f"{number.head} ({number.interval})" if number.interval else number.head
