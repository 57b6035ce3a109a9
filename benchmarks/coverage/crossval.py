"""How often a cross-validated interval holds the true AUC of the model fitted on all rows."""

from itertools import product

import numpy as np
from scipy.special import ndtr, ndtri
from scipy.stats import t
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import RepeatedStratifiedKFold

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

BEST_AUCS = (0.5, 0.6, 0.75, 0.9, 0.995)
DESIGNS = ((60, 0.5, 5, 1), (60, 0.5, 5, 3), (200, 0.2, 10, 3), (600, 0.5, 10, 3))


def simulate(best_auc, design, n_studies):
    """Return the coverage of our interval and of SD/√folds, and our mean width."""
    n, prevalence, n_features, repeats = design
    rng = np.random.default_rng([int(1000 * best_auc), n, repeats])
    y = np.arange(n) < n * prevalence
    shift = np.full(n_features, np.sqrt(2 / n_features) * ndtri(best_auc))
    studies = []
    for study in range(n_studies):
        X, model = (
            rng.normal(size=(n, n_features)) + np.outer(y, shift),
            LinearDiscriminantAnalysis(),
        )
        folds = rw.cv_roc(
            model, X, y, cv=RepeatedStratifiedKFold(n_repeats=repeats, random_state=study)
        )
        weights = model.fit(X, y).coef_[0]  # a linear score of normal features has a known AUC
        true = ndtr(weights @ shift / np.sqrt(2 * weights @ weights))
        naive = t.ppf(0.975, folds.n_folds - 1) * folds.auc_sd / np.sqrt(folds.n_folds - 1)
        width = folds.auc.high - folds.auc.low
        studies.append([holds(folds.auc, true), abs(folds.auc.value - true) <= naive, width])
    return np.mean(studies, axis=0)


def run(n_studies):
    results = iter(across(simulate, list(product(BEST_AUCS, DESIGNS, [n_studies // 3]))))

    def cell(ours, naive, width):
        return f"{percent(ours)} [{width:.2f}] v {percent(naive)}"

    header = [f"{n} rows, {p:.0%} cases, {k} features, 5 × {r}" for n, p, k, r in DESIGNS]
    rows = [[auc, *(cell(*next(results)) for _ in DESIGNS)] for auc in BEST_AUCS]
    table(["Best possible AUC", *header], rows)
