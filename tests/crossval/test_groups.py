"""Patients with several rows, in the test set and in saved scores."""

import pickle

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

import rocwise as rw

PATIENT = np.arange(45).repeat(4)


@pytest.fixture
def repeated(data):
    """Training and test sets in which each patient has four equal rows."""
    return [[each[half].repeat(4, axis=0) for each in data] for half in np.split(np.arange(90), 2)]


def codes(result):
    return [note.code for note in result.notes]


def test_the_test_set_is_counted_by_its_own_groups(repeated):
    train, (X, y) = repeated
    grouped = rw.cv_roc(LogisticRegression(), *train, groups=PATIENT, test=(X, y, PATIENT + 45))
    single = rw.cv_roc(LogisticRegression(), *train, groups=PATIENT, test=(X[::4], y[::4]))
    assert grouped.test.auc.limits[:2] == pytest.approx(single.test.auc.limits[:2])
    assert "test_without_groups" in set(codes(single)) - set(codes(grouped))


def test_patients_in_both_sets_are_noted_and_the_result_can_be_stored(repeated):
    train, test = repeated
    folds = rw.cv_roc(LogisticRegression(), *train, groups=PATIENT, test=(*test, PATIENT + 40))
    assert [note.params for note in folds.notes if note.code == "test_overlaps"] == [{"n": 5}]
    assert pickle.loads(pickle.dumps(folds)).at("youden").tp == folds.at("youden").tp


def test_saved_scores_with_clusters_give_the_models_summary(repeated):
    fitted = rw.cv_roc(LogisticRegression(), *repeated[0], groups=PATIENT)
    scores = fitted.scores()
    saved = rw.cv_scores("truth", "score", fold="fold", cluster=PATIENT[scores["row"]], data=scores)
    assert saved.auc == fitted.auc
    assert saved.at(0.5).sensitivity == fitted.at(0.5).sensitivity
    assert "clusters_split" not in codes(saved)


def test_a_patient_in_two_saved_folds_is_noted():
    folds = rw.cv_scores([1, 0] * 4, range(8), fold=[1] * 4 + [2] * 4, cluster=list("abcdaefg"))
    assert [note.params for note in folds.notes if note.code == "clusters_split"] == [{"n": 1}]


def test_folds_named_after_patients_are_shown_by_number():
    folds = rw.cv_scores([1, 0] * 4, range(8), fold=["MRN77"] * 4 + ["MRN81"] * 4)
    assert "MRN" not in folds.text() + str(folds.to_dict())
    assert folds.to_frame()["fold"].to_list() == ["1", "2"]
