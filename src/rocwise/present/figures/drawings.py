"""Which function draws each kind of chart."""

import math
from collections.abc import Callable
from typing import Any

from rocwise.present import charts
from rocwise.present.figures import (
    distribution,
    fagan,
    flow,
    forest,
    icons,
    lines,
    matrix,
    nomogram,
    tree,
)
from rocwise.present.figures.canvas import Canvas
from rocwise.present.figures.sheet import Sheet

GRAPHS: dict[type, Callable[[Canvas, Any], None]] = {
    charts.LineChart: lines.draw_lines,
    charts.DistributionChart: distribution.draw_distribution,
    charts.DotChart: distribution.draw_dots,
}
DIAGRAMS: dict[type, Callable[[Sheet, Any], None]] = {
    charts.ForestChart: forest.draw_forest,
    charts.FlowChart: flow.draw_flow,
    charts.NomogramChart: nomogram.draw_nomogram,
    charts.MatrixChart: matrix.draw_matrix,
    charts.IconChart: icons.draw_icons,
    charts.TreeChart: tree.draw_tree,
    charts.FaganChart: fagan.draw_fagan,
}


def draw_graph(canvas: Canvas, chart: charts.Chart) -> None:
    """Draw a chart that has axes, with labelled artists but no legend."""
    ax, older = canvas.ax, set(canvas.ax.texts)
    GRAPHS[type(chart)](canvas, chart)
    # Ticks are made again at each drawing, when other settings may be in force.
    for axis in (ax.xaxis, ax.yaxis):
        size = axis.majorTicks[0].label1.get_fontsize()
        axis.set_tick_params(labelfontfamily=list(canvas.fonts.families), labelsize=size)
    ticks = [tick.label1 for tick in (*ax.xaxis.majorTicks, *ax.yaxis.majorTicks)]
    for text in (ax.xaxis.label, ax.yaxis.label, *ticks, *set(ax.texts) - older):
        canvas.set_font(text)
        text.set_parse_math(False)


def draw_diagram(canvas: Canvas, chart: charts.Chart, room: tuple[float, float] | None) -> Sheet:
    """Draw a chart that has no axes, to suit a space of that size. It has yet to be fitted."""
    across, down = room or (math.inf, math.inf)
    sheet = _sketch(canvas, chart, across)
    excess = sheet.height / down
    if excess > 1.1:
        # It must shrink to fit the height, which leaves room for a wider, shorter layout.
        sheet.erase()
        sheet = _sketch(canvas, chart, across * math.sqrt(excess))
    return sheet


def _sketch(canvas: Canvas, chart: charts.Chart, width: float) -> Sheet:
    sheet = Sheet(canvas.ax, canvas.lang, canvas.fonts, canvas.look, canvas.opaque)
    sheet.aim_at(width)
    DIAGRAMS[type(chart)](sheet, chart)
    return sheet
