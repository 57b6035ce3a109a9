"""Charts of lines: ROC, precision-recall, prevalence and planning."""

import numpy as np
from matplotlib.ticker import MaxNLocator

from rocwise.present.charts import (
    LineChart,
    PlanChart,
    PrecisionRecallChart,
    PrevalenceChart,
    RocChart,
)
from rocwise.present.figures.canvas import Canvas
from rocwise.present.figures.legend import add_legend
from rocwise.present.figures.series import draw_lines, guide_style
from rocwise.text import Message, format_number

_PROPORTIONS = (-0.02, 1.02)  # a curve that runs along 0 or 1 stays clear of the frame
_FIFTHS = np.linspace(0, 1, 6)


def draw_line_chart(canvas: Canvas, chart: LineChart) -> None:
    ax = canvas.ax
    canvas.graph(chart.x.label, chart.y.label, aspect=1 if chart.square else 0.75)
    entries = draw_lines(canvas, chart.lines)
    ax.set(xscale=chart.x.scale, yscale=chart.y.scale)
    ax.set(xlim=chart.x.limits, ylim=chart.y.limits)
    for axis, record in ((ax.xaxis, chart.x), (ax.yaxis, chart.y)):
        axis.set_major_formatter("{x:.0%}" if record.style == "percent" else "{x:g}")
    for guide in chart.guides:
        if guide.direction == "diagonal":
            (line,) = ax.plot([0, 1], [0, 1], **guide_style(canvas))
        else:
            across = ax.axhline if guide.direction == "horizontal" else ax.axvline
            line = across(guide.at, **guide_style(canvas))
        if guide.label is not None:
            entries.append((line, guide.label))
    add_legend(canvas, entries)


def draw_roc(canvas: Canvas, chart: RocChart) -> None:
    _unit_square(canvas, Message("figures.false_positive_rate"), Message("terms.sensitivity"))
    (chance,) = canvas.ax.plot([0, 1], [0, 1], **guide_style(canvas))
    add_legend(canvas, [*draw_lines(canvas, chart.lines), (chance, Message("figures.chance"))])


def draw_precision_recall(canvas: Canvas, chart: PrecisionRecallChart) -> None:
    _unit_square(canvas, Message("figures.recall"), Message("figures.precision"))
    (chance,) = canvas.ax.plot([0, 1], [chart.prevalence] * 2, **guide_style(canvas))
    baseline = Message("figures.baseline", prevalence=chart.prevalence)
    add_legend(canvas, [*draw_lines(canvas, [chart.line]), (chance, baseline)])


def draw_prevalence(canvas: Canvas, chart: PrevalenceChart) -> None:
    """The logit axis gives a rare disease as much room as a common one."""
    ax = canvas.ax
    canvas.graph(Message("figures.prevalence_axis"), Message("figures.probability"), aspect=0.75)
    x = np.concatenate([[chart.prevalence], *(line.x for line in chart.lines)])
    low, high = x[x > 0].min(), x[x < 1].max()
    decades = [10.0**-power for power in range(1, 13) if 10.0**-power >= low * 0.999]
    if len(decades) > 4:
        decades = decades[1::2]
    ticks = [*decades[::-1], 0.5, *(1 - tick for tick in decades if 1 - tick <= high + 1e-9)]
    ax.set_xscale("logit")
    ax.set_xticks(ticks, [np.format_float_positional(100 * tick, 10, trim="-") for tick in ticks])
    ax.minorticks_off()
    ax.set(xlim=(low, high), ylim=_PROPORTIONS, yticks=_FIFTHS)
    (stated,) = ax.plot([chart.prevalence] * 2, _PROPORTIONS, **guide_style(canvas))
    label = Message("figures.at_prevalence", prevalence=chart.prevalence)
    entries = draw_lines(canvas, chart.lines, valued=True)
    add_legend(canvas, [(stated, label), *entries], inside=False)


def draw_plan(canvas: Canvas, chart: PlanChart) -> None:
    ax = canvas.ax
    canvas.graph(Message("figures.subjects"), chart.y_label, aspect=0.75)
    entries = draw_lines(canvas, chart.lines)
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda n, _: format_number(n, "count"))
    ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.set(xlim=(0, ax.get_xlim()[1]), ylim=(0, min(ax.get_ylim()[1], _PROPORTIONS[1])))
    add_legend(canvas, entries)


def _unit_square(canvas: Canvas, x_label: Message, y_label: Message) -> None:
    canvas.graph(x_label, y_label, aspect=1)
    canvas.ax.set(xlim=_PROPORTIONS, ylim=_PROPORTIONS, xticks=_FIFTHS, yticks=_FIFTHS, aspect=1)
    canvas.ax.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
