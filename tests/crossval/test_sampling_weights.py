"""Sampling weights in the folds' curves, cutoffs, comparisons and subgroups."""

import io

import numpy as np
import polars as pl
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, confusion_matrix, roc_auc_score, roc_curve
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

import rocwise as rw
from rocwise import workflows
from rocwise.workflows.requests.cv import CvRequest

MODELS = {"a": LinearDiscriminantAnalysis(), "b": GaussianNB()}
WEIGHTS = np.arange(90.0) % 7
REPEATED = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0)


def youden(truth, scores, weights):
    """Give the lowest score that tests positive."""
    fpr, tpr, thresholds = roc_curve(truth, scores, sample_weight=weights)
    return thresholds[np.argmax(tpr - fpr)]


def figures(models, by):
    """List every kind of estimate, with its limits."""
    folds, (pair,) = models.folds["a"], models.pairs
    groups = folds.subgroups(by).at("youden")
    estimates = [folds.auc, folds.average_precision, pair.difference, groups.pairs[0].difference]
    estimates += [gap.difference for gap in groups.at_cutoffs[0].gaps]
    for point in (folds.at(0.4), folds.at("youden"), folds.at(min_sensitivity=0.9), folds.at("f1")):
        estimates += [point.sensitivity, point.specificity, point.ppv, point.lr_positive]
    limits = [x for each in estimates for x in (each.value, each.low, each.high)]
    return [pair.p_value, *limits, *folds.precision.outline[1]]


def as_table(models, weights):
    table = models.folds["a"].scores().select("row", "repeat", "fold", "truth", a="score")
    return table.with_columns(b=models.folds["b"].scores()["score"], w=weights[table["row"]])


def test_areas_and_their_differences_are_scikit_learns(data, cv):
    models = rw.cv_compare(MODELS, *data, cv=cv, sample_weight=WEIGHTS)
    folds = as_table(models, WEIGHTS).partition_by("fold")

    def mean(area, name):
        return np.mean([area(f["truth"], f[name], sample_weight=f["w"]) for f in folds])

    own, gap = models.folds["a"], mean(roc_auc_score, "a") - mean(roc_auc_score, "b")
    assert own.auc.value == pytest.approx(mean(roc_auc_score, "a"))
    assert own.average_precision.value == pytest.approx(mean(average_precision_score, "a"))
    assert models.pairs[0].difference.value == pytest.approx(gap)
    assert own.sample.n_analysed == np.count_nonzero(WEIGHTS)


def test_cutoffs_are_chosen_and_counted_under_the_weights(data, cv):
    X, y = data
    folds = rw.cv_roc(MODELS["a"], X, y, cv=cv, sample_weight=WEIGHTS)
    scores = cross_val_predict(MODELS["a"], X, y, cv=cv, method="predict_proba")[:, 1]
    point, used = folds.at("youden"), WEIGHTS > 0
    assert scores[used & (scores >= point.cutoff)].min() == youden(y, scores, WEIGHTS)
    assert youden(y, scores, WEIGHTS) != youden(y, scores, None)
    for each in (point, folds.at(0.4)):
        cutoffs = np.empty(len(y))
        for (_, test), cutoff in zip(cv.split(X, y), each.fold_cutoffs, strict=True):
            cutoffs[test] = cutoff
        table = confusion_matrix(y, scores >= cutoffs, sample_weight=WEIGHTS / WEIGHTS[used].mean())
        assert [each.tn, each.fp, each.fn, each.tp] == pytest.approx(table.ravel())


def test_rows_of_no_weight_choose_no_folds_cutoff(data):
    (X, y), cv = data, StratifiedKFold(3)
    used = np.arange(90) % 9 < 2
    point = rw.cv_roc(MODELS["a"], X, y, cv=cv, sample_weight=used * 1.0).at("youden")
    assert point.tp + point.fn == pytest.approx(y[used].sum())
    assert point.fold_cutoffs != rw.cv_roc(MODELS["a"], X, y, cv=cv).at("youden").fold_cutoffs


