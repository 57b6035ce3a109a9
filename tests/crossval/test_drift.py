"""Intervals allow for the final model's scores drifting from those of the folds' models."""

import numpy as np
import pytest
from scipy.special import ndtr, ndtri
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import PredefinedSplit

import rocwise as rw

NORMAL = ndtri((np.arange(400) + 0.5) / 400)
TRUTH, FOLD = np.repeat([1, 0], 400), np.arange(800) % 5


class Growing(ClassifierMixin, BaseEstimator):
    """Its scores rise with the rows that it was fitted on, as under a strong penalty."""

    def fit(self, X, y):
        self.classes_, self.offset_ = np.unique(y), 1.5 * np.log(len(y))
        return self

    def decision_function(self, X):
        return X[:, 0] + self.offset_


def width(estimate):
    return estimate.high - estimate.low


def widening(scores, truth=TRUTH, fold=FOLD):
    folds = rw.cv_scores(truth, scores, fold=fold)
    return width(folds.at(0.5).specificity) / width(folds.at(0.5, interval="score").specificity)


def test_a_good_model_whose_folds_agree_needs_little_more_than_the_plain_interval():
    assert 1 < widening(np.r_[NORMAL + 2, NORMAL]) < 1.3


def test_noise_few_cases_and_folds_that_disagree_each_widen_a_presets_interval():
    good = np.r_[NORMAL + 2, NORMAL]
    assert widening(np.r_[NORMAL, NORMAL]) > 2.5
    assert widening(good + 0.4 * (FOLD - 2)) > 2.5
    assert widening(np.r_[[3] * 5, NORMAL], TRUTH[395:], FOLD[395:]) > 2.5


@pytest.mark.parametrize("n_folds", [3, 5])
def test_a_steady_trend_in_the_scores_is_followed_to_the_final_model(n_folds):
    X, cv = np.r_[NORMAL + 1, NORMAL][:, None], PredefinedSplit(np.arange(800) % n_folds)
    folds = rw.cv_roc(Growing(), X, TRUTH, cv=cv)
    point = folds.at("youden")
    true = ndtr(point.cutoff - folds.estimator.offset_)
    at_final_cutoff = folds.at(point.cutoff)
    assert point.specificity.low < true < at_final_cutoff.specificity.low


def test_subgroups_get_the_final_models_intervals_around_the_same_values():
    group = np.arange(800) % 2
    scores = np.r_[NORMAL + 1 + group[:400], NORMAL] + 0.2 * FOLD
    groups = rw.cv_scores(TRUTH, scores, fold=FOLD).subgroups(group)
    ours, plain = (groups.at("youden", interval=i).at_cutoffs[0] for i in ("adjusted", "score"))
    pairs = [(a.difference, b.difference) for a, b in zip(ours.gaps, plain.gaps, strict=True)]
    pairs.append((ours.groups["0"].specificity, plain.groups["0"].specificity))
    for wide, narrow in pairs:
        assert wide.value == pytest.approx(narrow.value)
        assert wide.low < narrow.low < narrow.high < wide.high
    assert ours.gaps[0].difference.low > 0
