"""How often a weighted mean AUC's interval holds the final model's AUC in the population."""

import numpy as np
from scipy.special import ndtr

import rocwise as rw
from benchmarks.coverage.crossval_pairs import SIZES, out_of_fold
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

SHIFTS = np.array([0.25, 0.75])  # of five features, in the mild and in the severe cases
WEIGHTS = np.array([4, 1])  # both are sampled equally often, but mild cases are commoner


def simulate(sizes, n_studies):
    rng, y, held = np.random.default_rng(sizes), np.arange(sum(sizes)) < sizes[0], []
    for _ in range(n_studies):
        kind = rng.integers(2, size=len(y))
        X = rng.normal(size=(len(y), 5)) + (y * SHIFTS[kind])[:, None]
        folds = np.argsort(np.lexsort((rng.random(len(y)), y))) % 5
        scores = out_of_fold(X, y, folds[None], False)
        found = rw.cv_scores(y, scores, fold=folds, sample_weight=WEIGHTS[kind])
        final = X[y].mean(axis=0) - X[~y].mean(axis=0)
        aucs = ndtr(SHIFTS * final.sum() / np.sqrt(2 * final @ final))
        held.append(holds(found.auc, np.average(aucs, weights=WEIGHTS)))
    return percent(np.mean(held))


def run(n_studies):
    found = across(simulate, [(sizes, n_studies // 2) for sizes in SIZES])
    table(["Cases/controls", *(f"{a}/{b}" for a, b in SIZES)], [["Coverage", *found]])
