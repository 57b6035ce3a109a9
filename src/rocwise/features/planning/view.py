"""A planned sample size."""

from functools import partial

import numpy as np

from rocwise.core.result import describe
from rocwise.features.planning.plan import SampleSize
from rocwise.present.charts import Axis, Line, LineChart, Mark
from rocwise.present.records import Number, Section, Table
from rocwise.text import Message, Style, Text
from rocwise.views import methods
from rocwise.views.words import term

_PLAIN = ("auc", "null_auc", "second_auc", "correlation", "controls_per_case", "spread_ratio")
_ANSWERS = {
    "auc": "planning.answer_auc",
    "difference": "planning.answer_difference",
    "precision": "planning.answer_precision",
}
_EXPECTED = {"sensitivity": "planning.a_sensitivity", "specificity": "planning.a_specificity"}
_METHODS = {
    "buderer": "planning.method_buderer",
    "delong": "planning.method_delong",
    "delong_logit": "planning.method_delong_logit",
    "obuchowski": "planning.method_obuchowski",
    "wilson": "planning.method_wilson",
}


@describe.register
def _sample_size(plan: SampleSize) -> list[Section]:
    sizes = {"cases": plan.n_cases, "controls": plan.n_controls, "total": plan.n_total}
    rates = [
        Message(key, rate=plan.assumptions[name])
        for name, key in _EXPECTED.items()
        if name in plan.assumptions
    ]
    answer = Message(_ANSWERS[plan.goal], **sizes, **plan.assumptions, rates=rates)
    assumed = [
        [_name(name), Number(value, _style(name))] for name, value in plan.assumptions.items()
    ]
    section = Section(
        title=Message("planning.plan_title"),
        answer=[answer],
        notes=plan.notes,
        tables=[
            Table(
                Message("planning.needed_title"),
                (),
                [[term(k), Number(n, "count")] for k, n in sizes.items()],
            ),
            Table(Message("planning.assumptions_title"), (), assumed),
        ],
        methods=[
            methods.SOFTWARE,
            *(Message(_METHODS[method], **plan.assumptions) for method in plan.methods),
            answer,
        ],
        charts={"plan": partial(_chart, plan, answer)},
        reported=["plan"],
    )
    return [section]


def _name(name: str) -> Text:
    return (
        term(name)
        if name in ("auc", "sensitivity", "specificity", "prevalence")
        else Message(f"planning.assumed_{name}")
    )


def _style(name: str) -> Style:
    return "score" if name in _PLAIN else "rate"


def _chart(plan: SampleSize, answer: Text) -> LineChart:
    totals = np.linspace(0.2, 2, 80) * plan.n_total
    if "power" in plan.curves:  # in the very smallest studies it is not approximated
        totals = totals[[plan.curves["power"](total) > 0 for total in totals]]
    named = Message("planning.planned", n=plan.n_total)
    lines = [
        Line(
            _name(name),
            totals,
            np.array([curve(total) for total in totals]),
            marks=[Mark(named, plan.n_total, curve(plan.n_total))],
        )
        for name, curve in plan.curves.items()
    ]
    x = Axis(Message("figures.subjects"), "count", (0, None))
    y = Axis(_name("margin" if plan.goal == "precision" else "power"), "percent", (0, None))
    return LineChart(Message("planning.plan_title"), [answer], x, y, lines)
