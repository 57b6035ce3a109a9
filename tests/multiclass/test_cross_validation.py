"""`cv_roc` with three or more classes, against scikit-learn's scorers."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import rocwise as rw

X, CODES = make_classification(
    240, 6, n_informative=4, n_classes=3, weights=[0.5, 0.35], random_state=0
)
Y = np.array(["wren", "Crow", "lark"])[CODES]


def test_the_means_are_scikit_learns_scorers():
    model, scorers = LinearDiscriminantAnalysis(), ["ovr", "ovr_weighted", "ovo"]
    found = rw.cv_roc(model, X[:180], Y[:180], test=(X[180:], Y[180:]), name="LDA")
    theirs = cross_validate(model, X[:180], Y[:180], scoring=[f"roc_auc_{x}" for x in scorers])
    expected = [theirs[f"test_roc_auc_{each}"].mean() for each in scorers]
    assert [found.macro.value, found.weighted.value, found.pairwise.value] == pytest.approx(
        expected
    )
    probabilities = found.estimator.predict_proba(X[180:])
    assert found.test.macro.value == pytest.approx(
        roc_auc_score(Y[180:], probabilities, multi_class="ovr")
    )
    assert found.folds["lark"].test.auc == found.test.curves["lark"].auc
    assert 0 < found.folds["lark"].at("youden").cutoff < 1
    assert [each["label"] for each in found.to_dict()["folds"]] == ["Crow", "lark", "wren"]
    for lang in ("en", "zh", "ja"):
        assert "LDA" in found.text(lang=lang, full=True)


def test_one_positive_class_is_set_against_the_rest():
    every = rw.cv_roc(GaussianNB(), X, Y)
    assert rw.cv_roc(GaussianNB(), X, Y, positive="crow").auc == every.folds["Crow"].auc
    models = {"bayes": GaussianNB(), "lda": LinearDiscriminantAnalysis()}
    assert (
        rw.cv_compare(models, X, Y, positive="lark").folds["bayes"].auc == every.folds["lark"].auc
    )
    with pytest.raises(rw.InputError, match="positive="):
        rw.cv_compare(models, X, Y)


def test_a_class_that_some_folds_lack_counts_as_much_as_any():
    rare = np.where(np.arange(240) % 60 == 0, "owl", Y)
    found = rw.cv_roc(LinearDiscriminantAnalysis(), X, rare, cv=KFold(8))
    assert len(found.folds["owl"].folds) == 4
    assert found.macro.value == pytest.approx(np.mean([x.auc.value for x in found.folds.values()]))


def test_decision_values_serve_unless_they_are_for_pairs():
    iris = load_iris(return_X_y=True)
    found = rw.cv_roc(GridSearchCV(SVC(), {"C": [1, 10]}, cv=2), *iris)
    assert found.macro.value > 0.95
    with pytest.raises(rw.InputError, match="ovr"):
        rw.cv_roc(SVC(decision_function_shape="ovo"), *iris)


def test_measurements_are_not_taken_for_classes():
    with pytest.raises(rw.InputError, match="only one row"):
        rw.cv_roc(GaussianNB(), X, X[:, 0])
