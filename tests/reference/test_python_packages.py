"""Agreement with statsmodels and scikit-learn."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.special import xlogy
from sklearn import metrics
from statsmodels.stats import proportion
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import rocwise as rw

GRID = [
    (tp, fn, fp, tn)
    for tp, fn, fp, tn in product([0, 1, 30], [0, 4], [0, 7], [0, 2, 90])
    if tp + fn and fp + tn
]
every_table = pytest.mark.parametrize(("tp", "fn", "fp", "tn"), GRID)


@pytest.fixture
def study():
    rng = np.random.default_rng(3)
    truth = rng.random(120) < 0.3
    return truth, [np.round(rng.normal(shift * truth), 1) for shift in (1.5, 1, 0.9, 0.2)]


@every_table
def test_wilson_intervals(tp, fn, fp, tn):
    point = rw.from_counts(tp=tp, fn=fn, fp=fp, tn=tn, confidence_level=0.9)
    for found, right, wrong in [
        (point.sensitivity, tp, fn),
        (point.specificity, tn, fp),
        (point.ppv, tp, fp),
        (point.npv, tn, fn),
        (point.accuracy, tp + tn, fp + fn),
    ]:
        if right + wrong:
            expected = proportion.proportion_confint(right, right + wrong, 0.1, method="wilson")
            assert (found.low, found.high) == pytest.approx(expected, abs=1e-12)


@every_table
def test_koopman_intervals(tp, fn, fp, tn):
    point = rw.from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
    for found, cases, controls in [(point.lr_positive, tp, fp), (point.lr_negative, fn, tn)]:
        assert_score_limits(found, (cases, tp + fn, controls, fp + tn), "ratio")


@every_table
def test_cornfield_intervals(tp, fn, fp, tn):
    found = rw.from_counts(tp=tp, fn=fn, fp=fp, tn=tn).odds_ratio
    assert_score_limits(found, (tp, tp + fn, fp, fp + tn), "odds-ratio")


@every_table
def test_miettinen_nurminen_intervals(tp, fn, fp, tn):
    point = rw.from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
    j, balanced, sizes = point.youden, point.balanced_accuracy, np.array([tp + fn, fp + tn])
    assert (2 * balanced.low - 1, 2 * balanced.high - 1) == pytest.approx((j.low, j.high))
    for limit in (j.low, j.high):
        if limit == j.value:
            assert abs(limit) == 1
            continue
        # The most likely rates with this difference, by brute force.
        alarms = np.linspace(max(-limit, 0), min(1 - limit, 1), 5001)
        rates = np.clip([alarms + limit, alarms], 0, 1).T
        likelihood = xlogy([tp, fp], rates) + xlogy([fn, tn], 1 - rates)
        best = rates[likelihood.sum(axis=1).argmax()]
        variance = sum(best * (1 - best) / sizes) * sizes.sum() / (sizes.sum() - 1)
        assert abs(j.value - limit) / math.sqrt(variance) == pytest.approx(1.96, abs=0.01)


def test_youdens_interval_is_that_of_a_difference_of_proportions():
    j = rw.from_counts(tp=56, fn=14, fp=48, tn=32).youden
    assert (j.low, j.high) == pytest.approx((0.0528, 0.3382), abs=1e-4)


def assert_score_limits(found, counts, compare):
    """Each limit is an estimate of 0 or infinity, or else where the score test has p = 0.05.

    This inverts the test, because the interval search of statsmodels fails at some empty cells.
    """
    if math.isnan(found.value):
        return
    for limit in (found.low, found.high):
        if limit in (0, math.inf):
            assert limit == found.value
        else:
            test = proportion.score_test_proportions_2indep(
                *counts, value=limit, compare=compare, correction=False
            )
            assert test.pvalue == pytest.approx(0.05, abs=1e-6)


@pytest.mark.parametrize(("b", "c"), [(0, 0), (0, 6), (1, 0), (5, 5), (3, 12), (140, 90)])
def test_mcnemars_exact_test(b, c):
    tests = {"first": [1, 1, 0, 0, 0], "second": [1, 0, 1, 0, 0]}
    gap = rw.compare_tests([1, 1, 1, 1, 0], tests, counts=[9, b, c, 2, 1]).sensitivity
    assert (gap.only_first, gap.only_second) == (b, c)
    assert gap.p_mcnemar_exact == pytest.approx(mcnemar([[9, b], [c, 2]], exact=True).pvalue)
    if b + c:
        score = mcnemar([[9, b], [c, 2]], exact=False, correction=False)
        assert (gap.statistic, gap.p_value) == pytest.approx((score.statistic, score.pvalue))


def test_holms_adjustment(study):
    truth, scores = study
    pairs = rw.compare(truth, dict(zip("abcd", scores, strict=True))).pairs
    expected = multipletests([pair.p_value for pair in pairs], method="holm")[1]
    assert [pair.p_holm for pair in pairs] == pytest.approx(expected)


@pytest.mark.parametrize("prevalence", [None, 0.02])
def test_precision_recall_and_average_precision(study, prevalence):
    truth, (score, *_) = study
    own, stated = truth.mean(), prevalence or truth.mean()
    weights = {"sample_weight": np.where(truth, stated / own, (1 - stated) / (1 - own))}
    found = rw.roc(truth, score, n_resamples=10).precision_recall(prevalence=prevalence)
    precision, recall, _ = metrics.precision_recall_curve(truth, score, **weights)
    expected = metrics.average_precision_score(truth, score, **weights)
    assert found.average_precision.value == pytest.approx(expected)
    assert found.to_frame()["precision"].to_numpy() == pytest.approx(precision[-2::-1])
    assert found.to_frame()["recall"].to_numpy() == pytest.approx(recall[-2::-1])


def test_summary_measures_of_a_table(study):
    truth, (score, *_) = study
    called = score >= 0.6
    point = rw.from_results(truth, called)
    expected = {
        "f1": metrics.f1_score(truth, called),
        "mcc": metrics.matthews_corrcoef(truth, called),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, called),
        "youden": metrics.balanced_accuracy_score(truth, called, adjusted=True),
    }
    assert {name: getattr(point, name).value for name in expected} == pytest.approx(expected)
    assert point.f1.method == point.mcc.method == "jeffreys_draws"
