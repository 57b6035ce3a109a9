"""Two correlated eyes per patient, by patient and, wrongly, by row; and a few large clusters."""

from itertools import product

import numpy as np

import rocwise as rw
from benchmarks.coverage.cutoffs import MEASURES, N_RESAMPLES
from benchmarks.coverage.populations import Population, holds
from benchmarks.tables import across, spread, table

POPULATION, PREVALENCE, PRESET = Population.with_auc(0.8), 0.4, 0.6
FEW = (4, 8, 15, 30)
QUESTIONS = ("AUC", "Top-left", "Sensitivity 90%", "Preset cutoff")


def draw_eyes(rng, n_patients, correlation):
    """The second eye shares the first one's disease state four times in five."""
    patient = np.arange(n_patients).repeat(2)
    is_case = rng.random((n_patients, 2)) < PREVALENCE
    shared = rng.random(n_patients) < 0.8
    is_case[shared, 1] = is_case[shared, 0]
    noise = np.sqrt(correlation) * rng.normal(size=n_patients)[patient]
    noise += np.sqrt(1 - correlation) * rng.normal(size=2 * n_patients)
    return is_case.ravel(), POPULATION.observe(noise, is_case.ravel()), patient


def simulate(n_patients, correlation, n_studies):
    """Return coverage by analysis (patient, row), question and measure."""
    rng, auc = np.random.default_rng([n_patients, int(10 * correlation)]), POPULATION.auc()
    held = np.empty((n_studies, 2, len(QUESTIONS), len(MEASURES)))
    for study in range(n_studies):
        truth, score, patient = draw_eyes(rng, n_patients, correlation)
        for analysis, cluster in zip(held[study], (patient, None), strict=True):
            curve = rw.roc(
                truth, score, cluster=cluster, n_resamples=N_RESAMPLES, rng=study, n_jobs=1
            )
            analysis[0] = holds(curve.auc, auc)
            for row, point in enumerate(curve.table("topleft", PRESET, min_sensitivity=0.9)):
                true = POPULATION.measures(point.cutoff, PREVALENCE)
                analysis[(1, 3, 2)[row]] = [holds(getattr(point, m), true[m]) for m in MEASURES]
    return np.nanmean(held, axis=0)


def simulate_few(n_clusters, spread_between, n_studies):
    """Return the AUC's coverage, and how often the paired test rejects a true null."""
    rng, cluster = np.random.default_rng(n_clusters), np.arange(n_clusters).repeat(30)
    auc, found = Population(POPULATION.shift / np.hypot(1, spread_between)).auc(), []
    for _ in range(n_studies):
        truth = rng.random(len(cluster)) < PREVALENCE
        shifts = spread_between * rng.normal(size=(2, n_clusters, 2))[:, cluster, 1 * truth]
        a, b = POPULATION.observe(rng.normal(size=shifts.shape), truth) + shifts
        both = rw.compare(truth, {"a": a, "b": b}, cluster=cluster)
        found.append([holds(both.curves[0].auc, auc), both.pairs[0].p_value < 0.05])
    return np.mean(found, axis=0)


def run(n_studies):
    held = np.array(across(simulate, list(product((30, 100), (0.3, 0.8), [n_studies]))))
    rows = [
        [name, spread(held[:, 0, q]), spread(held[:, 1, q])] for q, name in enumerate(QUESTIONS)
    ]
    table(["", "By patient", "By row"], rows)
    few = across(simulate_few, list(product(FEW, (0, 0.4), [2 * n_studies])))
    by_count = zip(FEW, np.reshape(few, (len(FEW), -1, 2)), strict=True)
    rows = [[count, *map(spread, each.T)] for count, each in by_count]
    table(["Clusters", "The AUC is held", "The paired test rejects"], rows)
