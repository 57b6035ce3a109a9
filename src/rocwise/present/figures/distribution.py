"""Scores by class, as histograms or as dots, with the cutoffs drawn across them."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import FuncFormatter

from rocwise.present.charts import Axis, DistributionChart, DotChart, Dots, Floats
from rocwise.present.figures import styles
from rocwise.present.figures.axes import set_x_axis, set_y_axis
from rocwise.present.figures.canvas import Canvas
from rocwise.present.palette import CASES, CONTROLS, INK, SERIES
from rocwise.text import Message, Text

_GROUP_COLOURS = (CASES, CONTROLS, SERIES[2], *SERIES[4:6], SERIES[0])
_SWARM_WIDTH = 0.8  # as a share of the distance between two groups
_HEAP_WIDTH, _HEAP_HEIGHT = 20, 0.6  # in dots, and in grades


def draw_distribution(canvas: Canvas, chart: DistributionChart) -> None:
    """Draw cases above the axis and controls below it, so that neither hides the other."""
    ax, edges = canvas.ax, chart.edges
    classes = (("terms.cases", chart.cases), ("terms.controls", -chart.controls))
    for (key, heights), colour in zip(classes, _colours(canvas, 2), strict=True):
        ax.stairs(heights, edges, fill=True, color=colour, lw=0, label=canvas.label(Message(key)))
    reach = 1.04 * max(chart.cases.max(), chart.controls.max())
    ax.vlines(edges, -reach, reach, color=ax.get_facecolor(), linewidth=styles.line_width(0.35))
    ax.axhline(0, color=INK, linewidth=styles.line_width(0.45))
    _draw_cutoffs(canvas, chart.cutoffs, upright=True)
    middles = (edges[:-1] + edges[1:]) / 2
    grades = list(zip(middles, chart.grades, strict=False))
    set_x_axis(
        canvas, Axis(chart.x_label, scale="log" if chart.logarithmic else "linear", ticks=grades)
    )
    set_y_axis(canvas, Axis(Message("figures.share"), "percent", (-reach, reach)))
    ax.yaxis.set_major_formatter(FuncFormatter(_unsigned_percent))
    ax.grid(False, axis="x")


def draw_dots(canvas: Canvas, chart: DotChart) -> None:
    """Draw a swarm of dots for each group, with its median and quartiles."""
    ax, size = canvas.ax, styles.marker_size(0.5)
    swarms = []
    for group, colour in zip(chart.groups, _colours(canvas, len(chart.groups)), strict=True):
        values = _heaped(group.values) if chart.y.ticks else np.sort(group.values)
        swarms += ax.plot(np.zeros_like(values), values, "o", color=colour, ms=size, mew=0)
    _draw_quartiles(canvas, chart.groups)
    _draw_cutoffs(canvas, chart.cutoffs, upright=False)
    names = [(index, group.label) for index, group in enumerate(chart.groups)]
    set_x_axis(canvas, Axis("", limits=(-0.5, len(names) - 0.5), ticks=names))
    set_y_axis(canvas, chart.y)
    ax.grid(False, axis="x")
    low, high = ax.get_ylim()
    for index, swarm in enumerate(swarms):
        values = np.nan_to_num(swarm.get_ydata(), neginf=low, posinf=high)
        swarm.set_data(index + _spread(canvas, values, size, len(swarms)), values)


def _colours(canvas: Canvas, n_groups: int) -> list[str]:
    usual = [_GROUP_COLOURS[index % len(_GROUP_COLOURS)] for index in range(n_groups)]
    colours = [canvas.colour(index, colour) for index, colour in enumerate(usual)]
    if n_groups == 2 and colours[0] == colours[1]:
        colours[1] = styles.tint(colours[0], 0.4)
    return colours


def _heaped(grades: Floats) -> Floats:
    """Sorted grades, each spread a little way up and down, since so many dots share it."""
    heaps = [np.empty(0)]
    for grade, n_dots in zip(*np.unique(grades, return_counts=True), strict=True):
        n_rows = math.ceil(n_dots / _HEAP_WIDTH)
        rows = np.arange(n_dots) // _HEAP_WIDTH - (n_rows - 1) / 2
        heaps.append(grade + rows * min(0.09, _HEAP_HEIGHT / n_rows))
    return np.concatenate(heaps)


def _spread(canvas: Canvas, values: Floats, size: float, n_groups: int) -> Floats:
    """How far sideways each of the sorted values goes, so that its dot hides few others."""
    pixels = canvas.ax.transData.transform(np.column_stack([np.zeros_like(values), values]))
    rows = np.floor(pixels[:, 1] * canvas.points_per_pixel / size)
    _, starts, row, lengths = np.unique(
        rows, return_index=True, return_inverse=True, return_counts=True
    )
    rank = np.arange(len(values)) - starts[row]
    # Dots go to alternate sides, from the middle outwards. An even row has no middle dot.
    is_even = lengths[row] % 2 == 0
    steps = np.where(is_even, rank // 2 + 0.5, (rank + 1) // 2) * np.where(rank % 2, 1, -1)
    side_by_side = 1.1 * size * n_groups / canvas.room[0]
    spread: Floats = steps * np.minimum(side_by_side, _SWARM_WIDTH / lengths[row])
    return spread


def _draw_quartiles(canvas: Canvas, groups: Sequence[Dots]) -> None:
    xs: list[float] = []
    ys: list[float] = []
    for x, group in enumerate(groups):
        if group.quartiles:
            for y, reach in zip(group.quartiles, (0.1, 0.22, 0.1), strict=True):
                xs += [x - reach, x + reach, math.nan]
                ys += [y, y, math.nan]
            xs += [x, x, math.nan]
            ys += [group.quartiles[0], group.quartiles[2], math.nan]
    if xs:
        label = canvas.label(Message("figures.quartiles"))
        canvas.ax.plot(xs, ys, "-", color=INK, lw=styles.line_width(0.75), label=label, zorder=3)


def _draw_cutoffs(canvas: Canvas, cutoffs: Sequence[tuple[Text, float]], *, upright: bool) -> None:
    """Each cutoff has a symbol at a place of its own along its line, to tell close ones apart."""
    ax = canvas.ax
    distinct = list(dict.fromkeys(cutoff for _, cutoff in cutoffs))  # rules that agree share one
    for text, cutoff in cutoffs:
        label, index = canvas.label(text), distinct.index(cutoff)
        if not math.isfinite(cutoff):
            ax.plot([], [], color="none", label=label)
            continue
        line = ax.axvline(cutoff) if upright else ax.axhline(cutoff)
        along = [0, 0.95 - index * min(0.06, 0.9 / len(distinct)), 1]
        line.set_data(([cutoff] * 3, along) if upright else (along, [cutoff] * 3))
        line.set(color=INK, linewidth=styles.line_width(0.55), linestyle=styles.dashes(index + 1))
        line.set(label=label, markevery=[1], **styles.marker_style(index, INK))


def _unsigned_percent(share: float, _position: int | None) -> str:
    return f"{abs(100 * share):.3g}%"
