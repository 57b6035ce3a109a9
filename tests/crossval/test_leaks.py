"""Subjects on both sides of a split are refused, and rows that are equal by chance are not."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_iris
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import VotingClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, RepeatedStratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline

import rocwise as rw

RNG = np.random.default_rng(0)
Y = (np.arange(300) % 4 == 0).astype(int)
Z = RNG.normal(size=(300, 20)) + 0.5 * Y[:, None]
CASES = np.flatnonzero(Y)
RICH = {
    "continuous": Z,
    "clinical": np.c_[(10 * Z[:, :3]).round(), Z[:, 3:8] > 0],
    "twenty yes/no": Z > 0,
    "sparse": sparse.csr_array(Z * (Z > 1)),
    "with text": np.c_[Z[:, :4].astype(object), np.where(Z[:, 4] > 0, "a", "b")],
}
COARSE = {
    "three yes/no": Z[:, :3] > 0,
    "eight yes/no": Z[:, :8] > 0,
    "two grades": Z[:, :2].round(),
    "one rounded marker": Z[:, :1].round(1),
    "rare symptoms": Z > 2,
    "rotated yes/no": (Z[:, :6] > 0) @ RNG.normal(size=(6, 6)),
}


def refusal(X, y, **options):
    try:
        rw.cv_roc(DummyClassifier(), X, y, cv=2, **options)
    except rw.InputError as error:
        return error.code
    return None


@pytest.mark.parametrize("name", RICH)
@pytest.mark.parametrize(
    "extra", [CASES, RNG.choice(CASES, 150), np.arange(300)], ids=["twice", "drawn", "all"]
)
def test_oversampled_rows(name, extra):
    rows = np.r_[np.arange(300), extra]
    assert refusal(RICH[name][rows], Y[rows]) == "copied_rows"
    assert refusal(RICH[name][rows], Y[rows], groups=rows) is None
    assert refusal(RICH[name][rows], Y[rows], as_is=True) is None


def test_cases_made_up_between_neighbours():
    X = Z[:, :6]
    start = RNG.choice(CASES, 150)
    nearest = np.linalg.norm(X[start, None] - X[CASES], axis=2).argsort()
    end = CASES[nearest[np.arange(150), RNG.integers(1, 6, 150)]]
    made = X[start] + RNG.random((150, 1)) * (X[end] - X[start])
    assert refusal(np.r_[X, made], np.r_[Y, Y[start]]) == "interpolated_rows"


@pytest.mark.parametrize("name", RICH)
@pytest.mark.parametrize(
    "rows", [np.arange(200), RNG.permutation(200)[:40], np.arange(180, 300)], ids=len
)
def test_training_rows_in_the_test_set(name, rows):
    X = RICH[name]
    assert refusal(X[:200], Y[:200], test=(X[rows], Y[rows])) == "test_in_training"
    assert refusal(X[:200], Y[:200], test=(X[200:], Y[200:])) is None


@pytest.mark.parametrize("name", COARSE)
def test_rows_that_are_equal_by_chance(name):
    X = COARSE[name]
    assert refusal(X[:200], Y[:200], test=(X[200:], Y[200:])) is None
    assert refusal(X, Y, test=(X.copy(), Y)) == "test_in_training"
    frame, labels = pd.DataFrame(X), pd.Series(Y)
    some = frame.sample(50, random_state=0)
    assert refusal(frame, labels, test=(some, labels[some.index])) == "test_in_training"


def test_a_real_study_with_one_pair_of_equal_rows():
    X, species = load_iris(return_X_y=True)
    assert np.array_equal(X[101], X[142])
    assert refusal(X, species == 2) is None
    assert refusal(X[::2], species[::2] == 2, test=(X[1::2], species[1::2] == 2)) is None


@pytest.mark.parametrize(
    "wrap",
    [
        CalibratedClassifierCV,
        FixedThresholdClassifier,
        lambda frozen: VotingClassifier([("a", frozen), ("b", GaussianNB())], voting="soft"),
        lambda frozen: GridSearchCV(Pipeline([("m", GaussianNB())]), {"m": [frozen]}),
        lambda _: make_pipeline(FrozenEstimator(SelectKBest(k=2).fit(Z, Y)), GaussianNB()),
    ],
)
def test_a_frozen_part_that_has_seen_the_labels(wrap):
    with pytest.raises(rw.InputError) as error:
        rw.cv_roc(wrap(FrozenEstimator(GaussianNB().fit(Z, Y))), Z, Y)
    assert error.value.code == "frozen"


@pytest.fixture(scope="module")
def repeated():
    return rw.cv_roc(GaussianNB(), Z, Y, cv=RepeatedStratifiedKFold(n_splits=3, n_repeats=3))


def as_file(frame):
    return rw.read(io.BytesIO(frame.write_csv().encode()), ["truth", "score", "fold"])


@pytest.mark.parametrize("load", [as_file, pl.DataFrame.to_pandas, pl.DataFrame.clone])
@pytest.mark.parametrize("names", [{}, {"repeat": "seed"}, {"row": "patient_id"}])
def test_the_export_is_read_back_with_its_repeats(repeated, load, names):
    folds = rw.cv_scores("truth", "score", fold="fold", data=load(repeated.scores().rename(names)))
    assert (folds.sample.n_cases, folds.n_repeats) == (75, 3)
    assert folds.auc.limits[:2] == pytest.approx(repeated.auc.limits[:2])
    assert [note.code for note in folds.notes] == ["repeats_found"]


@pytest.mark.parametrize("load", [as_file, pl.DataFrame.clone])
def test_subjects_in_several_folds_with_no_column_of_repeats(repeated, load):
    with pytest.raises(rw.InputError, match=r'"row".*--repeat'):
        rw.cv_scores("truth", "score", fold="fold", data=load(repeated.scores().drop("repeat")))


def test_a_balanced_column_is_not_taken_for_repeats():
    data = {"truth": [0, 1] * 20, "score": np.arange(40), "fold": np.arange(40) // 20}
    folds = rw.cv_scores("truth", "score", fold="fold", data=data | {"sex": [1, 1, 2, 2] * 10})
    assert (folds.sample.n_cases, folds.n_repeats) == (20, 1)


def test_a_copy_in_another_precision():
    assert refusal(Z, Y, test=(Z[::-3].astype("float32"), Y[::-3])) == "test_in_training"


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("change", ["order", "fewer columns", "single precision"])
def test_a_copied_test_set_is_found_in_a_frame_of_another_layout(frame, change):
    table = {"a": Z[:, 0], "b": Z[:, 1], "c": Z[:, 2], "sex": np.where(Z[:, 3] > 0, "F", "M")}
    names = {"order": ["sex", "c", "b", "a"], "fewer columns": ["a", "b", "sex"]}.get(change, table)
    test = {name: table[name][100:130] for name in names}
    if change == "single precision":
        test["a"] = test["a"].astype(np.float32)
    with pytest.raises(rw.InputError, match="30 of the 30 test rows"):
        rw.cv_roc(DummyClassifier(), frame(table), Y, test=(frame(test), Y[100:130]))
