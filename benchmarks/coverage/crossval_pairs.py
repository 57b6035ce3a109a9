"""How often two equally good models are told apart, and how often two unequal ones are."""

from itertools import count, islice, product

import numpy as np
from scipy.stats import t
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline

import rocwise as rw
from benchmarks.tables import across, percent, table

SIZES = ((5, 1000), (10, 100), (200, 20), (20, 20), (50, 150), (300, 300))
SCHEMES = ((5, 1), (10, 3))
# Each model has its own features: how many, how far the classes lie apart, and whether the
# model keeps only its best feature, which makes it unstable.
PAIRS = {
    "One noise feature": (1, 0, 0, False),
    "Weak": (5, 0.35, 0.35, False),
    "Good": (5, 1, 1, False),
    "Best of ten": (10, 1.2, 1.2, True),
    "Power": (5, 1.6, 0.75, False),
}


def out_of_fold(X, y, folds, selects):
    """Score each fold by the difference between the other folds' class means."""
    scores = np.empty(folds.shape)
    for own, numbers in zip(scores, folds, strict=True):
        for number in range(numbers.max() + 1):
            test = numbers == number
            weights = X[y & ~test].mean(axis=0) - X[~y & ~test].mean(axis=0)
            if selects:
                weights *= abs(weights) == abs(weights).max()
            own[test] = X[test] @ weights
    return scores.ravel()


def rejected(models):
    """By our test, and by Nadeau and Bengio's alone."""
    first, second = (each.held_out for each in models.folds.values())
    gaps = first.aucs - second.aucs
    se = np.sqrt((1 / len(gaps) + first.test_to_train) * gaps.var(ddof=1))
    return models.pairs[0].p_value < 0.05, abs(gaps.mean()) > t.ppf(0.975, len(gaps) - 1) * se


def linear_models(sizes, scheme, pair):
    n_features, *distances, selects = PAIRS[pair]
    rng, y = np.random.default_rng([*sizes, *scheme]), np.arange(sum(sizes)) < sizes[0]
    n_folds, n_repeats = min(scheme[0], *sizes), scheme[1]
    while True:
        orders = [np.lexsort((rng.random(len(y)), y)) for _ in range(n_repeats)]
        folds = np.argsort(orders, axis=1) % n_folds
        scores = {}
        for name, distance in zip("ab", distances, strict=True):
            X = rng.normal(size=(len(y), n_features)) + y[:, None] * distance / n_features**0.5
            scores[name] = out_of_fold(X, y, folds, selects)
        repeat = np.arange(n_repeats).repeat(len(y))
        truth = np.tile(y, n_repeats)
        yield rejected(rw.cv_compare_scores(truth, scores, fold=folds.ravel(), repeat=repeat))


def forests(sizes):
    rng, y = np.random.default_rng(sizes), np.arange(sum(sizes)) < sizes[0]
    two = {
        name: make_pipeline(
            make_column_transformer(("passthrough", own)), RandomForestClassifier(5)
        )
        for name, own in (("a", slice(5)), ("b", slice(5, 10)))
    }
    for study in count():
        X = rng.normal(size=(len(y), 10)) + 0.45 * y[:, None]
        yield rejected(rw.cv_compare(two, X, y, rng=study))


def subgroups(sizes):
    """One model, and two subgroups that were drawn at random, one twice the other's size."""
    rng, y = np.random.default_rng(sizes), np.arange(sum(sizes)) < sizes[0]
    while True:
        folds = np.argsort(np.lexsort((rng.random(len(y)), y))) % 5
        scores = out_of_fold(
            rng.normal(size=(len(y), 5)) + 0.45 * y[:, None], y, folds[None], False
        )
        groups = rw.cv_scores(y, scores, fold=folds).subgroups(rng.random(len(y)) < 1 / 3)
        yield bool(groups.pairs), any(pair.p_value < 0.05 for pair in groups.pairs)


def simulate(studies, n_studies, *cell):
    return np.mean(list(islice(studies(*cell), n_studies)), axis=0)


def side_by_side(ours, theirs):
    return f"{percent(ours)} v {percent(theirs)}"


def run(n_studies):
    rw.show_progress(False)
    cells = [(linear_models, n_studies // 2, *cell) for cell in product(SIZES, SCHEMES, PAIRS)]
    results = iter(across(simulate, cells))
    of_forests = across(simulate, [(forests, n_studies // 5, sizes) for sizes in SIZES])
    rows = []
    for sizes, (n_folds, n_repeats) in product(SIZES, SCHEMES):
        *equal, power = (side_by_side(*next(results)) for _ in PAIRS)
        equal.append(side_by_side(*of_forests[SIZES.index(sizes)]) if n_repeats == 1 else "")
        design = f"{sizes[0]}/{sizes[1]}", f"{min(n_folds, *sizes)} × {n_repeats}"
        rows.append([*design, *equal, power])
    *equal, power = PAIRS
    table(["Cases/controls", "Folds × repeats", *equal, "Forests", power], rows)

    found = across(simulate, [(subgroups, n_studies // 2, sizes) for sizes in SIZES])
    rows = [
        [f"{cases}/{controls}", percent(tested), percent(told / tested) if tested else ""]
        for (cases, controls), (tested, told) in zip(SIZES, found, strict=True)
    ]
    table(["Cases/controls", "Studies with a test", "Equal subgroups told apart"], rows)
