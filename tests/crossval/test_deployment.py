"""The final model, its cutoff as a classifier, and scorers for a search."""

import pickle
import pickletools

import numpy as np
import pytest
from sklearn import metrics
from sklearn.base import is_classifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import rocwise as rw

MODELS = [GaussianNB(), SVC(), SGDClassifier(loss="modified_huber")]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("case", "control"), [("cancer", "normal"), ("yes", "no"), (0, 1)])
@pytest.mark.parametrize("rule", ["youden", 0.3])
def test_the_classifier_gives_the_test_sets_counts(model, case, control, rule, data, new):
    y = np.where(data[1], case, control)
    point = rw.cv_roc(model, data[0], y, cv=2, positive=case, test=(new[0], y)).at(rule)
    classifier = pickle.loads(pickle.dumps(point.classifier()))
    called = classifier.predict(new[0]) == case
    assert is_classifier(classifier)
    assert (called[y == case].sum(), called[y != case].sum()) == (point.test.tp, point.test.fp)


def test_the_pickle_holds_nothing_of_rocwise(data):
    scoring = rw.scorer("specificity", min_sensitivity=0.9)
    search = GridSearchCV(LogisticRegression(), {"C": [0.1, 1]}, scoring=scoring, cv=2)
    folds = rw.cv_roc(make_pipeline(StandardScaler(), search), *data)
    point = folds.at(min_sensitivity=0.9)
    classifier = point.classifier()
    texts = [str(text) for _, text, _ in pickletools.genops(pickle.dumps(classifier))]
    assert [text for text in texts if "rocwise" in text] == []
    expected = folds.estimator.predict_proba(data[0])[:, 1] >= point.cutoff
    assert np.array_equal(classifier.predict(data[0]), expected)
    assert isinstance(folds.estimator[-1], GridSearchCV)


def test_the_final_model_is_fitted_once_and_on_first_use(data, fits):
    folds = rw.cv_roc(LogisticRegression(), *data, cv=3)
    assert len(fits) == 3
    assert folds.estimator is folds.estimator
    assert [len(rows) for _, rows, _ in fits[3:]] == [90]


def specificity_at_90(y, scores):
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    return 1 - fpr[tpr >= 0.9].min()


def net_benefit_at_20(y, risks):
    return np.mean((risks >= 0.2) * np.where(y, 1, -0.25))


def best_f1(y, scores):
    return max(metrics.f1_score(y, scores >= cutoff) for cutoff in scores[y == 1])


@pytest.mark.parametrize(
    ("ours", "reference"),
    [
        (rw.scorer("auc"), metrics.roc_auc_score),
        (rw.scorer("average_precision"), metrics.average_precision_score),
        (
            rw.scorer("partial_auc", specificity=(0.8, 1)),
            lambda y, s: metrics.roc_auc_score(y, s, max_fpr=0.2),
        ),
        (rw.scorer("specificity", min_sensitivity=0.9), specificity_at_90),
        (rw.scorer("net_benefit", threshold="20%"), net_benefit_at_20),
        (rw.scorer("mcc", 0.4), lambda y, s: metrics.matthews_corrcoef(y, s >= 0.4)),
        (rw.scorer("f1"), best_f1),
    ],
)
def test_scorers(ours, reference, data):
    theirs = metrics.make_scorer(reference, response_method="predict_proba")
    found, expected = (
        cross_val_score(LogisticRegression(), *data, cv=2, scoring=each)
        for each in (pickle.loads(pickle.dumps(ours)), theirs)
    )
    assert found == pytest.approx(expected)


def test_a_scorer_follows_the_positive_class(data):
    X, y = data
    labels = np.where(y, "cancer", "normal")
    named = rw.scorer("specificity", min_sensitivity=0.9, positive="cancer")
    expected = specificity_at_90(y, GaussianNB().fit(X, y).predict_proba(X)[:, 1])
    assert named(GaussianNB().fit(X, labels), X, labels) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "options", "code"),
    [
        ("specificity", {}, "scorer_needs"),
        ("net_benefit", {}, "scorer_needs"),
        ("auc", {"min_sensitivity": 0.9}, "scorer_takes_no"),
        ("specificity", {"sensitivity": (0.9, 1)}, "scorer_takes_no"),
        ("specificity", {"min_sensitivty": 0.9}, "not_a_choice"),
        ("recall", {}, "not_a_choice"),
    ],
)
def test_a_bad_scorer_is_refused_before_any_search(name, options, code):
    with pytest.raises(rw.InputError) as error:
        rw.scorer(name, **options)
    assert error.value.code == code


def test_a_search_for_average_precision_is_reported_in_it(search, data, new, cv):
    search.set_params(scoring="average_precision").fit(*data)
    folds = rw.cv_roc(search, *data, test=new)
    expected = cross_val_score(search, *data, cv=cv, scoring="average_precision")
    model = folds.precision_recall().models[folds.name]
    assert model.by_fold == pytest.approx(expected)
    assert model.test.average_precision.value == pytest.approx(search.score(*new))
    assert folds.gap == pytest.approx(search.best_score_ - expected.mean())
    assert f"{expected.mean():.3f}" in folds.text()
    assert folds.to_dict()["average_precision"]["value"] == pytest.approx(expected.mean())
    assert rw.cv_roc(search, *data, positive=0).gap is None  # its scorer is of the other class
