"""Several models on shared folds."""

import json

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, RepeatedStratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

import rocwise as rw

MODELS = {"logistic": LogisticRegression(), "Bayes": GaussianNB(), "guess": DummyClassifier()}


@pytest.fixture
def models(data, new, cv):
    return rw.cv_compare(MODELS, *data, cv=cv, test=new)


def test_each_model_gives_what_it_gives_alone(data, new):
    unseeded = KFold(3, shuffle=True)
    together = rw.cv_compare(MODELS, *data, cv=unseeded, test=new)
    for name, model in MODELS.items():
        alone = rw.cv_roc(model, *data, cv=unseeded, test=new, name=name)
        assert together.folds[name].to_dict() == alone.to_dict()
    assert len({tuple(each.scores()["row"]) for each in together.folds.values()}) == 1


def test_the_test_by_hand(models, data):
    y, wins = data[1], []
    for name in ("logistic", "Bayes"):
        listed = models.folds[name].scores().sort("row")
        score, fold = listed["score"].to_numpy(), listed["fold"].to_numpy()
        right = (score[:, None] > score) == y[:, None]
        wins.append(np.mean(right, axis=1, where=(fold[:, None] == fold) & (y[:, None] != y)))
    gap = np.subtract(*wins)
    gaps = [gap[(fold == k) & (y == 1)].mean() for k in (1, 2, 3)]
    sizes = np.bincount(y)
    parts = np.array([gap[y == side].var(ddof=1) for side in (0, 1)]) / sizes
    se = np.sqrt((1 / 3 + 1 / 2) * np.var(gaps, ddof=1) + parts.sum())
    t = stats.t(parts.sum() ** 2 / np.sum(parts**2 / (sizes - 1)) / 2, np.mean(gaps), se)
    pair = models.pairs[0]
    assert (pair.first, pair.second) == ("logistic", "Bayes")
    assert pair.difference.limits[:2] == pytest.approx(t.interval(0.95))
    assert pair.p_value == pytest.approx(2 * min(t.cdf(0), t.sf(0)))
    smallest = min(models.pairs, key=lambda each: each.p_value)
    assert smallest.p_holm == pytest.approx(3 * smallest.p_value)


def test_the_test_set_is_compared_in_pairs(models, data, new):
    scores = {
        name: each.estimator.predict_proba(new[0])[:, 1] for name, each in models.folds.items()
    }
    assert models.test.pairs == rw.compare(new[1], scores).pairs


def test_copied_repeats_add_no_evidence(models):
    once = models.folds["logistic"].scores().with_columns(b=models.folds["Bayes"].scores()["score"])
    data = {name: np.tile(once[name], 4) for name in ("truth", "fold", "score", "b")}
    saved = rw.cv_compare_scores("truth", ["score", "b"], fold="fold", data=once).pairs[0]
    repeated = rw.cv_compare_scores(
        "truth", ["score", "b"], fold="fold", repeat=np.arange(360) // 90, data=data
    ).pairs[0]
    assert saved.p_value == pytest.approx(models.pairs[0].p_value)
    # Only the divisor of the folds' variance changes, from 2 of 3 to 11 of 12.
    assert np.sqrt(8 / 11) < repeated.difference.se / saved.difference.se < 1
    gaps = saved.difference, repeated.difference
    t_once, t_repeated = ((each.high - each.value) / each.se for each in gaps)
    assert t_repeated == pytest.approx(t_once)


