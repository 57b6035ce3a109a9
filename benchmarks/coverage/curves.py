"""Bands, partial AUC and average precision."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, holds

N_RESAMPLES = 200
CHECKED_RATES = np.array([0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8])


def curves(name, sizes, n_studies):
    rng = seeded(name, sizes)
    for study in range(n_studies):
        rows = POPULATIONS[name].draw(rng, *sizes)
        yield rw.roc(*rows, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)


def bands(name, sizes, n_studies):
    (_, se, fpr), studies = POPULATIONS[name].curve(), []
    for curve in curves(name, sizes, n_studies):
        pointwise, whole = curve.band(), curve.band(simultaneous=True)
        true = np.interp(whole.false_positive_rate, fpr, se)
        checked = np.searchsorted(whole.false_positive_rate, CHECKED_RATES)
        inside = [((b.low - 1e-9 <= true) & (true <= b.high + 1e-9)) for b in (pointwise, whole)]
        studies.append({"Pointwise": inside[0][checked], "Simultaneous": inside[1].all()})
    return averaged(studies)


def areas(name, sizes, n_studies):
    population, studies = POPULATIONS[name], []
    true = {
        "Specificity 90% to 100%": population.area("specificity", 0.9, 1),
        "Sensitivity 90% to 100%": population.area("sensitivity", 0.9, 1),
        "Average precision": population.average_precision(sizes[0] / sum(sizes)),
        "The same at 1% prevalence": population.average_precision(0.01),
    }
    for curve in curves(name, sizes, n_studies):
        estimates = (
            curve.partial_auc(specificity=(0.9, 1)).raw,
            curve.partial_auc(sensitivity=(0.9, 1)).raw,
            curve.precision_recall().average_precision,
            curve.precision_recall(prevalence=0.01).average_precision,
        )
        studies.append({k: holds(e, true[k]) for k, e in zip(true, estimates, strict=True)})
    return averaged(studies)


def run(n_studies):
    report(areas, POPULATIONS, SIZES, n_studies // 2, min)
    report(areas, list(POPULATIONS)[:3], [(500, 25_000)], n_studies // 5, min)
    report(bands, POPULATIONS, SIZES, n_studies // 5, min)
