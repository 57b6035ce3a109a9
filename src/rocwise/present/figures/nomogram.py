"""A model as rulers: each predictor earns points, and their total gives the risk."""

import math
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from rocwise.present.charts import NomogramChart, Ruler
from rocwise.present.figures import ticks
from rocwise.present.figures.canvas import NORMAL, SMALL, text_height
from rocwise.present.figures.sheet import Sheet
from rocwise.present.palette import GRID
from rocwise.text import Message

_NAMES_SHARE = 0.27  # of the width, at most
_WIDEST_LABEL = 70.0
_TICK, _LABEL_GAP, _ROW_GAP = 3.5, 3.0, 9.0


@dataclass(frozen=True)
class _Label:
    x: float
    words: str
    lane: int  # 0 is just over the ruler, 1 just under it, 2 over lane 0, and so on


def draw_nomogram(sheet: Sheet, chart: NomogramChart) -> None:
    """Draw the scale of points, each predictor's, that of total points, and the risk's."""
    points = Ruler(Message("figures.points"), [(n, str(n)) for n in range(0, 101, 10)])
    totals = Ruler(Message("figures.total_points"), _total_ticks(chart.most_points))
    rulers = [points, *chart.predictors, totals, chart.risk]
    # Labels are centred on their ticks, so those at the ends of a ruler reach beyond it.
    reach = max(sheet.text_width(w, SMALL) for ruler in rulers for w in _words(sheet, ruler)) / 2
    left = max(sheet.text_width(_name(sheet, ruler), NORMAL) for ruler in rulers) + reach + 6
    length = sheet.width - reach - left

    first_line, y = _draw_ruler(sheet, points, left, length / 100, 0)
    for predictor in chart.predictors:
        _, y = _draw_ruler(sheet, predictor, left, length / 100, y + _ROW_GAP)
    for n, _ in points.ticks:
        sheet.stroke([left + length * n / 100] * 2, [first_line, y], GRID, 0.5, zorder=1)
    _, y = _draw_ruler(sheet, totals, left, length / chart.most_points, y + 2 * _ROW_GAP)
    _, y = _draw_ruler(sheet, chart.risk, left, length / chart.most_points, y + _ROW_GAP)
    sheet.set_size(sheet.width, y)


def _total_ticks(most_points: float) -> list[tuple[float, str]]:
    steps = MaxNLocator(16, steps=[1, 2, 5, 10]).tick_values(0, most_points)
    labelled = [(points, f"{points:g}") for points in steps if points <= most_points]
    return [*labelled, (most_points, "")] if most_points > labelled[-1][0] else labelled


def _draw_ruler(
    sheet: Sheet, ruler: Ruler, left: float, per_point: float, top: float
) -> tuple[float, float]:
    """Returns the height of the ruler's line, and where its row ends."""
    name = _name(sheet, ruler)
    xs = [left + per_point * points for points, _ in ruler.ticks]
    labels = _labels(sheet, ruler, xs)
    lane_height = max((text_height(label.words, SMALL) for label in labels), default=0)
    over = len({label.lane for label in labels if label.lane % 2 == 0}) * lane_height
    under = len({label.lane for label in labels if label.lane % 2 == 1}) * lane_height
    half_name = text_height(name, NORMAL) / 2
    y = top + max(over + _TICK, half_name)
    sheet.write(0, y, name, align="left")
    if xs:
        sheet.stroke([min(xs), max(xs)], [y, y], width=0.8)
    pen_x, pen_y = [], []
    for x in sorted(set(xs) - {label.x for label in labels}):
        pen_x += [x, x, math.nan]
        pen_y += [y, y - _TICK / 2, math.nan]
    for label in labels:
        side = 1 if label.lane % 2 else -1
        distance = _TICK + label.lane // 2 * lane_height
        pen_x += [label.x, label.x, math.nan]
        pen_y += [y, y + side * distance, math.nan]
        middle = y + side * (distance + 0.5 + text_height(label.words, SMALL) / 2)
        text = sheet.write(label.x, middle, label.words, SMALL)
        if ruler.categorical:  # the longer ticks of other lanes pass behind
            text.set_bbox({"fc": "white", "ec": "none", "pad": 0})
    sheet.stroke(pen_x, pen_y)
    return y, y + max(under + _TICK, half_name)


def _labels(sheet: Sheet, ruler: Ruler, xs: list[float]) -> list[_Label]:
    """Labels fill one lane after another. Numbers that fit in neither of two are left out."""
    waiting = sorted((x, words) for x, words in zip(xs, _words(sheet, ruler), strict=True) if words)
    if not ruler.categorical and waiting:
        waiting.insert(1, waiting.pop())  # both ends come first
    labels: list[_Label] = []
    for lane in range(len(waiting) if ruler.categorical else 2):
        fits = ticks.uncrowded((x, sheet.text_width(w, SMALL) + _LABEL_GAP) for x, w in waiting)
        labels += [_Label(*tick, lane) for tick, fit in zip(waiting, fits, strict=True) if fit]
        waiting = [tick for tick, fit in zip(waiting, fits, strict=True) if not fit]
    return labels


def _words(sheet: Sheet, ruler: Ruler) -> list[str]:
    return [sheet.wrap(sheet.say(text), _WIDEST_LABEL, SMALL) for _, text in ruler.ticks]


def _name(sheet: Sheet, ruler: Ruler) -> str:
    return sheet.wrap(sheet.say(ruler.label), _NAMES_SHARE * sheet.width, NORMAL)
