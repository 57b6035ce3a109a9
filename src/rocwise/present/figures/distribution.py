"""Scores by class: cases above the axis and controls below it, so that neither hides the other."""

import math

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from rocwise.present.charts import DistributionChart
from rocwise.present.figures.canvas import SMALL, Canvas
from rocwise.present.figures.legend import Entry, add_legend
from rocwise.present.figures.series import marker_style, series_style
from rocwise.present.figures.ticks import log_ticks, round_ticks
from rocwise.present.figures.wrapping import text_height, text_width, wrap
from rocwise.present.palette import CASES, CONTROLS, INK
from rocwise.text import Message


def draw_distribution(canvas: Canvas, chart: DistributionChart) -> None:
    ax, edges = canvas.ax, chart.edges
    canvas.graph(chart.x_label, Message("figures.share"), aspect=0.75)
    if chart.logarithmic:
        ax.set_xscale("log")
        ax.minorticks_off()
    entries: list[Entry] = []
    for name, heights, colour in (
        ("cases", chart.cases, CASES),
        ("controls", -chart.controls, CONTROLS),
    ):
        bars = ax.stairs(heights, edges, fill=True, color=colour, linewidth=0)
        entries.append((bars, Message(f"terms.{name}")))
    reach = 1.08 * max(chart.cases.max(), chart.controls.max())
    ax.vlines(edges, -reach, reach, color="white", linewidth=0.5 * canvas.scale)
    ax.axhline(0, color=INK, linewidth=0.6 * canvas.scale)
    ax.grid(False, axis="x")
    ax.set_ylim(-reach, reach)
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], symmetric=True))
    ax.yaxis.set_major_formatter(lambda share, _: f"{abs(100 * share):.3g}%")
    distinct = dict.fromkeys(cutoff for _, cutoff in chart.cutoffs)  # rules that agree share one
    lines = {
        cutoff: _draw_cutoff(canvas, cutoff, index, len(distinct))
        for index, cutoff in enumerate(distinct)
    }
    entries += [(lines[cutoff], label) for label, cutoff in chart.cutoffs]
    if chart.grades:
        _name_grades(canvas, chart)
    else:
        ticks = log_ticks if chart.logarithmic else round_ticks
        ax.set_xticks(*ticks(*ax.get_xlim(), canvas.width))
    add_legend(canvas, entries, inside=False)


def _draw_cutoff(canvas: Canvas, cutoff: float, index: int, n_cutoffs: int) -> Line2D:
    """Each cutoff has a marker at a height of its own, which tells close ones apart."""
    if not math.isfinite(cutoff):
        return Line2D([], [], linestyle="none")
    style = series_style(canvas, index, 0.8)
    style.update(marker_style(canvas, index, INK), color=INK)
    height = 0.95 - index * min(0.06, 0.9 / n_cutoffs)
    upright = canvas.ax.get_xaxis_transform()
    canvas.ax.plot([cutoff] * 3, [0, height, 1], markevery=[1], transform=upright, **style)
    return Line2D([], [], **style)


def _name_grades(canvas: Canvas, chart: DistributionChart) -> None:
    room = 0.9 * canvas.width / len(chart.grades) - 2
    names = [canvas.say(grade) for grade in chart.grades]
    words = [word for name in names for word in name.split()]
    upright = any(text_width(word, SMALL) > room for word in words)
    labels = [wrap(name, 90 if upright else room, SMALL) for name in names]
    middles = np.convolve(chart.edges, [0.5, 0.5], "valid")
    canvas.ax.set_xticks(middles, labels, rotation=90 * upright, **canvas.font(SMALL))
    depth = text_width if upright else text_height
    canvas.below += max(0, max(depth(label, SMALL) for label in labels) - SMALL)
