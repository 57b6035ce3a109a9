"""Any graph of lines. It is added to whatever lines the Axes already holds."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

from rocwise.present.charts import ErrorBars, Guide, Histogram, Line, LineChart, Mark, Ribbon
from rocwise.present.figures import styles
from rocwise.present.figures.axes import add_rows, set_x_axis, set_y_axis
from rocwise.present.figures.canvas import Canvas
from rocwise.present.palette import FOLD, GUIDE, INK, MUTED

_BAND_OPACITY = 0.16
_HISTOGRAM_HEIGHT = 0.16  # as a share of the y axis


def draw_lines(canvas: Canvas, chart: LineChart) -> None:
    """Draw the lines with all that goes with them, then fit the axes around them."""
    for line, colour in zip(chart.lines, _colours(canvas, chart.lines), strict=True):
        stroke = _draw_stroke(canvas, line, colour)
        if line.ribbon and (canvas.look.band or line.ribbon.role == "area"):
            _draw_ribbon(canvas, line.ribbon, colour)
        if line.points:
            _draw_error_bars(canvas, line.points, stroke)
        _draw_marks(canvas, line.marks, stroke)
    for guide in chart.guides:
        _draw_guide(canvas, guide)
    set_x_axis(canvas, chart.x)
    set_y_axis(canvas, chart.y)
    if chart.histograms:
        _draw_histograms(canvas, chart.histograms)
    _uncover_marks(canvas)
    add_rows(canvas, chart.rows)


def _colours(canvas: Canvas, lines: Sequence[Line]) -> list[str]:
    """Each series, or group of lines, takes the user's next colour or else the Axes' next."""
    taken: dict[str | int, str] = {}
    greys = [GUIDE, INK]
    colours: list[str] = []
    for index, line in enumerate(lines):
        owner = index if line.group is None else line.group
        if line.group is None and line.role == "fold":
            colours.append(FOLD)
        elif line.group is None and line.role == "reference":
            colours.append(greys[0])
            greys.reverse()
        else:
            if owner not in taken:
                taken[owner] = canvas.colour(len(taken), _next_colour(canvas.ax))
            colours.append(styles.tint(taken[owner], 0.35) if line.role == "fold" else taken[owner])
    return colours


def _next_colour(ax: Axes) -> str:
    (probe,) = ax.plot([], [])  # the only public way to advance the Axes' cycle
    probe.remove()
    return to_hex(probe.get_color())


def _draw_stroke(canvas: Canvas, line: Line, colour: str) -> Line2D:
    (stroke,) = canvas.ax.plot(line.x, line.y, color=colour, label=canvas.label(line.label))
    if line.role == "series":
        index = len(styles.lines_of(canvas.ax, styles.SERIES_ID))
        stroke.set(linestyle=styles.dashes(index), zorder=3, gid=f"{styles.SERIES_ID}-{index}")
    elif line.role == "fold":
        stroke.set(linewidth=styles.line_width(0.45), zorder=1.8)
    else:
        stroke.set_linewidth(styles.line_width(0.65))
    return stroke


def _draw_ribbon(canvas: Canvas, ribbon: Ribbon, colour: str) -> None:
    ax, label = canvas.ax, canvas.label(ribbon.label)
    band = ax.fill_between(ribbon.x, ribbon.low, ribbon.high, fc=colour, lw=0, label=label)
    if not canvas.opaque:
        band.set_alpha(_BAND_OPACITY)
        return
    band.set(facecolor=styles.tint(colour, _BAND_OPACITY), zorder=0.2)
    for edge in (ribbon.low, ribbon.high):  # these still show where another band covers this one
        ax.plot(ribbon.x, edge, color=styles.tint(colour, 0.4), lw=styles.line_width(0.3), zorder=1)


def _draw_error_bars(canvas: Canvas, points: ErrorBars, stroke: Line2D) -> None:
    ax, colour = canvas.ax, stroke.get_color()
    ax.vlines(points.x, points.low, points.high, colour, lw=styles.line_width(0.5), zorder=3)
    size, label = styles.marker_size(0.55), canvas.label(points.label)
    ax.plot(points.x, points.y, "o", color=colour, markersize=size, label=label, zorder=3.5)
    if points.label is None:
        stroke.set(marker="o", markersize=size, markevery=[])  # for the legend alone


def _draw_marks(canvas: Canvas, marks: Sequence[Mark], stroke: Line2D) -> None:
    ax = canvas.ax
    symbols = {}  # rules that agree share one
    for mark in marks:
        place = mark.x, mark.y
        if place not in symbols:
            index = len(styles.lines_of(ax, styles.MARK_ID))
            symbols[place] = styles.marker_style(index, stroke.get_color())
            ax.plot(
                *place, color="none", zorder=4, gid=f"{styles.MARK_ID}-{index}", **symbols[place]
            )
        # The legend has a copy of the symbol, because the one in the graph may have to grow.
        if mark.label is None:
            stroke.set(markevery=[], **symbols[place])
        else:
            ax.plot([], [], color="none", label=canvas.label(mark.label), **symbols[place])


def _uncover_marks(canvas: Canvas) -> None:
    """A mark that would hide earlier ones grows to surround them."""
    marks = styles.lines_of(canvas.ax, styles.MARK_ID)
    pixels = [canvas.ax.transData.transform(np.asarray(mark.get_xydata()))[0] for mark in marks]
    near = styles.marker_size(0.7) / canvas.points_per_pixel
    for index, mark in enumerate(marks):
        n_under = sum(np.hypot(*(pixels[index] - other)) < near for other in pixels[:index])
        if n_under:
            size = styles.marker_size(1 + 0.65 * min(n_under, 2))
            mark.set(markersize=size, markerfacecolor="none", clip_on=False)


def _draw_guide(canvas: Canvas, guide: Guide) -> None:
    ax, label = canvas.ax, canvas.label(guide.label)
    guides = styles.lines_of(ax, styles.GUIDE_ID)
    for earlier in guides:
        if guide.label is not None and earlier.get_label() == label:
            earlier.remove()  # so that the legend lists it once, after the curves
    if guide.direction == "diagonal":
        line = Line2D([0, 1], [0, 1])
        ax.add_artist(line)  # unlike `plot`, this does not stretch the axes
    else:
        line = ax.axhline(guide.at) if guide.direction == "horizontal" else ax.axvline(guide.at)
    line.set(color=GUIDE, linestyle=styles.GUIDE_DASHES, linewidth=styles.line_width(0.5))
    line.set(label=label, gid=f"{styles.GUIDE_ID}-{len(ax.lines)}")


def _draw_histograms(canvas: Canvas, histograms: Sequence[Histogram]) -> None:
    """They stand in a strip added below the y axis' range, where they hide nothing."""
    ax = canvas.ax
    low, high = ax.get_ylim()
    strip = _HISTOGRAM_HEIGHT * (high - low)
    ax.set_yticks([tick for tick in ax.get_yticks() if low <= tick <= high])
    ax.set_ylim(low - strip, high)
    peaks = [np.max(histogram.heights, initial=0) for histogram in histograms]
    unit = 0.85 * strip / (sum(peaks) or 1)
    base = low - 0.05 * strip - unit * peaks[0]
    for histogram, sign, colour in zip(histograms, (1, -1), (MUTED, FOLD), strict=False):
        tops, label = base + sign * unit * histogram.heights, canvas.label(histogram.label)
        ax.stairs(tops, histogram.edges, baseline=base, fill=True, color=colour, lw=0, label=label)
