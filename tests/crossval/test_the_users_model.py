"""The model that is scored is the one that the user gave."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import rocwise as rw

SATURATING = SGDClassifier(loss="modified_huber", random_state=0)


def codes(result):
    return [note.code for note in result.notes]


@pytest.fixture
def split():
    X, y = make_classification(240, 8, flip_y=0.4, random_state=1)
    return X, y, (X[:160], y[:160]), (X[160:], y[160:])


@pytest.mark.skipif("probability" not in SVC().get_params(), reason="scikit-learn has removed it")
@pytest.mark.filterwarnings("ignore:The `probability` parameter:FutureWarning")
def test_probabilities_that_come_out_inverted():
    X, y = make_classification(100, 10, random_state=3)
    model = SVC(C=0.01, probability=True)
    folds = rw.cv_roc(model, X, y)
    assert folds.auc.value == pytest.approx(0.906, abs=5e-4)
    assert folds.auc.value == pytest.approx(cross_val_score(model, X, y, scoring="roc_auc").mean())
    assert (folds.name, codes(folds)) == ("decision_function", ["on_decision_values"])
    assert rw.cv_roc(model, X, y, response_method="predict_proba").auc.value < 0.2


def test_probabilities_that_saturate_leave_no_false_gap(data):
    search = GridSearchCV(SATURATING, {"alpha": [1e-4]}, scoring="roc_auc").fit(*data)
    assert rw.cv_roc(search, *data).gap == pytest.approx(0, abs=1e-12)
    assert rw.cv_roc(search, *data, response_method="predict_proba").gap is None


@pytest.mark.parametrize("model", [LogisticRegression(), SATURATING])
def test_a_preset_stays_a_probability(model, data):
    X, y = data
    positive = cross_val_predict(model, X, y, method="predict_proba")[:, 1] >= 0.5
    point = rw.cv_roc(model, X, y).at(0.5)
    assert (point.name, point.tp, point.fp) == ("predict_proba", positive @ y, positive @ (1 - y))
    assert ("preset_is_probability" in codes(point)) == (model is SATURATING)


def test_a_preset_on_decision_values_must_be_asked_for(data):
    with pytest.raises(rw.InputError, match="response_method"):
        rw.cv_roc(SATURATING, *data).at(0)
    point = rw.cv_roc(SATURATING, *data, response_method="decision_function").at(0)
    assert point.tp + point.fp == cross_val_predict(SATURATING, *data).sum()


def test_each_voter_gets_its_own_seed(data):
    trees = [(str(i), DecisionTreeClassifier(max_features=1)) for i in range(4)]
    trees.append(("seeded", DecisionTreeClassifier(max_features=1, random_state=0)))
    folds = rw.cv_roc(VotingClassifier(trees, voting="soft"), *data, cv=2)
    assert len({tree.random_state for tree in folds.estimator.estimators_}) == 5
    assert folds.scores()["score"].n_unique() > 2


def forest(seed=None):
    return RandomForestClassifier(4, random_state=seed)


MODELS = {
    "deterministic": LogisticRegression,
    "seeded": lambda: forest(3),
    "unseeded": forest,
    "search": lambda: GridSearchCV(forest(), {"max_depth": [None, 9]}, cv=2),
}


@pytest.fixture
def global_seed():
    """Fix what an unseeded model draws when the user fits it."""
    state = np.random.get_state()  # noqa: NPY002
    np.random.seed(1)  # noqa: NPY002
    yield
    np.random.set_state(state)  # noqa: NPY002


@pytest.mark.usefixtures("global_seed")
@pytest.mark.parametrize("name", MODELS)
def test_a_model_fitted_on_the_training_rows_is_the_final_one(name, split):
    _, _, train, test = split
    model = MODELS[name]().fit(*train)
    folds = rw.cv_roc(model, *train, cv=2, test=test)
    assert folds.estimator is model
    assert folds.test.auc.value == pytest.approx(get_scorer("roc_auc")(model, *test))
    assert folds.test_scores()["score"].to_list() == model.predict_proba(test[0])[:, 1].tolist()


@pytest.mark.usefixtures("global_seed")
@pytest.mark.parametrize("seen", [slice(None), slice(80, None)])
@pytest.mark.parametrize("name", MODELS)
def test_a_model_that_has_seen_the_test_set_is_fitted_again(name, seen, split):
    X, y, train, test = split
    folds = rw.cv_roc(MODELS[name]().fit(X[seen], y[seen]), *train, cv=2, test=test)
    honest = rw.cv_roc(MODELS[name](), *train, cv=2, test=test)
    assert (folds.test.auc, folds.best_params) == (honest.test.auc, honest.best_params)
    assert "fitted_elsewhere" in codes(folds)


def test_a_model_fitted_on_other_features_is_not_deployed(data):
    X, y = data
    folds = rw.cv_roc(LogisticRegression().fit(X[:, :2], y), X, y)
    assert np.array_equal(folds.estimator.coef_, LogisticRegression().fit(X, y).coef_)


def test_weights_in_the_fit_are_said_not_to_weigh_the_curves(data):
    folds = rw.cv_roc(LogisticRegression(), *data, params={"sample_weight": np.arange(90.0)})
    assert "weights_in_fit_only" in codes(folds)
