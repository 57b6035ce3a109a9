"""Sets up the axes of a graph from their records: scales, limits, ticks and labels."""

from collections.abc import Sequence
from functools import partial
from itertools import compress

from matplotlib.ticker import NullLocator

from rocwise.present.charts import Axis, AxisRow
from rocwise.present.figures import ticks
from rocwise.present.figures.canvas import LINE_SPACING, Canvas, font_size, text_height
from rocwise.text import Text

_PADDING = 0.02  # a curve that runs along a limit stays clear of the frame


def set_x_axis(canvas: Canvas, axis: Axis) -> None:
    """Set up the x axis, once everything that it must span is drawn."""
    ax, (width, _) = canvas.ax, canvas.room
    if axis.scale != "linear":
        ax.set_xscale(axis.scale)
    if axis.limits != (None, None) or axis.scale == "logit":
        ax.set_xlim(_limits(axis, ax.dataLim.x0, ax.dataLim.x1, ax.dataLim.minposx))
    ax.set_xlabel(_wrapped_label(canvas, axis, width))
    if axis.ticks:
        _name_x_ticks(canvas, axis.ticks)
    else:
        ax.xaxis.set_major_locator(ticks.FittingLocator(axis))
        ax.xaxis.set_major_formatter(ticks.formatter(axis))
    if axis.ticks or axis.scale != "linear":
        ax.xaxis.set_minor_locator(NullLocator())


def set_y_axis(canvas: Canvas, axis: Axis) -> None:
    """Set up the y axis, once everything that it must span is drawn."""
    ax, (width, height) = canvas.ax, canvas.room
    if axis.scale != "linear":
        ax.set_yscale(axis.scale)
    if axis.limits != (None, None):
        ax.set_ylim(_limits(axis, ax.dataLim.y0, ax.dataLim.y1, ax.dataLim.minposy))
    ax.set_ylabel(_wrapped_label(canvas, axis, height))
    size = font_size("ytick.labelsize")
    if axis.ticks:
        places = [place for place, _ in axis.ticks]
        names = [canvas.wrap(canvas.say(name), width / 3, size) for _, name in axis.ticks]
        ax.set_yticks(places, names)
    else:
        ax.yaxis.set_major_locator(ticks.FittingLocator(axis))
        ax.yaxis.set_major_formatter(ticks.formatter(axis))
    if axis.ticks or axis.scale != "linear":
        ax.yaxis.set_minor_locator(NullLocator())


def add_rows(canvas: Canvas, rows: Sequence[AxisRow]) -> None:
    """Write rows of values under the x axis' label, each below its name."""
    ax, size = canvas.ax, font_size("xtick.labelsize")
    write = partial(
        ax.annotate, textcoords="offset points", va="top", size=size, annotation_clip=False
    )
    depth = size / 2
    for row in rows:
        name = canvas.wrap(canvas.say(row.label), canvas.room[0], size, bold=True)
        write(name, (0, 0), (0, -depth), ("axes fraction", ax.xaxis.label), weight="bold")
        depth += text_height(name, size)
        cells = [(x, canvas.say(text)) for x, text in row.cells]
        spans = [(_across(canvas, x), canvas.text_width(words, size) + 3) for x, words in cells]
        for x, words in compress(cells, ticks.uncrowded(spans)):
            write(words, (x, 0), (0, -depth), ("data", ax.xaxis.label), ha="center")
        depth += size * LINE_SPACING


def _limits(axis: Axis, least: float, most: float, least_positive: float) -> tuple[float, float]:
    """The axis' own limits, completed by those of the data."""
    if least > most:  # nothing is drawn
        least = least_positive = most = 0.5
    low, high = axis.limits
    if axis.scale != "linear":
        return low or least_positive, high or most
    low = least if low is None else low
    high = max(most, low) if high is None else high
    padding = _PADDING * (high - low) or _PADDING
    return low - padding, high + padding


def _wrapped_label(canvas: Canvas, axis: Axis, length: float) -> str:
    return canvas.wrap(canvas.say(axis.label), length, font_size("axes.labelsize"))


def _across(canvas: Canvas, x: float) -> float:
    return float(canvas.ax.get_xaxis_transform().transform((x, 0))[0]) * canvas.points_per_pixel


def _name_x_ticks(canvas: Canvas, named: Sequence[tuple[float, Text]]) -> None:
    """Names lie flat if their words fit between the ticks, and stand upright if not."""
    size, (width, _) = font_size("xtick.labelsize"), canvas.room
    places, names = [place for place, _ in named], [canvas.say(name) for _, name in named]
    room = 0.9 * width / len(named) - 2
    upright = any(canvas.text_width(w, size) > room for name in names for w in name.split())
    if upright and room < 6 * size:
        labels = [canvas.wrap(name, 13 * size, size) for name in names]
        depths = [0.9 * text_height(label, size) for label in labels]
        fits = ticks.uncrowded(zip([_across(canvas, x) for x in places], depths, strict=True))
        canvas.ax.set_xticks([*compress(places, fits)], [*compress(labels, fits)], rotation=90)
    else:
        canvas.ax.set_xticks(places, [canvas.wrap(name, room, size) for name in names])
