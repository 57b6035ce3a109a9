"""Lines with their bands and marks, which all the curve charts share."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.lines import Line2D

from rocwise.present.charts import Line, Mark
from rocwise.present.figures.canvas import Canvas
from rocwise.present.figures.legend import Entry
from rocwise.present.palette import FOLD, GUIDE, SERIES, SERIES_DASHES
from rocwise.text import Message

_MARKERS = "os^DvpP<>X*h"
_MARKER_SIZE = 5.5


def series_style(canvas: Canvas, index: int, width: float = 1.4) -> dict[str, Any]:
    # The extra step on each lap keeps a repeated colour from repeating its dashes.
    dashes = SERIES_DASHES[(index + index // len(SERIES)) % len(SERIES_DASHES)]
    return {
        "color": SERIES[index % len(SERIES)],
        "linestyle": (0, dashes) if dashes else "-",
        "linewidth": width * canvas.scale,
    }


def marker_style(canvas: Canvas, index: int, colour: str) -> dict[str, Any]:
    return {
        "marker": _MARKERS[index % len(_MARKERS)],
        "markeredgecolor": colour,
        "markerfacecolor": "white",
        "markeredgewidth": canvas.scale,
        "markersize": _MARKER_SIZE * canvas.scale,
    }


def guide_style(canvas: Canvas) -> dict[str, Any]:
    return {"color": GUIDE, "linestyle": (0, (4, 3)), "linewidth": 0.7 * canvas.scale}


def draw_lines(canvas: Canvas, lines: Sequence[Line], *, valued: bool = False) -> list[Entry]:
    """Draw lines, each with its band and marks, and return their legend in that order.

    If `valued`, a mark's label is its line's value there, and the two share an entry.
    """
    ax = canvas.ax
    entries: list[Entry] = []
    marked: list[Mark] = []
    n_series = 0
    for line in lines:
        style: dict[str, Any]
        if line.role == "fold":
            style = {"color": FOLD, "linewidth": 0.6 * canvas.scale, "zorder": 1.8}
        else:
            style = series_style(canvas, n_series) | {"zorder": 3}
            n_series += 1
        colour = style["color"]
        (stroke,) = ax.plot(line.x, line.y, **style)
        if line.label is not None and not (valued and line.marks):
            entries.append((stroke, line.label))
        if ribbon := line.ribbon:
            band = ax.fill_between(ribbon.x, ribbon.low, ribbon.high, fc=colour, alpha=0.16, lw=0)
            if ribbon.label is not None:
                entries.append((band, ribbon.label))
        if points := line.points:
            ax.vlines(points.x, points.low, points.high, color=colour, lw=0.7)
            ax.plot(points.x, points.y, "o", color=colour, ms=3)
        markers: dict[tuple[float, float], Line2D] = {}  # rules that agree share one
        for mark in line.marks:
            if (mark.x, mark.y) not in markers:
                markers[mark.x, mark.y] = _draw_mark(canvas, mark, colour, marked)
                marked.append(mark)
            marker = markers[mark.x, mark.y]
            if valued and line.label is not None:
                label = Message("figures.named", name=line.label, value=mark.label)
                entries.append(((stroke, marker), label))
            elif mark.label is not None:
                entries.append((marker, mark.label))
    return entries


def _draw_mark(canvas: Canvas, mark: Mark, colour: str, earlier: Sequence[Mark]) -> Line2D:
    """A mark that would hide earlier ones grows to surround them. Returns its legend handle."""
    n_under = sum(
        math.isclose(mark.x, other.x, rel_tol=0.02, abs_tol=0.01) and abs(mark.y - other.y) < 0.02
        for other in earlier
    )
    style = marker_style(canvas, len(earlier), colour)
    style["linestyle"] = "none"
    handle = Line2D([], [], **style)
    if n_under:
        grown = (_MARKER_SIZE + 3.5 * min(n_under, 2)) * canvas.scale
        style.update(markersize=grown, markerfacecolor="none")
    canvas.ax.plot(mark.x, mark.y, clip_on=False, zorder=4, **style)
    return handle
