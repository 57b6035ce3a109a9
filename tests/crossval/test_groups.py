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


def test_patients_in_both_sets_are_refused(repeated):
    train, test = repeated
    with pytest.raises(rw.InputError, match="5 patients are in both"):
        rw.cv_roc(LogisticRegression(), *train, groups=PATIENT, test=(*test, PATIENT + 40))


def test_the_result_can_be_stored(repeated):
    train, test = repeated
    folds = rw.cv_roc(LogisticRegression(), *train, groups=PATIENT, test=(*test, PATIENT + 45))
    assert pickle.loads(pickle.dumps(folds)).at("youden").tp == folds.at("youden").tp


def test_saved_scores_with_clusters_give_the_models_summary(repeated):
    fitted = rw.cv_roc(LogisticRegression(), *repeated[0], groups=PATIENT)
    scores = fitted.scores()
    saved = rw.cv_scores("truth", "score", fold="fold", cluster=PATIENT[scores["row"]], data=scores)
    assert saved.auc == fitted.auc
    assert saved.at(0.5).sensitivity == fitted.at(0.5).sensitivity


def test_a_patient_in_two_saved_folds_is_refused():
    with pytest.raises(rw.InputError, match=r"1 patient lies.*--repeat"):
        rw.cv_scores([1, 0] * 4, range(8), fold=[1] * 4 + [2] * 4, cluster=list("abcdaefg"))


def test_folds_named_after_patients_are_shown_by_number():
    folds = rw.cv_scores([1, 0] * 4, range(8), fold=["MRN77"] * 4 + ["MRN81"] * 4)
    assert "MRN" not in folds.text() + str(folds.to_dict())
    assert folds.to_frame()["fold"].to_list() == ["1", "2"]
