"""A sample of every chart, with long names and many series."""

import math

import numpy as np

from rocwise.present import charts
from rocwise.present.charts import Anatomy, Axis, Box, Guide, Line, Mark, Ribbon, Ruler
from rocwise.present.records import Number
from rocwise.text import Message

GRID = np.linspace(0, 1, 41)
LONG_NAME = "Serum concentration of the marker on admission, 入院时血清标志物浓度 (ng/mL)"
CAPTION = [Message("figures.no_font", characters="a long caption")]


def term(name):
    return Message(f"terms.{name}")


def curve(label, power, **more):
    return Line(label, GRID, GRID**power, **more)


def roc_chart(label="marker, AUC 0.833 (0.702–0.914)"):
    band = Ribbon("95% band", GRID, GRID**0.35, GRID**0.1)
    names = ["Closest to top-left: ≥ 52", "Youden: ≥ 52", "Sensitivity ≥ 90%: ≥ 41.5"]
    marks = [Mark(name, x, x**0.2) for name, x in zip(names, [0.2, 0.2, 0.6], strict=True)]
    return charts.roc_chart("ROC", CAPTION, [curve(label, 0.2, ribbon=band, marks=marks)])


def crowded_roc_chart():
    lines = [
        curve(name, power, marks=[Mark(f"{name}: ≥ {x}", x, x**power) for x in (0.1, 0.4)])
        for name, power in zip(
            [LONG_NAME, *"bcdefgh"], [0.05, 0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 2], strict=True
        )
    ]
    return charts.roc_chart(LONG_NAME, [], lines)


def folds_chart():
    folds = [curve(None if i else "Folds", 0.03 + i / 80, role="fold") for i in range(15)]
    return charts.roc_chart("Folds", [], [*folds, curve("Mean", 0.1), curve("Test", 0.13)])


def shares(prevalence, sensitivity=0.99, specificity=0.8):
    return {
        "tp": prevalence * sensitivity,
        "fn": prevalence * (1 - sensitivity),
        "fp": (1 - prevalence) * (1 - specificity),
        "tn": (1 - prevalence) * specificity,
    }


ANATOMIES = [
    Anatomy("sensitivity", "percent", ["tp"], ["tp", "fn"]),
    Anatomy("specificity", "percent", ["tn"], ["tn", "fp"]),
    Anatomy("accuracy", "percent", ["tp", "tn"], ["tp", "fn", "fp", "tn"]),
    Anatomy("ppv", "percent", ["tp"], ["tp", "fp"]),
    Anatomy("npv", "percent", ["tn"], ["tn", "fn"]),
    Anatomy("prevalence", "percent", ["tp", "fn"], ["tp", "fn", "fp", "tn"]),
]


def rates(*args):
    cells = shares(*args)
    return {
        part.measure: sum(map(cells.get, part.numerator)) / sum(map(cells.get, part.denominator))
        for part in ANATOMIES
    }


def people(prevalence, total=10_000):
    return {cell: total * share for cell, share in shares(prevalence).items()}


def prevalence_chart(prevalence):
    x = 1 / (1 + np.geomspace(9999, 1 / 999, 60))
    lines = []
    for name in ("ppv", "npv", "accuracy"):
        band = Ribbon(None, x, rates(x, 0.95, 0.7)[name], rates(x, 0.997, 0.88)[name])
        value = rates(prevalence)[name]
        label = Message("figures.named", name=term(name), value=f"{value:.1%}")
        mark = Mark(None, prevalence, value)
        lines.append(Line(label, x, rates(x)[name], ribbon=band, marks=[mark]))
    across = Axis(Message("figures.prevalence_axis"), "percent", scale="logit")
    up = Axis.proportion(Message("figures.probability"))
    stated = Guide(Message("figures.at_prevalence", prevalence=prevalence), "vertical", prevalence)
    return charts.LineChart(term("prevalence"), CAPTION, across, up, lines, [stated])


