import runpy
from pathlib import Path

import numpy as np
import pytest
import sklearn
from scipy.special import ndtr
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import GridSearchCV

import rocwise as rw


class OneColumn(ClassifierMixin, BaseEstimator):
    def __init__(self, column=0):
        self.column = column

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return X[:, self.column]


def quick_auc(model, X, y):
    scores = model.decision_function(X)
    return np.mean(scores[y == 1, None] > scores[y == 0])


def test_noise_stays_at_chance_unless_tuning_is_fixed():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    search = GridSearchCV(OneColumn(), {"column": range(20)}, scoring=quick_auc, cv=3)
    sets = rng.normal(size=(12, 60, 20))
    nested = np.mean([rw.cv_roc(search, X, y).auc.value for X in sets])
    fixed = np.mean([rw.cv_roc(search, X, y, tuning="fixed").auc.value for X in sets])
    assert nested == pytest.approx(0.5, abs=0.05)
    assert fixed > 0.6


def test_the_printed_cutoff_reproduces_the_test_sets_counts():
    X, y = np.array([[0.0], [10.0002]] * 10), [0, 1] * 10
    X_test = np.array([[5.00005], [9.0]])  # a control between 5 and the cutoff, 5.0001
    point = rw.cv_roc(OneColumn(), X, y, test=(X_test, [0, 1])).at("youden")
    assert (point.test.criterion, point.test.fp) == ("≥ 5.0001", 0)


@pytest.mark.skipif(not sklearn.__version__.startswith("1.9."), reason="figures are from 1.9")
def test_the_examples_figures():
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/cross_validation.py"))
    X, X_test, y, y_test = example["make_data"]()
    folds = rw.cv_roc(example["make_search"](), X, y, tuning="fixed", test=(X_test, y_test))
    assert folds.auc.value == pytest.approx(0.931259, abs=5e-7)
    assert folds.test.auc.value == pytest.approx(0.922319, abs=5e-7)
    assert (folds.n_folds, folds.n_repeats) == (15, 3)
    assert folds.sample.n_cases + folds.sample.n_controls == 800


def test_a_rules_intervals_hold_the_rates_at_the_cutoff_to_deploy():
    rng, y, held = np.random.default_rng(0), np.arange(200) < 50, []
    for _ in range(30):
        folds = rw.cv_scores(y, rng.normal(size=200) + y, fold=np.arange(200) % 5)
        true = ndtr(folds.at("youden").cutoff)
        found = [folds.at("youden", interval=each).specificity for each in ("adjusted", "score")]
        held.append([each.low <= true <= each.high for each in found])
    ours, about_the_folds = np.mean(held, axis=0)
    assert ours >= 0.9 > about_the_folds
