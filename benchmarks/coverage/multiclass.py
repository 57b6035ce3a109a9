"""The intervals of mean AUCs: classes, stages, labels, clusters and cross-validation."""

from itertools import product

import numpy as np
from scipy.special import ndtri, softmax
from sklearn.base import BaseEstimator, ClassifierMixin

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

SIZES = [(10, 10, 10), (50, 50, 50), (5, 100, 1000), (10, 100, 100), (200, 20, 20, 20), (5,) * 10]
SHIFTS = [(0.7,), (2,), (1.5, 3.5, 3.5)]  # of each class in turn: AUCs of about 0.73, 0.97, 0.99
FOLD_SIZES = [(20, 20, 20), (10, 50, 100)]
POPULATION = 200_000


def cohort(rng, sizes):
    """The sizes are random, as the weighted mean assumes, but no class is empty."""
    counts = 1 + rng.multinomial(
        sum(sizes) - len(sizes), (np.array(sizes) - 1) / (sum(sizes) - len(sizes))
    )
    return np.repeat(np.arange(len(sizes)), counts)


def draw(rng, design, sizes, shifts):
    n, y = len(sizes), cohort(rng, sizes)
    shift, noise = np.resize(shifts, n), rng.normal(size=(len(y), n))
    if design == "Stages":
        return y, np.cumsum(shift / 2)[y] + noise[:, 0], None
    if design == "Labels":  # which go together, each as common as a class
        shares = np.array(sizes) / sum(sizes)
        latent = (rng.normal(size=(len(y), 1)) + rng.normal(size=noise.shape)) / np.sqrt(2)
        truth = latent < ndtri(shares)
        truth[latent.argmin(axis=0), np.arange(n)] = True
        return truth, truth * shift + (noise + rng.normal(size=(len(y), 1))) / np.sqrt(2), None
    patient = None
    if design == "Four rows a patient":
        patient = np.repeat(np.arange(len(y)), 4)
        y, noise = y[patient], (noise[patient] + rng.normal(size=(len(patient), n))) / np.sqrt(2)
    return y, softmax(1.5 * (noise + np.eye(n)[y] * shift), axis=1), patient


def estimates(truth, score, patient):
    labels = None if np.ndim(truth) > 1 or np.ndim(score) < 2 else range(score.shape[1])
    found = rw.multiclass(truth, score, labels=labels, cluster=patient)
    pair = found.pairs and found.pairs[0, 1]
    return [found.macro, found.weighted, found.pairwise, pair]


def simulate(design, sizes, shifts, n_studies):
    rng = np.random.default_rng([len(design), *sizes])
    large = [size * POPULATION // sum(sizes) for size in sizes]
    true = estimates(*draw(rng, design, large, shifts)[:2], None)
    studies = (estimates(*draw(rng, design, sizes, shifts)) for _ in range(n_studies))
    held = [
        [holds(x, t.value) if t else np.nan for x, t in zip(each, true, strict=True)]
        for each in studies
    ]
    return np.mean(held, axis=0)


class NearestMean(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == each].mean(axis=0) for each in self.classes_])
        return self

    def predict_proba(self, X):
        return softmax(X @ self.means_.T - np.square(self.means_).sum(axis=1) / 2, axis=1)


def simulate_folds(sizes, shift, n_studies):
    """The true value is the final model's, on new subjects."""
    rng, held = np.random.default_rng(sizes), []
    y, new = (np.repeat(np.arange(3), np.multiply(sizes, k)) for k in (1, 100))
    new_X = rng.normal(size=(len(new), 8)) + shift * np.eye(3, 8)[new]
    for _ in range(n_studies):
        X = rng.normal(size=(len(y), 8)) + shift * np.eye(3, 8)[y]
        found = rw.cv_roc(NearestMean(), X, y, as_is=True)
        true = rw.multiclass(new, found.estimator.predict_proba(new_X), labels=range(3))
        kinds = ("macro", "weighted", "pairwise")
        held.append([holds(getattr(found, kind), getattr(true, kind).value) for kind in kinds])
    return np.mean(held, axis=0)


def worst(held):
    return ["" if np.isnan(share) else percent(share) for share in np.min(held, axis=0)]


def named(sizes):
    return "/".join(map(str, sizes)) if len(sizes) < 5 else f"{len(sizes)} of {sizes[0]}"


def run(n_studies):
    rows = []
    for design, sizes in product(["Classes", "Stages", "Labels", "Four rows a patient"], SIZES):
        held = across(simulate, [(design, sizes, shifts, n_studies) for shifts in SHIFTS])
        rows.append([design, named(sizes), *worst(held)])
    for sizes in FOLD_SIZES:
        held = across(simulate_folds, [(sizes, shift, n_studies // 2) for shift in (0, 1, 2.5)])
        rows.append(["Five folds", named(sizes), *worst(held), ""])
    table(["Design", "Sizes", "Macro", "Weighted", "Pairwise", "One pair"], rows)