def matrix_chart(prevalence):
    values = rates(prevalence)
    panels = [(part, Number(values[part.measure], "percent")) for part in ANATOMIES]
    return charts.MatrixChart("2x2", CAPTION, people(prevalence), panels)


def icon_chart(prevalence, total):
    icons = {cell: round(count) for cell, count in people(prevalence, total).items()}
    icons["tn"] += total - sum(icons.values())
    return charts.IconChart("Icons", CAPTION, people(prevalence), icons, 10_000 / total)


def fagan_chart(prevalence):
    values = rates(prevalence)
    return charts.FaganChart(
        "Fagan", CAPTION, prevalence, 4.95, 0.0125, values["ppv"], 1 - values["npv"]
    )


def distribution_chart(x_label=LONG_NAME, grades=()):
    cases = np.array([0, 0.1, 0.2, 0.4, 0.3])
    cutoffs = [("Top-left: ≥ 3", 3.0), ("Youden: ≥ 3", 3.0), ("Everyone: ≥ -∞", -math.inf)]
    return charts.DistributionChart(
        "Scores", [], x_label, np.arange(6.0), cases, cases[::-1], cutoffs, grades
    )


def forest_chart(name=LONG_NAME):
    areas = [(name, Number(0.82, "index", 0.74, 0.89)), ("b", Number(1, "index", 0.9, 1))]
    gaps = [("a − b", Number(-0.09, "index", -0.17, 0.01)), ("b − c", Number(math.nan, "index"))]
    panel = charts.ForestChart.Panel
    return charts.ForestChart("Forest", CAPTION, [panel("AUC", areas, 0.5), panel(name, gaps, 0)])


def line_chart(x, y, lines, **more):
    return charts.LineChart("A title", CAPTION, x, y, lines, **more)


def calibration_chart():
    x = GRID[2::4]
    groups = charts.ErrorBars("Tenths of risk", x, x**1.2, x**1.6, x**0.8)
    band = Ribbon("95% band", GRID, GRID**1.5, GRID**0.9)
    return line_chart(
        Axis.proportion("Predicted risk"),
        Axis.proportion("Observed risk"),
        [curve("Model", 1.2, ribbon=band, points=groups)],
        guides=[Guide("Ideal", "diagonal")],
        square=True,
        histograms=[
            charts.Histogram(term("cases"), GRID, 9 * GRID[1:]),
            charts.Histogram(term("controls"), GRID, 20 * GRID[:0:-1] ** 3),
        ],
    )


def decision_chart():
    x = GRID[1:-1]
    lines = [
        Line("Model", x, 0.3 * (1 - x) ** 1.5),
        Line("Treat all", x, 0.3 - 0.7 * x / (1 - x), "reference"),
        Line("Treat none", x, 0 * x, "reference"),
    ]
    return line_chart(
        Axis("Threshold", "percent"), Axis("Net benefit", limits=(-0.05, None)), lines
    )


def dot_chart(name=LONG_NAME):
    rng = np.random.default_rng(0)
    scores = {"cases": rng.lognormal(1, 1, 41), "controls": rng.lognormal(0, 1, 400).round(1) + 0.1}
    groups = [
        charts.Dots(term(key), values, tuple(np.quantile(values, [0.25, 0.5, 0.75])))
        for key, values in scores.items()
    ]
    cutoffs = [("Youden: ≥ 1.9", 1.9), ("Sensitivity ≥ 90%: ≥ 0.8", 0.8)]
    return charts.DotChart("Dots", CAPTION, Axis(name, scale="log"), groups, cutoffs)


def odds_chart():
    rows = [
        (LONG_NAME, Number(2.5, "ratio", 1.4, 4.6)),
        ("b", Number(0.2, "ratio", 0.04, 1.1)),
        ("separated", Number(31, "ratio", 2.2, math.inf)),
        ("unknown", Number(1, "ratio", 0, 1e9)),
    ]
    return charts.ForestChart("Odds", [], [charts.ForestChart.Panel("OR", rows, 1, True)])


