"""Fagan's nomogram: Bayes' rule as a straight line.

Height is in log odds: falling on the left scale and rising on the right one, so that a line's
midpoint is at half the log of its likelihood ratio.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rocwise.present.charts import FaganChart
from rocwise.present.figures.canvas import MARGIN, NORMAL, SINGLE_COLUMN, SMALL
from rocwise.present.figures.sheet import Sheet
from rocwise.present.figures.styles import dashes
from rocwise.present.figures.ticks import uncrowded
from rocwise.present.palette import SERIES
from rocwise.text import Message

_LEFT, _MIDDLE, _RIGHT = 42.0, 121.0, 200.0
_TOP, _LENGTH = 30.0, 310.0
_FEWEST_DECADES, _MOST_DECADES = 3, 6  # the scales reach 0.1%, or as far as 0.0001% if need be
_TICK_SPACING = 7.5


@dataclass(frozen=True)
class _Scales:
    decades: int

    @property
    def reach(self) -> float:
        return _log_odds(1 - 10.0**-self.decades) + 1e-6

    def y(self, height: float) -> float:
        return _TOP + _LENGTH / 2 * (1 - height / self.reach)


def draw_fagan(sheet: Sheet, chart: FaganChart) -> None:
    """Draw the three scales, and a line for each result of the test."""
    sheet.set_size(SINGLE_COLUMN - 2 * MARGIN, _TOP + _LENGTH + 6)
    shown = map(_log_odds, (chart.prevalence, chart.after_positive, chart.after_negative))
    farthest = max((abs(height) for height in shown if math.isfinite(height)), default=0)
    scales = _Scales(min(max(math.ceil(farthest / math.log(10)), _FEWEST_DECADES), _MOST_DECADES))
    percents = [(_log_odds(p), _plain(100 * p) + "%") for p in _probabilities(scales.decades)]
    ratios = [(math.log(ratio) / 2, _plain(ratio)) for ratio in _ratios(scales.decades)]
    _draw_scale(sheet, scales, _LEFT, "figures.pre_test", [(-h, label) for h, label in percents])
    _draw_scale(sheet, scales, _MIDDLE, "figures.likelihood_ratio", ratios)
    _draw_scale(sheet, scales, _RIGHT, "figures.post_test", percents)
    results = (
        ("terms.test_positive", "terms.lr_positive", chart.lr_positive, chart.after_positive),
        ("terms.test_negative", "terms.lr_negative", chart.lr_negative, chart.after_negative),
    )
    for index, (result, name, ratio, after) in enumerate(results):
        words = {"result": Message(result), "name": Message(name)}
        if math.isnan(ratio) or math.isnan(after):
            label = sheet.label(Message("figures.fagan_undefined", **words))
            sheet.ax.plot([], [], color="none", label=label)
        else:
            line = Message(
                "figures.fagan_line", **words, ratio=ratio, before=chart.prevalence, after=after
            )
            _draw_result(sheet, scales, index, line, chart.prevalence, after)
    sheet.keep_room_for_legend()


def _draw_scale(
    sheet: Sheet, scales: _Scales, x: float, key: str, ticks: Iterable[tuple[float, str]]
) -> None:
    """Ticks come in order of importance; one that would crowd an earlier one has no label."""
    sheet.write(x, 12, sheet.wrap(sheet.word(key), 62, NORMAL))
    side, align = (-1, "right") if x == _LEFT else (1, "left")
    xs, ys = [x, x], [_TOP, _TOP + _LENGTH]
    shown = [(scales.y(height), label) for height, label in ticks if abs(height) <= scales.reach]
    fits = uncrowded((y, _TICK_SPACING) for y, _ in shown)
    for (y, label), has_room in zip(shown, fits, strict=True):
        xs += [math.nan, x, x + side * (3.5 if has_room else 2)]
        ys += [math.nan, y, y]
        if has_room:
            text = sheet.write(x + 5.5 * side, y, label, SMALL, align=align)
            if x == _MIDDLE:  # the lines pass behind these
                text.set_bbox({"fc": "white", "ec": "none", "pad": 0.3})
    sheet.stroke(xs, ys)


def _draw_result(
    sheet: Sheet, scales: _Scales, index: int, label: Message, before: float, after: float
) -> None:
    colour = sheet.colour(index, SERIES[index])
    (line,) = sheet.ax.plot([], [], color=colour, linewidth=1.4, clip_on=False)
    start, end = -_log_odds(before), _log_odds(after)
    if max(abs(start), abs(end)) <= scales.reach:
        ys = [scales.y(height) for height in (start, (start + end) / 2, end)]
        line.set_data([_LEFT, _MIDDLE, _RIGHT], ys)
        line.set(linestyle=dashes(index), marker="o", markersize=3.5, label=sheet.label(label))
    else:
        # Any line would cross the middle scale at a false ratio, so a pointer stands in for it.
        line.set_data([_RIGHT], [scales.y(float(np.clip(end, -scales.reach, scales.reach)))])
        line.set(linestyle="none", marker="^" if end > 0 else "v", markersize=6)
        line.set_label(sheet.label(Message("figures.off_scale", line=label)))


def _probabilities(decades: int) -> list[float]:
    small = [step * 10.0**-power for step in (1, 5, 2) for power in range(1, decades + 1)]
    return [p for rare in [*small, 0.3] for p in (rare, 1 - rare)]


def _ratios(decades: int) -> list[float]:
    powers = range(-decades - 1, decades + 2)
    between = [step * 10.0**power for step in (5, 2) for power in powers[:-1]]
    return [10.0**power for power in powers] + between


def _plain(value: float) -> str:
    return f"{value:,.8f}".rstrip("0").removesuffix(".")


def _log_odds(probability: float) -> float:
    if probability in (0, 1):
        return math.inf if probability else -math.inf
    return math.log(probability / (1 - probability))
