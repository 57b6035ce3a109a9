"""Bands, partial AUC and average precision."""

from itertools import product

import numpy as np

import rocwise as rw
from benchmarks.coverage.cutoffs import N_RESAMPLES
from benchmarks.coverage.populations import POPULATIONS, SIZES, holds
from benchmarks.tables import across, spread, table

CHECKED_RATES = np.array([0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8])


def simulate(name, sizes, n_studies):
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *sizes])
    _, se, fpr = population.curve()
    partial, own = population.auc(most_fpr=0.1), sizes[0] / sum(sizes)
    precision = {p: population.average_precision(p or own) for p in (None, 0.01)}
    studies = []
    for study in range(n_studies):
        curve = rw.roc(*population.draw(rng, *sizes), n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        pointwise, whole = curve.band(), curve.band(simultaneous=True)
        true = np.interp(whole.false_positive_rate, fpr, se)
        checked = np.searchsorted(whole.false_positive_rate, CHECKED_RATES)
        inside = [((b.low - 1e-9 <= true) & (true <= b.high + 1e-9)) for b in (pointwise, whole)]
        areas = [curve.precision_recall(prevalence=p).average_precision for p in precision]
        studies.append(
            {
                "Pointwise band, at each of seven specificities": inside[0][checked],
                "Simultaneous band, the whole curve": inside[1].all(),
                "Partial AUC, specificity 90% to 100%": holds(
                    curve.partial_auc(specificity=(0.9, 1)).raw, partial
                ),
                "Average precision": holds(areas[0], precision[None]),
                "Average precision at 1% prevalence": holds(areas[1], precision[0.01]),
            }
        )
    return {key: np.mean([each[key] for each in studies], axis=0) for key in studies[0]}


def run(n_studies):
    results = across(simulate, list(product(POPULATIONS, SIZES, [n_studies // 2])))
    by_size = [results[s :: len(SIZES)] for s in range(len(SIZES))]
    rows = [
        [key, *(spread([each[key] for each in cells]) for cells in by_size)] for key in results[0]
    ]
    table(["Cases, controls", *(f"{a}, {b}" for a, b in SIZES)], rows)
