"""The power that planned studies really have, under the tests that rocwise reports."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import seeded
from benchmarks.coverage.populations import Population, draw_markers
from benchmarks.tables import across, percent, table

PLANS = [
    *({"auc": auc} for auc in (0.65, 0.75, 0.85, 0.9)),
    *({"auc": auc, "controls_per_case": 10} for auc in (0.75, 0.85)),
    {"auc": 0.75, "controls_per_case": 10, "spread_ratio": 2},
    {"auc": 0.9, "controls_per_case": 10, "spread_ratio": 2},
    {"auc": 0.8, "controls_per_case": 200},
    {"auc": 0.75, "controls_per_case": 0.1},
    {"auc": 0.9, "null_auc": 0.8},
    {"auc": 0.95, "null_auc": 0.85, "controls_per_case": 4},
    {"auc": 0.85, "second_auc": 0.75, "correlation": 0.45},
    {"auc": 0.9, "second_auc": 0.7, "correlation": 0.4, "controls_per_case": 10},
]


def power(plan, method, spread, n_studies):
    """Markers that correlate at 0.5 have AUCs that correlate at 0.4 to 0.45."""
    asked = plan if method is None else plan | {"method": method, "spread_ratio": None}
    size, rng, found = rw.sample_size(**asked), seeded(plan, method), []
    sizes = size.n_cases, size.n_controls
    areas = [plan[key] for key in ("auc", "second_auc") if key in plan]
    populations = [Population.with_auc(auc, plan.get("spread_ratio", spread)) for auc in areas]
    for _ in range(n_studies):
        truth, scores, _ = draw_markers(rng, populations, sizes)
        if len(scores) == 2:
            found.append(rw.compare(truth, scores).pairs[0].difference.low > 0)
        else:
            found.append(rw.roc(truth, scores["m0"]).auc.low > plan.get("null_auc", 0.5))
    return sizes, np.mean(found)


def run(n_studies):
    columns = [(None, 1), (None, 2), ("obuchowski", 1)]
    found = across(power, [(plan, *column, n_studies) for plan in PLANS for column in columns])
    rows = []
    for i, plan in enumerate(PLANS):
        (ours, planned), (_, spread), (textbook, by_textbook) = found[3 * i : 3 * i + 3]
        named = ", ".join(f"{key}={value}" for key, value in plan.items())
        cells = "{}/{}".format(*ours), percent(planned), percent(spread)
        rows.append([f"`{named}`", *cells, "{}/{}".format(*textbook), percent(by_textbook)])
    header = ["Plan", "Cases/controls", "Power", "If cases are twice as spread"]
    table([*header, "By Obuchowski's formula", "Its power"], rows)