@pytest.mark.parametrize("saved", [False, True])
def test_only_the_ratios_of_the_weights_matter(data, saved):
    plain = rw.cv_compare(MODELS, *data, cv=REPEATED)

    def under(weights):
        if not saved:
            models = rw.cv_compare(MODELS, *data, cv=REPEATED, sample_weight=weights)
            return figures(models, np.arange(90) % 2)
        table = as_table(plain, WEIGHTS)
        given = None if weights is None else weights[table["row"]]
        named = {"fold": "fold", "data": table, "sample_weight": given}
        return figures(rw.cv_compare_scores("truth", ["a", "b"], **named), table["row"] % 2)

    assert under(WEIGHTS * 1000) == pytest.approx(under(WEIGHTS))
    assert under(np.full(90, 2.5)) == pytest.approx(under(None))


def test_plain_intervals_are_those_of_a_single_curve_however_many_repeats():
    rng, y, fold = np.random.default_rng(0), np.arange(90) % 2, np.arange(90) % 3
    scores = rng.normal(y)
    expected = rw.roc(y, scores, sample_weight=WEIGHTS).at(0.5)
    y, scores, fold, weights = np.tile([y, scores, fold, WEIGHTS], 4)
    folds = rw.cv_scores(y, scores, fold=fold, repeat=np.arange(360) // 90, sample_weight=weights)
    for name in ("sensitivity", "specificity", "ppv"):
        found = getattr(folds.at(0.5, interval="score"), name)
        assert found.limits[:2] == pytest.approx(getattr(expected, name).limits[:2])


def test_the_test_set_takes_its_own_weights(data, new):
    models = rw.cv_compare(MODELS, *data, sample_weight=WEIGHTS, test=(*new, None, WEIGHTS[::-1]))
    scores = {name: f.estimator.predict_proba(new[0])[:, 1] for name, f in models.folds.items()}
    expected = rw.compare(new[1], scores, sample_weight=WEIGHTS[::-1])
    assert models.test.pairs[0].p_value == pytest.approx(expected.pairs[0].p_value)
    assert models.folds["a"].at(0.5).test.tp == pytest.approx(expected.curves[0].at(0.5).tp)
    assert "test_unweighted" not in {note.code for note in models.notes}
    without = rw.cv_roc(MODELS["a"], *data, sample_weight=WEIGHTS, test=new)
    assert "test_unweighted" in {note.code for note in without.notes}


def test_risks_refuse_weights(data):
    folds = rw.cv_roc(MODELS["a"], *data, sample_weight=WEIGHTS)
    for refused in (folds.calibration, folds.decision_curve):
        with pytest.raises(rw.InputError, match="sampling weights"):
            refused()


def test_the_command_weighs_comparisons_cutoffs_and_the_test_set(data, cv):
    models = rw.cv_compare(MODELS, *data, cv=cv, sample_weight=WEIGHTS)
    table = as_table(models, WEIGHTS).drop("row")
    test = table.with_columns(pl.col("a", "b") ** 2, w=table["w"].reverse())
    files = [io.BytesIO(each.write_csv().encode()) for each in (table, test)]
    named = {"truth": "truth", "scores": ("a", "b"), "fold": "fold", "sample_weight": "w"}
    answer = workflows.run(CvRequest(file=files[0], test_file=files[1], cutoffs=("0.4",), **named))
    found = answer.to_dict()
    assert found["pairs"][0]["p_value"] == pytest.approx(models.pairs[0].p_value)
    own, expected = found["folds"]["a"], models.folds["a"].at(0.4)
    assert own["points"][0]["sensitivity"]["low"] == pytest.approx(expected.sensitivity.low)
    area = roc_auc_score(test["truth"], test["a"], sample_weight=test["w"])
    assert own["test"]["auc"]["value"] == pytest.approx(area)
    assert "Sampling weights" in answer.text()


def test_listed_scores_keep_their_weights(data, new):
    folds = rw.cv_roc(MODELS["a"], *data, sample_weight=WEIGHTS, test=(*new, None, WEIGHTS[::-1]))
    tables = {"data": folds.scores(), "test": folds.test_scores()}
    saved = rw.cv_scores("truth", "score", fold="fold", sample_weight="weight", **tables)
    assert saved.auc.limits[:2] == pytest.approx(folds.auc.limits[:2])
    assert saved.test.auc.value == pytest.approx(folds.test.auc.value)


def test_weights_that_leave_no_cases_are_refused_before_any_fit(data, fits):
    with pytest.raises(rw.InputError, match="has 0 cases"):
        rw.cv_roc(LogisticRegression(), *data, sample_weight=1 - data[1])
    assert not fits