def flow_chart(name=LONG_NAME):
    def result(key, cases, controls):
        split = [Box(term("diseased"), cases), Box(term("healthy"), controls)]
        return Box(term(key), cases + controls, split)

    results = [result("test_positive", 26, 14), result("test_negative", 15, 58)]
    analysed = Box(name, 115, [*results, result("inconclusive", 1, 1)])
    return charts.FlowChart(
        "Flow", CAPTION, Box("Read", 1130, [analysed], [(name, 1000), ("b", 15)])
    )


def nomogram_chart(name=LONG_NAME):
    stages = [(0, "I"), (1, "II, with oedema"), (2.5, "III"), (3, "不确定"), (30, "IV")]
    risks = [0.01, 0.05, *np.arange(0.1, 0.95, 0.1), 0.95, 0.99]
    predictors = [
        Ruler(name, [(100 * math.log(n) / math.log(30), str(n)) for n in range(1, 31)]),
        Ruler("Albumin", [(12 * n, f"{4.5 - n / 2:g}") for n in range(6)]),
        Ruler("Stage", stages, categorical=True),
        Ruler("Sex", [(0, "female"), (0, "male")], categorical=True),
    ]
    risk = Ruler("Risk", [(100 + 16 * math.log(p / (1 - p)), f"{p:.0%}") for p in risks])
    return charts.NomogramChart("Nomogram", CAPTION, predictors, 190, risk)


TIMED = {"a, development": 9, "a, validation": 6, "b, development": 4, "b, validation": 3}
SAMPLES = {
    "roc": roc_chart(),
    "crowded": crowded_roc_chart(),
    "folds": folds_chart(),
    "prevalence": prevalence_chart(0.001),
    "plan": line_chart(
        Axis(Message("figures.subjects"), "count", (0, None)),
        Axis("Power", "percent", (0, None)),
        [Line("n", 2e6 * GRID, GRID**0.3, marks=[Mark("950,000", 950_000, 0.8)])],
    ),
    "calibration": calibration_chart(),
    "decision": decision_chart(),
    "cutoffs": line_chart(
        Axis(LONG_NAME, scale="log"),
        Axis.proportion("Share"),
        [Line(term("sensitivity"), np.geomspace(0.003, 900, 41), 1 - GRID**2)],
        guides=[Guide("≥ 0.2", "vertical", 0.2)],
    ),
    "time": line_chart(
        Axis("Days", limits=(0, None)),
        Axis("AUC", limits=(0.5, 1)),
        [Line(name, 3650 * GRID, 0.9 - GRID / n, group=name[0]) for name, n in TIMED.items()],
        rows=[charts.AxisRow("At risk", [(365 * n, f"{12_000 - 900 * n:,}") for n in range(11)])],
    ),
    "dots": dot_chart(),
    "odds": odds_chart(),
    "flow": flow_chart(),
    "nomogram": nomogram_chart(),
    "distribution": distribution_chart(),
    "grades": distribution_chart(
        "Grade", ["normal", "probably normal", "不确定", "questionable", "+"]
    ),
    "forest": forest_chart(),
    "matrix": matrix_chart(0.001),
    "icons": icon_chart(0.001, 10_000),
    "people": icon_chart(0.5, 1000),
    "hundred": icon_chart(0.5, 100),
    "tree": charts.TreeChart("Tree", CAPTION, people(0.001), rates(0.001)),
    "fagan": fagan_chart(0.01),
    "fagan_rare": fagan_chart(0.001),
    "fagan_infinite": charts.FaganChart("Fagan", [], 0.5, math.inf, 0, 1, 0),
    "fagan_undefined": charts.FaganChart("Fagan", [], 0.5, 1, math.nan, 0.5, math.nan),
}
