"""cv_roc gives what a loop written by hand in scikit-learn gives."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.experimental import enable_halving_search_cv  # noqa: F401
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer, roc_auc_score
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    HalvingGridSearchCV,
    RandomizedSearchCV,
    RepeatedStratifiedKFold,
    StratifiedGroupKFold,
    StratifiedKFold,
    StratifiedShuffleSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import rocwise as rw

GRID = {"C": [0.001, 0.1, 100]}
AUC = {"scoring": "roc_auc", "cv": 2}
MODELS = {
    "plain": LogisticRegression(),
    "decision function": SVC(),
    "pipeline": make_pipeline(StandardScaler(), SVC()),
    "grid": GridSearchCV(SVC(), GRID, **AUC),
    "randomized": RandomizedSearchCV(SVC(), GRID, n_iter=2, random_state=4, **AUC),
    "halving": HalvingGridSearchCV(SVC(), GRID, min_resources=20, random_state=4, **AUC),
    "search in a pipeline": make_pipeline(StandardScaler(), GridSearchCV(SVC(), GRID, **AUC)),
    "two scores": GridSearchCV(SVC(), GRID, scoring=["f1", "roc_auc"], refit="roc_auc", cv=2),
}


def aucs(folds):
    return [curve.auc.value for curve in folds.folds]


def by_hand(model, X, y, cv, **more):
    return pytest.approx(cross_val_score(model, X, y, cv=cv, scoring="roc_auc", **more), abs=1e-12)


@pytest.mark.parametrize("fitted", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_folds_and_test_set(name, fitted, data, cv):
    (X, X_test), (y, y_test) = (np.split(each, [66]) for each in data)
    model, final = MODELS[name], clone(MODELS[name]).fit(X, y)
    folds = rw.cv_roc(final if fitted else model, X, y, cv=cv, test=(X_test, y_test))
    assert aucs(folds) == by_hand(model, X, y, cv)
    assert folds.auc.value == pytest.approx(np.mean(aucs(folds)))
    assert folds.auc_sd == pytest.approx(np.std(aucs(folds)))
    tested = roc_auc_score(y_test, final.decision_function(X_test))
    assert folds.test.auc.value == pytest.approx(tested)
    assert folds.test.auc.low < tested < folds.test.auc.high
    last = final[-1] if isinstance(final, Pipeline) else final
    assert folds.best_params == getattr(last, "best_params_", None)
    assert folds.best_score == getattr(last, "best_score_", None)


def test_nesting_is_the_default_on_the_searchs_own_splitter(search, data, cv):
    X, y = data
    folds = rw.cv_roc(search.fit(X, y), X, y)
    chosen = [clone(search).fit(X[train], y[train]).best_params_ for train, _ in cv.split(X, y)]
    assert aucs(folds) == by_hand(search, X, y, cv)
    assert (folds.tuning, list(folds.params)) == ("nested", chosen)
    assert folds.to_frame()["param_C"].to_list() == [str(each["C"]) for each in chosen]
    assert folds.gap == pytest.approx(search.best_score_ - folds.auc.value)
    assert "optimistic" not in folds.text()


@pytest.mark.parametrize("fitted", [False, True])
@pytest.mark.parametrize("refit", [False, True])
def test_fixed_tuning_gives_the_searchs_own_score(search, data, new, fitted, refit):
    done = clone(search.set_params(refit=refit)).fit(*data)
    folds = rw.cv_roc(done if fitted else search, *data, tuning="fixed", test=new)
    assert folds.auc.value == pytest.approx(done.best_score_)
    assert folds.best_params == done.best_params_
    assert folds.notes[0].code == "optimistic"


def test_fixed_tuning_keeps_the_steps_before_a_search(data, cv):
    model = clone(MODELS["search in a pipeline"]).fit(*data)
    settled = make_pipeline(StandardScaler(), SVC(**model[-1].best_params_))
    assert aucs(rw.cv_roc(model, *data, cv=cv, tuning="fixed")) == by_hand(settled, *data, cv)


def test_a_step_may_change_the_rows_that_a_search_gets(search, data, cv):
    class Undersampling(Pipeline):  # as imbalanced-learn's Pipeline can
        def fit(self, X, y):
            return super().fit(X[::2], y[::2])

    model = Undersampling([("search", search)])
    assert aucs(rw.cv_roc(model, *data)) == by_hand(model, *data, cv)


@pytest.mark.parametrize(
    "scoring",
    [
        "accuracy",
        make_scorer(roc_auc_score),
        make_scorer(roc_auc_score, response_method="predict_proba", max_fpr=0.2),
    ],
)
def test_only_an_auc_has_a_gap(search, data, scoring):
    search.set_params(scoring=scoring, cv=2, param_grid={"C": [1]}).fit(*data)
    assert rw.cv_roc(search, *data).gap is None


@pytest.mark.parametrize(
    "splitter",
    [
        None,
        4,
        RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0),
        StratifiedShuffleSplit(4, test_size=0.3, random_state=0),
        [(np.arange(60), np.arange(60, 90))],
    ],
)
def test_splitters_and_each_subject_counted_once(splitter, data):
    folds = rw.cv_roc(GaussianNB(), *data, cv=splitter)
    assert aucs(folds) == by_hand(GaussianNB(), *data, splitter)
    tested = data[1][folds.scores()["row"].unique()]
    assert (folds.sample.n_cases, folds.sample.n_controls) == (tested.sum(), (1 - tested).sum())


@pytest.mark.parametrize("spell", [int, str, "patient {}".format])
def test_groups_give_scikit_learns_own_folds(data, spell):
    groups = [spell(row // 3) for row in range(90)]  # as text, "10" sorts before "2"
    for cv, same in [(GroupKFold(3), GroupKFold(3)), (3, StratifiedGroupKFold(3))]:
        folds = rw.cv_roc(GaussianNB(), *data, cv=cv, groups=groups)
        assert aucs(folds) == by_hand(GaussianNB(), *data, same, groups=groups)


def test_out_of_fold_scores(data, cv):
    scores = rw.cv_roc(GaussianNB(), *data, cv=cv).scores().sort("row")
    expected = cross_val_predict(GaussianNB(), *data, cv=cv, method="predict_proba")[:, 1]
    assert scores["score"].to_list() == expected.tolist()
    assert scores["truth"].to_list() == data[1].tolist()


def test_a_precomputed_kernel(data, cv):
    X, y = data
    folds = rw.cv_roc(SVC(kernel="precomputed"), X @ X.T, y, cv=cv)
    assert aucs(folds) == by_hand(SVC(kernel="linear"), X, y, cv)


@pytest.mark.skipif("probability" not in SVC().get_params(), reason="scikit-learn has removed it")
@pytest.mark.filterwarnings("ignore:The `probability` parameter:FutureWarning")
def test_svc_with_probabilities(data, cv):
    folds = rw.cv_roc(SVC(probability=True), *data, cv=cv, response_method="predict_proba")
    seeded = SVC(probability=True, random_state=0)
    expected = cross_val_predict(seeded, *data, cv=cv, method="predict_proba")[:, 1]
    assert folds.scores().sort("row")["score"].to_list() == expected.tolist()


def reaching(sensitivity, y, scores):
    """The midpoint below the highest control that the target cannot avoid, by brute force."""
    values = np.unique(scores)
    cutoffs = [-np.inf, *(values[1:] + values[:-1]) / 2]
    enough = [c for c in cutoffs if np.mean(scores[y == 1] >= c) >= sensitivity]
    return max(enough, key=lambda c: (np.sum(scores[y == 0] < c), np.sum(scores[y == 1] >= c)))


@pytest.mark.parametrize("tuning", ["nested", "fixed"])
def test_a_cutoff_is_chosen_within_each_fold(search, data, tuning):
    (X, X_test), (y, y_test) = (np.split(each, [66]) for each in data)
    outer = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=5)
    inner = StratifiedKFold(5, shuffle=True, random_state=0)
    final = clone(search).fit(X, y).best_estimator_
    own, positive, truth, pooled, chosen = [], [], [], [], set()
    for train, test in outer.split(X, y):
        rows = X[train], y[train]
        model = clone(search).fit(*rows).best_estimator_ if tuning == "nested" else final
        chosen.add(model.C)
        within = cross_val_predict(model, *rows, cv=inner, method="predict_proba")[:, 1]
        own.append(reaching(0.8, y[train], within))
        positive += list(clone(model).fit(*rows).predict_proba(X[test])[:, 1] >= own[-1])
        pooled += list(clone(final).fit(*rows).predict_proba(X[test])[:, 1])
        truth += list(y[test])
    assert (len(chosen) > 1) == (tuning == "nested")
    truth, positive = np.array(truth), np.array(positive)
    deployed = reaching(0.8, truth, np.array(pooled))
    on_test = final.predict_proba(X_test)[:, 1] >= deployed

    folds = rw.cv_roc(search, X, y, cv=outer, tuning=tuning, test=(X_test, y_test))
    point = folds.at(min_sensitivity=0.8)
    assert point.fold_cutoffs == pytest.approx(own)
    assert (point.tp, point.fp) == (positive[truth == 1].sum() / 2, positive[truth == 0].sum() / 2)
    assert point.tp + point.fn + point.fp + point.tn == 66
    assert point.cutoff == pytest.approx(deployed)
    assert (point.test.rule, point.test.cutoff) == ("preset", point.cutoff)
    assert (point.test.tp, point.test.fp) == (sum(on_test[y_test == 1]), sum(on_test[y_test == 0]))
    assert point.criterion in rw.report(folds, point).text()
