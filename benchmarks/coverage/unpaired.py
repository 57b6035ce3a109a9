"""How often the tests between separate samples reject, at 5%, groups that are alike."""

from itertools import product

import numpy as np

import rocwise as rw
from benchmarks.coverage.populations import POPULATIONS
from benchmarks.tables import across, spread, table

DESIGNS = {
    "Two of 15/15": [(15, 15)] * 2,
    "10/20 and 80/160": [(10, 20), (80, 160)],
    "10/100 and 50/500": [(10, 100), (50, 500)],
    "Two of 200/200": [(200, 200)] * 2,
    "10/20, 20/40 and 80/160": [(10, 20), (20, 40), (80, 160)],
    "Eight of 15/30": [(15, 30)] * 8,
}


def rejections(name, design, n_studies):
    """Return the default and the plain rate. Three or more groups get the joint test."""
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *DESIGNS[design][-1]])
    rejected = np.zeros(2)
    for _ in range(n_studies):
        samples = [population.draw(rng, *sizes) for sizes in DESIGNS[design]]
        for i, interval in enumerate(("logit", "delong")):
            curves = {str(k): rw.roc(*s, auc_interval=interval) for k, s in enumerate(samples)}
            groups = rw.compare_independent(curves)
            rejected[i] += (groups.joint or groups.pairs[0]).p_value < 0.05
    return rejected / n_studies


def run(n_studies):
    cells = list(product(DESIGNS, POPULATIONS))
    rates = across(rejections, [(name, design, 2 * n_studies) for design, name in cells])
    by_design = zip(DESIGNS, np.reshape(rates, (len(DESIGNS), -1, 2)), strict=True)
    rows = [[design, *map(spread, each.T)] for design, each in by_design]
    table(["Groups (cases/controls)", "The default", "Plain DeLong"], rows)
