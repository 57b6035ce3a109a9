"""A 2x2 table, beside statsmodels' score intervals for the same measures."""

from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table


def by_statsmodels(tp, fn, fp, tn):
    proportions = (tp, fn), (tn, fp), (tp, fp), (tn, fn), (tp + tn, fp + fn)
    limits = [proportion_confint(x, x + rest, method="wilson") for x, rest in proportions]
    for x1, x2, compare in ((tp, fp, "ratio"), (fn, tn, "ratio"), (tp, fp, "odds-ratio")):
        options = {"method": "score", "compare": compare, "correction": False}
        limits.append(confint_proportions_2indep(x1, tp + fn, x2, fp + tn, **options))
    return limits


def run(*_):
    cells = {"tp": 670, "fn": 74, "fp": 202, "tn": 640}
    ours, theirs = (
        seconds(lambda: rw.from_counts(**cells)),
        seconds(lambda: by_statsmodels(**cells)),
    )
    header = ["from_counts, 12 measures", "statsmodels, 8 measures", "Lead"]
    table(header, [[duration(ours), duration(theirs), f"{theirs / ours:.1f}×"]])
