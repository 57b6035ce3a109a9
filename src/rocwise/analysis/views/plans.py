"""A planned sample size."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rocwise.analysis.views import methods
from rocwise.analysis.views.words import label, term
from rocwise.present.charts import Line, Mark, PlanChart
from rocwise.present.records import Number, Section, Table
from rocwise.text import Message, Style, Text

if TYPE_CHECKING:
    from rocwise.analysis.planning import SampleSize

_PLAIN = ("auc", "null_auc", "second_auc", "correlation", "controls_per_case")


def section(plan: "SampleSize") -> Section:
    sizes = {"cases": plan.n_cases, "controls": plan.n_controls, "total": plan.n_total}
    answer = Message(f"answers.plan_{plan.goal}", **sizes, **plan.assumptions)
    assumed = [
        [_name(name), Number(value, _style(name))] for name, value in plan.assumptions.items()
    ]
    return Section(
        title=label("plan_title"),
        answer=[answer],
        notes=plan.notes,
        tables=[
            Table(
                label("needed_title"), (), [[term(k), Number(n, "count")] for k, n in sizes.items()]
            ),
            Table(label("assumptions_title"), (), assumed),
        ],
        methods=[methods.SOFTWARE, *(methods.sentence(f"plan_{m}") for m in plan.methods), answer],
        charts={"plan": partial(_chart, plan, answer)},
        reported=["plan"],
    )


def _name(name: str) -> Text:
    return (
        term(name) if name in ("auc", "sensitivity", "specificity", "prevalence") else label(name)
    )


def _style(name: str) -> Style:
    return "score" if name in _PLAIN else "rate"


def _chart(plan: "SampleSize", answer: Text) -> PlanChart:
    totals, planned = np.linspace(0.2, 2, 80) * plan.n_total, np.array([float(plan.n_total)])
    named = label("planned", n=plan.n_total)
    lines = [
        Line(_name(name), totals, curve(totals), marks=[Mark(named, planned[0], curve(planned)[0])])
        for name, curve in plan._curves.items()
    ]
    y_label = label("margin" if plan.goal == "precision" else "power")
    return PlanChart(label("plan_title"), [answer], lines, y_label)
