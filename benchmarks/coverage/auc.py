"""The interval of the AUC. It needs no resamples, so it gets ten times the studies."""

from itertools import product

import numpy as np

import rocwise as rw
from benchmarks.coverage.populations import POPULATIONS, SIZES, holds
from benchmarks.tables import across, spread, table

INTERVALS = {"The default": "logit", "Plain DeLong": "delong"}


def simulate(name, sizes, n_studies):
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *sizes])
    auc, studies = population.auc(), (population.draw(rng, *sizes) for _ in range(n_studies))
    held = [
        [holds(rw.roc(*study, auc_interval=interval).auc, auc) for interval in INTERVALS.values()]
        for study in studies
    ]
    return np.mean(held, axis=0)


def run(n_studies):
    cells = list(product(POPULATIONS, SIZES, [10 * n_studies]))
    held = np.array(across(simulate, cells)).T
    table(["AUC interval", "Coverage"], zip(INTERVALS, map(spread, held), strict=True))
    print("Lowest for the default:", *cells[held[0].argmin()][:2])
