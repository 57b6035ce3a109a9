"""Models that wrap others, grids that mix kinds, and weights."""

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, TunedThresholdClassifierCV
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC

import rocwise as rw


def test_a_tuned_threshold_is_no_parameter_search(data):
    folds = rw.cv_roc(TunedThresholdClassifierCV(LogisticRegression(), cv=2), *data)
    assert (folds.tuning, folds.n_folds) == (None, 5)
    assert folds.auc == rw.cv_roc(LogisticRegression(), *data).auc


def test_groups_reach_a_calibrators_group_splitter(data, fits):
    X, y = data
    groups = np.arange(90) // 3
    model = CalibratedClassifierCV(LogisticRegression(), cv=GroupKFold(3))
    rw.cv_roc(model, np.c_[X, groups], y, groups=groups, cv=2)
    assert len(fits) == 6
    for _, rows, _ in fits:
        assert set(np.unique(rows[:, -1], return_counts=True)[1]) == {3}


def mixed_search(seed):
    X, y = make_classification(90, n_features=6, flip_y=0.2, random_state=seed)
    grid = {"m": [LogisticRegression(), SVC(kernel="linear")]}
    search = GridSearchCV(Pipeline([("m", SVC())]), grid, cv=3, scoring="roc_auc").fit(X, y)
    return search, rw.cv_roc(search, X, y)


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_the_cutoff_to_deploy_is_named_on_the_final_models_scale(seed):
    search, folds = mixed_search(seed)
    is_svc = isinstance(search.best_params_["m"], SVC)
    assert folds.at("youden").name == ("decision_function" if is_svc else "predict_proba")


def test_one_preset_is_refused_for_two_scales():
    _, folds = mixed_search(0)
    with pytest.raises(rw.InputError, match="decision_function, predict_proba"):
        folds.at(0.5)


def test_an_infinite_cutoff_to_deploy_is_explained(data):
    point = rw.cv_roc(DummyClassifier(strategy="constant", constant=1), *data).at("youden")
    assert point.cutoff == -np.inf
    assert "everyone_positive" in [note.code for note in point.notes]


def test_a_weighted_score_is_not_set_against_an_unweighted_mean(data, search):
    weights = {"sample_weight": np.arange(90.0) + 1}
    assert rw.cv_roc(search.fit(*data, **weights), *data, params=weights).gap is None
