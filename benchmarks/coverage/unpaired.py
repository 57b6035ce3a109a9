"""How often the tests between separate samples reject, at 5%, groups that are alike."""

import rocwise as rw
from benchmarks.coverage.auc import INTERVALS
from benchmarks.coverage.grid import averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS

DESIGNS = {
    "5/1000 and 50/500": [(5, 1000), (50, 500)],
    "10/100 and 50/500": [(10, 100), (50, 500)],
    "200/20 and 200/200": [(200, 20), (200, 200)],
    "10/20 and 80/160": [(10, 20), (80, 160)],
    "Two of 15/15": [(15, 15)] * 2,
    "5/1000, 10/100 and 200/20": [(5, 1000), (10, 100), (200, 20)],
    "10/20, 20/40 and 80/160": [(10, 20), (20, 40), (80, 160)],
    "Six of 10/100": [(10, 100)] * 6,
}


def rejections(name, design, n_studies):
    """Three or more groups get the joint test."""
    population, rng, studies = POPULATIONS[name], seeded(name, design), []
    for _ in range(n_studies):
        samples, rejected = [population.draw(rng, *sizes) for sizes in DESIGNS[design]], {}
        for key, interval in INTERVALS.items():
            curves = {str(k): rw.roc(*s, auc_interval=interval) for k, s in enumerate(samples)}
            groups = rw.compare_independent(curves, as_is=True)
            rejected[key] = (groups.joint or groups.pairs[0]).p_value < 0.05
        studies.append(rejected)
    return averaged(studies)


def run(n_studies):
    report(rejections, POPULATIONS, DESIGNS, n_studies, max, "Groups (cases/controls)")
