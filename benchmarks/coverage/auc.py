"""The AUC's interval and its test against chance. Neither resamples, so they get more studies."""

import rocwise as rw
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, USELESS, holds

INTERVALS = {"The default": "logit", "Plain DeLong": "delong"}


def curves(name, sizes, n_studies):
    population, rng = (POPULATIONS | USELESS)[name], seeded(name, sizes)
    for _ in range(n_studies):
        study = population.draw(rng, *sizes)
        yield {key: rw.roc(*study, auc_interval=each) for key, each in INTERVALS.items()}


def coverage(name, sizes, n_studies):
    auc, studies = POPULATIONS[name].auc(), curves(name, sizes, n_studies)
    return averaged([{key: holds(c.auc, auc) for key, c in each.items()} for each in studies])


def rejections(name, sizes, n_studies):
    studies = curves(name, sizes, n_studies)
    return averaged([{key: c.data.p_value < 0.05 for key, c in each.items()} for each in studies])


def run(n_studies):
    report(coverage, POPULATIONS, (*SIZES, (500, 500)), 2 * n_studies, min)
    report(rejections, USELESS, (*SIZES, (500, 500)), 2 * n_studies, max)
