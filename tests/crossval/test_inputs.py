import pickle
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import config_context
from sklearn.compose import make_column_transformer
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    LeaveOneOut,
    PredefinedSplit,
    cross_val_predict,
)
from sklearn.multiclass import OutputCodeClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import rocwise as rw

GROUPS = np.arange(90) // 3
HALVES = [(np.arange(45), np.arange(45, 90)), (np.arange(45, 90), np.arange(45))]


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array, np.ndarray.tolist])
def test_other_matrices(kind, data, new):
    X, y = data
    dense = rw.cv_roc(SVC(), X, y, cv=3, test=new)
    other = rw.cv_roc(SVC(), kind(X), y, cv=3, test=(kind(new[0]), y))
    assert (other.auc.value, other.test.auc.value) == (dense.auc.value, dense.test.auc.value)
    assert other.at("youden").tp == dense.at("youden").tp


@pytest.mark.parametrize("library", [pd, pl])
def test_frames_keep_their_column_names(library, data):
    X, y = data
    frame = library.DataFrame({"noise": X[::-1, 0], "年齢": X[:, 1], "bmi": X[:, 2]})
    truth = library.Series(y)
    if library is pd:
        frame.index = truth.index = np.arange(90)[::-1]
    model = make_pipeline(make_column_transformer(("passthrough", ["年齢", "bmi"])), GaussianNB())
    folds = rw.cv_roc(model, frame, truth, cv=2, test=(frame + 1, truth))
    plain = rw.cv_roc(GaussianNB(), X[:, 1:3], y, cv=2, test=(X[:, 1:3] + 1, y))
    assert (folds.auc.value, folds.test.auc.value) == (plain.auc.value, plain.test.auc.value)


@pytest.mark.parametrize("model", [GaussianNB(), SVC(kernel="linear", tol=1e-9)])
@pytest.mark.parametrize(
    ("case", "control", "positive"),
    [("cancer", "normal", "cancer"), ("阳性", "阴性", None), (True, False, None), (1, 2, 1)],
)
def test_scores_point_to_the_positive_class(model, case, control, positive, data):
    X, y = data
    labels = pd.Series(np.where(y, case, control), dtype="category")
    named = rw.cv_roc(model, X, labels, cv=HALVES, positive=positive, test=(X + 1, labels))
    plain = rw.cv_roc(model, X, y, cv=HALVES, test=(X + 1, y))
    assert named.auc.value == plain.auc.value > 0.6
    assert named.test.auc.value == plain.test.auc.value


def test_fit_parameters_follow_their_rows(search, data, fits):
    X, y = data
    model = Pipeline([("search", search)])
    rw.cv_roc(model, X, y, params={"search__sample_weight": abs(X[:, 0]).tolist()}).at("youden")
    assert len(fits) > 30
    assert all(np.array_equal(weights, abs(rows[:, 0])) for _, rows, weights in fits)


@pytest.mark.parametrize("routing", [False, True])
@pytest.mark.parametrize("inner", [GroupKFold(2), 2])
def test_no_fit_sees_part_of_a_group(search, data, fits, inner, routing):
    X, y = np.c_[data[0], GROUPS / 100], data[1]
    with config_context(enable_metadata_routing=routing):
        point = rw.cv_roc(search.set_params(cv=inner), X, y, groups=GROUPS).at("youden")
    assert min(len(rows) for _, rows, _ in fits) < 30
    assert all(set(np.unique(rows[:, -1], return_counts=True)[1]) == {3} for _, rows, _ in fits)
    assert point.sample.n_patients == 30


@pytest.mark.parametrize("fitted", [False, True])
@pytest.mark.parametrize("tuning", ["nested", "fixed"])
def test_the_users_objects_are_unchanged(data, fitted, tuning):
    X, y = data
    scaler = make_pipeline(StandardScaler()).fit(X)
    steps = Pipeline([("scale", FrozenEstimator(scaler)), ("model", GaussianNB())])
    grid = {"model": [ExtraTreesClassifier(2)]}
    search, cv = GridSearchCV(steps, grid, cv=KFold(2, shuffle=True)), KFold(2, shuffle=True)
    mine = search.fit(X, y) if fitted else search, cv, X, y, np.random.get_state()  # noqa: NPY002
    before = pickle.dumps(mine)
    rw.cv_roc(search, X, y, cv=cv, tuning=tuning, test=(X + 1, y)).at("youden")
    assert pickle.dumps((*mine[:-1], np.random.get_state())) == before  # noqa: NPY002


def test_whatever_has_no_seed_takes_rng(data):
    grid = {"model": [ExtraTreesClassifier(2), ExtraTreesClassifier(3)]}
    search = GridSearchCV(Pipeline([("model", SVC())]), grid, cv=KFold(2, shuffle=True))
    first, again, other = (rw.cv_roc(search, *data, rng=seed).scores() for seed in (0, 0, 1))
    assert first.equals(again)
    assert not first.equals(other)