@pytest.mark.parametrize("second", [[4, 3, 2, 1] * 5, [1] * 20])
def test_a_difference_that_never_varies_still_has_an_interval(second):
    scores = {"perfect": [4, 3, 2, 1] * 5, "second": second}
    (pair,) = rw.cv_compare_scores([1, 1, 0, 0] * 5, scores, fold=np.arange(20) // 4).pairs
    assert pair.difference.high - pair.difference.low > 0.1
    assert (pair.p_value < 0.05) == (pair.difference.low > 0) == (second[0] == 1)


def test_saved_scores_are_compared_on_the_rows_that_all_have():
    scores = {"a": [4, 3, 2, 1] * 3, "b": [None, 2, 3, 4] + [1, 2, 3, 4] * 2}
    test = [1, 0, 1, 0], {"a": [4, 3, 2, 1], "b": [1, 2, 3, 4]}
    with pytest.warns(rw.MissingValuesWarning):
        found = rw.cv_compare_scores(
            [1, 1, 0, 0] * 3, scores, fold=np.arange(12) // 4, direction={"b": "lower"}, test=test
        )
    assert [(each.sample.n_cases, each.auc.value) for each in found.folds.values()] == [(5, 1)] * 2
    assert [curve.auc.value for curve in found.test.curves] == [0.75, 0.75]


def test_fit_parameters_by_model(data, fits):
    two = {"a": LogisticRegression(C=1), "b": LogisticRegression(C=2)}
    rw.cv_compare(two, *data, cv=2, params={"b": {"sample_weight": np.ones(90)}})
    assert [(C, weights is None) for C, _, weights in fits] == [(1, True)] * 2 + [(2, False)] * 2


@pytest.mark.parametrize(
    ("estimators", "options", "code"),
    [
        ([SVC(), SVC()], {}, "needs_named_models"),
        ({"a": SVC()}, {}, "needs_named_models"),
        (MODELS, {"params": {"Bayes": {}, "bayes": {}}}, "params_for_unknown"),
    ],
)
def test_refusals(estimators, options, code, data):
    with pytest.raises(rw.InputError) as error:
        rw.cv_compare(estimators, *data, **options)
    assert error.value.code == code


@pytest.mark.parametrize("kind", ["roc", "precision-recall"])
def test_each_model_is_named_on_the_figure(models, kind):
    legend = models.plot(kind, ax=Figure().subplots()).get_legend()
    assert all(name in " ".join(t.get_text() for t in legend.get_texts()) for name in MODELS)


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_every_result_prints_and_is_strict_json(models, lang):
    folds = models.folds["Bayes"]
    results = models, models.precision_recall(prevalence=0.1), models.decision_curve()
    for result in (
        *results,
        models.at(0.5),
        models.calibration(),
        folds,
        folds.calibration(),
        folds.at("youden"),
    ):
        assert "Bayes" in result.text(lang=lang)
        assert "Bayes" in json.dumps(result.to_dict(), allow_nan=False)


def test_risks_are_those_of_the_out_of_fold_probabilities(models, data, cv):
    risks = cross_val_predict(GaussianNB(), *data, cv=cv, method="predict_proba")[:, 1]
    found, expected = models.folds["Bayes"].calibration(), rw.calibration(data[1], risks)
    assert found.brier.value == pytest.approx(metrics.brier_score_loss(data[1], risks))
    assert found.intercept.limits[:2] == pytest.approx(expected.intercept.limits[:2])
    assert (
        models.decision_curve().at(0.3)["Bayes"]
        == rw.decision_curve(data[1], {"b": risks}).at(0.3)["b"]
    )


def test_repeats_do_not_narrow_the_intervals_of_risks(data):
    once, often = (
        rw.cv_roc(
            LogisticRegression(), *data, cv=RepeatedStratifiedKFold(n_repeats=n)
        ).calibration()
        for n in (1, 4)
    )
    assert often.brier.se == pytest.approx(once.brier.se, rel=0.15)
    assert sum(group.n for group in often.groups) == pytest.approx(90, abs=3)


def test_nor_do_saved_repeats(models):
    once = models.folds["logistic"].scores()
    data = {name: np.tile(once[name], 4) for name in ("truth", "fold", "score")}
    saved = rw.cv_scores("truth", "score", fold="fold", repeat=np.arange(360) // 90, data=data)
    found, expected = (each.decision_curve().at(0.3) for each in (saved, models.folds["logistic"]))
    assert found["score"].low == pytest.approx(expected["logistic"].low, abs=0.02)
    assert saved.calibration().brier.se == pytest.approx(
        models.folds["logistic"].calibration().brier.se, rel=0.02
    )


def test_the_slope_allows_for_the_fit_on_the_same_subjects(models, data, cv):
    risks = cross_val_predict(GaussianNB(), *data, cv=cv, method="predict_proba")[:, 1]
    wider = 2 * stats.norm.cdf(stats.norm.ppf(0.975) * 2) - 1
    expected = rw.calibration(data[1], risks, confidence_level=wider).slope
    found = models.folds["Bayes"].calibration().slope
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high))


def test_a_rule_sets_the_models_cutoffs_side_by_side(models):
    found = models.at(min_sensitivity=0.9)
    for name, (point,) in found.points.items():
        assert point.to_dict() == models.folds[name].at(min_sensitivity=0.9).to_dict()
        assert f"({point.tp:g}/{point.tp + point.fn:g})" in found.text(width=200)
    assert list(found.points) == list(MODELS)
