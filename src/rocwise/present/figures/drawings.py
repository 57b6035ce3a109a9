"""Which function draws each kind of chart."""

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
    ax.tick_params(labelfontfamily=list(canvas.fonts.families))
    ticks = [tick.label1 for tick in (*ax.xaxis.majorTicks, *ax.yaxis.majorTicks)]
    for text in (ax.xaxis.label, ax.yaxis.label, *ticks, *set(ax.texts) - older):
        canvas.set_font(text)
        text.set_parse_math(False)


def draw_diagram(canvas: Canvas, chart: charts.Chart, width: float | None) -> Sheet:
    """Draw a chart that has no axes, for a space of about that width. It has yet to be fitted."""
    ax, older = canvas.ax, set(canvas.ax.texts)
    sheet = Sheet(ax, canvas.lang, canvas.fonts, canvas.look, canvas.opaque)
    if width is not None:
        sheet.aim_at(width)
    DIAGRAMS[type(chart)](sheet, chart)
    for text in set(ax.texts) - older:
        canvas.set_font(text)
        text.set_parse_math(False)
    return sheet