def test_the_users_own_seed_wins(data, cv):
    model = ExtraTreesClassifier(3, random_state=7)
    expected = cross_val_predict(model, *data, cv=cv, method="predict_proba")[:, 1]
    assert rw.cv_roc(model, *data, cv=cv).scores().sort("row")["score"].to_list() == list(expected)


def searching(**options):
    return {"estimator": GridSearchCV(LogisticRegression(), {"C": [1]}, **options)}


@pytest.mark.parametrize(
    ("change", "code", "fix"),
    [
        ({"cv": LeaveOneOut()}, "no_fold_has_both", "StratifiedKFold"),
        ({"cv": KFold(4), "groups": GROUPS}, "group_on_both_sides", "StratifiedGroupKFold"),
        (
            searching(cv=KFold(3, shuffle=True)) | {"cv": GroupKFold(3), "groups": GROUPS},
            "group_on_both_sides",
            "search's own cv",
        ),
        (searching(cv=HALVES), "fixed_inner_splits", 'tuning="fixed"'),
        (searching(cv=PredefinedSplit(GROUPS % 2)), "fixed_inner_splits", 'tuning="fixed"'),
        (searching(cv=iter(HALVES)), "spent_splits", "splitter itself"),
        (searching(scoring=["f1", "roc_auc"], refit=False), "no_refit_metric", "refit="),
        ({"cv": [(np.arange(60), np.arange(50, 90))]}, "rows_on_both_sides", "apart"),
        ({"cv": GroupKFold(3)}, "split_failed", "groups"),
        ({"cv": 1, "groups": GROUPS}, "split_failed", "n_splits"),
        ({"cv": "five"}, "split_failed", "five"),
        ({"params": {"groups": GROUPS}}, "groups_in_params", "groups="),
        ({"params": [1]}, "params_is_a_dict", "dict"),
        ({"estimator": LinearRegression()}, "not_a_classifier", "LinearRegression"),
        ({"estimator": "svm"}, "not_a_classifier", "str"),
        ({"estimator": FrozenEstimator(GaussianNB())}, "frozen", "roc"),
        ({"estimator": OutputCodeClassifier(GaussianNB())}, "no_scores", "decision_function"),
        ({"y": [None, *[0, 1] * 44, 1]}, "unclean_labels", "missing"),
        ({"y": ["yes", "Yes", "no"] * 30}, "unclean_labels", "spelt"),
        ({"y": [0, 1] * 40}, "unequal_lengths", "80"),
        ({"X": None}, "unequal_lengths", "X"),
        ({"test": np.ones((2, 8))}, "test_is_a_pair", "y_test"),
        ({"test": (np.ones((2, 3)), [0, 1])}, "fit_failed", "Test set"),
        ({"response_method": "predict"}, "not_a_choice", "predict_proba"),
        ({"response_method": "decision_function"}, "no_such_response", "GaussianNB"),
        ({"tuning": "best"}, "not_a_choice", "nested"),
        ({"n_jobs": "many"}, "not_whole", "n_jobs"),
    ],
)
def test_refusals_name_the_fix(change, code, fix, data):
    with pytest.raises(rw.InputError, match=fix) as refusal:
        rw.cv_roc(**{"estimator": GaussianNB(), "X": data[0], "y": data[1]} | change)
    assert refusal.value.code == code
    assert len({refusal.value.message.text(lang) for lang in ("en", "zh", "ja")}) == 3


def test_fixed_inner_splits_serve_fixed_tuning(data):
    search = searching(cv=HALVES, scoring="roc_auc")["estimator"]
    folds = rw.cv_roc(search, *data, tuning="fixed")
    assert folds.auc.value == pytest.approx(search.fit(*data).best_score_)


def test_the_positive_class_is_never_guessed(data):
    with pytest.raises(rw.InputError, match=r"cancer.*normal"):
        rw.cv_roc(GaussianNB(), data[0], np.where(data[1], "cancer", "normal"))


def test_a_missing_test_label_warns(data):
    X, y = data
    with pytest.warns(rw.MissingValuesWarning):
        assert rw.cv_roc(GaussianNB(), X, y, test=(X + 1, [None, *y[1:]])).test.n_dropped == 1


def test_a_missing_extra_gives_its_install_command(data, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    with pytest.raises(rw.InputError, match=r"pip install .*\[sklearn\]"):
        rw.cv_roc(GaussianNB(), *data)


def test_the_deployed_rule_names_the_sign_of_its_score(data, cv):
    X, y = data
    labels = np.where(y == 1, "fraud", "ok")
    point = rw.cv_roc(
        SVC(), X[:60], labels[:60], cv=cv, positive="fraud", test=(X[60:], labels[60:])
    ).at()
    called = -SVC().fit(X[:60], labels[:60]).decision_function(X[60:]) >= point.cutoff
    assert (point.name, point.test.tp + point.test.fp) == ("-decision_function", called.sum())


def test_labels_shuffled_apart_from_their_frame_are_refused(data):
    X, y = pd.DataFrame(data[0]), pd.Series(data[1])
    with pytest.raises(rw.InputError, match="order"):
        rw.cv_roc(SVC(), X, y.sample(frac=1, random_state=0))
