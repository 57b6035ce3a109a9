"""Fagan's nomogram: Bayes' rule as a straight line.

Height is in log odds: falling on the left scale and rising on the right one, so that a line's
midpoint is at half the log of its likelihood ratio.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from matplotlib.lines import Line2D

from rocwise.present.charts import FaganChart
from rocwise.present.figures.canvas import NORMAL, SINGLE_COLUMN, SMALL, Canvas
from rocwise.present.figures.legend import Entry, add_legend
from rocwise.present.figures.series import series_style
from rocwise.present.figures.wrapping import wrap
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


def draw_fagan(canvas: Canvas, chart: FaganChart) -> None:
    canvas.sheet(SINGLE_COLUMN, _TOP + _LENGTH + 6)
    shown = map(_log_odds, (chart.prevalence, chart.after_positive, chart.after_negative))
    farthest = max((abs(height) for height in shown if math.isfinite(height)), default=0)
    scales = _Scales(min(max(math.ceil(farthest / math.log(10)), _FEWEST_DECADES), _MOST_DECADES))
    percents = [(_log_odds(p), _plain(100 * p) + "%") for p in _probabilities(scales.decades)]
    ratios = [(math.log(ratio) / 2, _plain(ratio)) for ratio in _ratios(scales.decades)]
    _draw_scale(canvas, scales, _LEFT, "pre_test", [(-h, label) for h, label in percents])
    _draw_scale(canvas, scales, _MIDDLE, "likelihood_ratio", ratios)
    _draw_scale(canvas, scales, _RIGHT, "post_test", percents)
    entries = [
        _draw_result(canvas, scales, "positive", chart, chart.lr_positive, chart.after_positive),
        _draw_result(canvas, scales, "negative", chart, chart.lr_negative, chart.after_negative),
    ]
    add_legend(canvas, entries, inside=False)


def _draw_scale(
    canvas: Canvas, scales: _Scales, x: float, name: str, ticks: Iterable[tuple[float, str]]
) -> None:
    """Ticks come in order of importance; one that would crowd an earlier one has no label."""
    canvas.write(x, 12, wrap(canvas.word(f"figures.{name}"), 62, NORMAL))
    side, align = (-1, "right") if x == _LEFT else (1, "left")
    xs, ys = [x, x], [_TOP, _TOP + _LENGTH]
    taken: list[float] = []
    for height, label in ticks:
        y = scales.y(height)
        if abs(height) > scales.reach:
            continue
        has_room = all(abs(y - other) >= _TICK_SPACING for other in taken)
        xs += [math.nan, x, x + side * (3.5 if has_room else 2)]
        ys += [math.nan, y, y]
        if has_room:
            taken.append(y)
            text = canvas.write(x + 5.5 * side, y, label, SMALL, align=align)
            if x == _MIDDLE:  # the lines pass behind these
                text.set_bbox({"fc": "white", "ec": "none", "pad": 0.3})
    canvas.stroke(xs, ys)


def _draw_result(
    canvas: Canvas, scales: _Scales, sign: str, chart: FaganChart, ratio: float, after: float
) -> Entry:
    names = {"result": Message(f"terms.test_{sign}"), "name": Message(f"terms.lr_{sign}")}
    if math.isnan(ratio) or math.isnan(after):
        return Line2D([], [], linestyle="none"), Message("figures.fagan_undefined", **names)
    label = Message(
        "figures.fagan_line", **names, ratio=ratio, before=chart.prevalence, after=after
    )
    style = series_style(canvas, int(sign == "negative"))
    style.update(clip_on=False, markersize=3.5 * canvas.scale)
    start, end = -_log_odds(chart.prevalence), _log_odds(after)
    if max(abs(start), abs(end)) <= scales.reach:
        ys = [scales.y(height) for height in (start, (start + end) / 2, end)]
        (line,) = canvas.ax.plot([_LEFT, _MIDDLE, _RIGHT], ys, marker="o", **style)
        return line, label
    # Any line would cross the middle scale at a false ratio, so a pointer stands in for it.
    style |= {"linestyle": "none", "markersize": 6 * canvas.scale}
    y = scales.y(float(np.clip(end, -scales.reach, scales.reach)))
    (pointer,) = canvas.ax.plot(_RIGHT, y, marker="^" if end > 0 else "v", **style)
    return pointer, Message("figures.off_scale", line=label)


def _probabilities(decades: int) -> list[float]:
    small = [step * 10.0**-power for step in (1, 5, 2) for power in range(1, decades + 1)]
    return [p for rare in [*small, 0.3] for p in (rare, 1 - rare)]


def _ratios(decades: int) -> list[float]:
    powers = range(-decades - 1, decades + 2)
    return [
        step * 10.0**power for step in (1, 5, 2) for power in powers[: -1 if step > 1 else None]
    ]


def _plain(value: float) -> str:
    return f"{value:,.8f}".rstrip("0").removesuffix(".")


def _log_odds(probability: float) -> float:
    if probability in (0, 1):
        return math.inf if probability else -math.inf
    return math.log(probability / (1 - probability))
