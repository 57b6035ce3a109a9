"""Two correlated eyes per patient, by patient and, wrongly, by row; and a few large clusters."""

from itertools import product

import numpy as np

import rocwise as rw
from benchmarks.coverage.cutoffs import MEASURES, N_RESAMPLES
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, Population, draw_markers, holds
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


def simulate_lopsided(name, sizes, n_studies):
    """Every patient has two eyes in one class. Return how often each result is wrong."""
    population, rng = POPULATIONS[name], seeded(name, sizes)
    auc, partial, studies = population.auc(), population.area("specificity", 0.8, 1), []
    for study in range(n_studies):
        truth, scores, patient = draw_markers(rng, [population] * 5, sizes, rows_each=2)
        five = rw.compare(truth, scores, cluster=patient, n_resamples=100, rng=study, n_jobs=1)
        area = five.curves[0].partial_auc(specificity=(0.8, 1)).raw
        studies.append(
            {
                "The AUC is missed": np.mean([1 - holds(c.auc, auc) for c in five.curves]),
                "The partial AUC is missed": 1 - holds(area, partial),
                "The paired test rejects": np.mean([p.p_value < 0.05 for p in five.pairs]),
                "The joint test of five rejects": five.joint.p_value < 0.05,
            }
        )
    return averaged(studies)


def run(n_studies):
    names = ["Normal, AUC 0.70", "Cases twice as spread, AUC 0.80", "Five-level rating"]
    report(simulate_lopsided, names, SIZES[:5], n_studies, max, "Patients")
    held = np.array(across(simulate, list(product((30, 100), (0.3, 0.8), [n_studies // 3]))))
    rows = [
        [name, spread(held[:, 0, q]), spread(held[:, 1, q])] for q, name in enumerate(QUESTIONS)
    ]
    table(["", "By patient", "By row"], rows)
    few = across(simulate_few, list(product(FEW, (0, 0.4), [2 * n_studies])))
    by_count = zip(FEW, np.reshape(few, (len(FEW), -1, 2)), strict=True)
    rows = [[count, *map(spread, each.T)] for count, each in by_count]
    table(["Clusters", "The AUC is held", "The paired test rejects"], rows)
