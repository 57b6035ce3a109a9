"""The four charts that a LineChart can express, as LineCharts."""

from dataclasses import replace

from rocwise.present import charts
from rocwise.present.charts import Axis, Guide, LineChart
from rocwise.text import Message


def modern(chart: charts.Chart) -> charts.Chart:
    title, caption = chart.title, chart.caption
    if isinstance(chart, charts.RocChart):
        return charts.roc_chart(title, caption, chart.lines)
    if isinstance(chart, charts.PrecisionRecallChart):
        x, y = (Axis.proportion(Message(key)) for key in ("figures.recall", "figures.precision"))
        label = Message("figures.baseline", prevalence=chart.prevalence)
        guide = Guide(label, "horizontal", chart.prevalence)
        return LineChart(title, caption, x, y, [chart.line], [guide], square=True)
    if isinstance(chart, charts.PrevalenceChart):
        x = Axis(Message("figures.prevalence_axis"), "percent", scale="logit")
        y = Axis.proportion(Message("figures.probability"))
        label = Message("figures.at_prevalence", prevalence=chart.prevalence)
        lines = [
            replace(
                line,
                label=Message("figures.named", name=line.label, value=line.marks[0].label),
                marks=[replace(line.marks[0], label=None)],
            )
            for line in chart.lines
        ]
        return LineChart(title, caption, x, y, lines, [Guide(label, "vertical", chart.prevalence)])
    if isinstance(chart, charts.PlanChart):
        x = Axis(Message("figures.subjects"), "count", (0, None))
        return LineChart(title, caption, x, Axis(chart.y_label, "percent", (0, None)), chart.lines)
    return chart
