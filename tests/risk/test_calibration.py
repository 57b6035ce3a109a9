"""Calibration, against statsmodels and its definitions, in every design and on odd risks."""

import json
import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from scipy.stats import chi2

import rocwise as rw

Z = 1.959963984540054


def numbers(found):
    return np.array([(e.value, e.low, e.high) for e in found.estimates.values()])


def regressions(truth, risk, **how):
    family, log_odds = sm.families.Binomial(), logit(risk)
    models = (
        sm.GLM(truth, np.ones(len(risk)), family, offset=log_odds),
        sm.GLM(truth, sm.add_constant(log_odds), family),
    )
    return [model.fit(tol=1e-12, **how) for model in models]


def test_the_measures_are_those_of_statsmodels_and_the_definitions(cohort):
    truth, risk, _ = cohort
    found = rw.calibration(truth, risk)
    plain, robust = regressions(truth, risk), regressions(truth, risk, cov_type="HC0")
    for estimate, fit, other in zip((found.intercept, found.slope), plain, robust, strict=True):
        assert (estimate.value, estimate.se) == pytest.approx((fit.params[-1], fit.bse[-1]))
        wider = max(fit.bse[-1], other.bse[-1] * math.sqrt(300 / 299))
        assert estimate.high - estimate.value == pytest.approx(Z * wider)
    assert found.brier.value == pytest.approx(np.mean((truth - risk) ** 2))
    assert found.observed_over_expected.value == pytest.approx(truth.sum() / risk.sum())


def test_clusters_take_the_cluster_robust_variance(cohort):
    truth, risk = (np.repeat(each[:120], 3) for each in cohort[:2])
    patients = np.arange(360) // 3
    found = rw.calibration(truth, risk, cluster=patients)
    fits = regressions(
        truth, risk, cov_type="cluster", cov_kwds={"groups": patients, "use_correction": False}
    )
    expected = [fit.bse[-1] * math.sqrt(120 / 119) for fit in fits]
    assert [found.intercept.se, found.slope.se] == pytest.approx(expected)
    assert found.brier.se == pytest.approx(rw.calibration(truth[::3], risk[::3]).brier.se)
    assert found.hosmer_lemeshow is found.spiegelhalter is None


def test_counts_lone_clusters_and_the_order_of_rows_change_nothing(cohort):
    truth, risk, _ = cohort
    counts = np.arange(300) % 4
    counted = rw.calibration(truth, risk, counts=counts)
    truth, risk = np.repeat(truth, counts), np.repeat(risk, counts)
    assert rw.calibration(truth[::-1], risk[::-1]).to_dict() == counted.to_dict()
    alone = rw.calibration(truth, risk, cluster=np.arange(len(risk)))
    assert numbers(alone) == pytest.approx(numbers(counted))


def test_a_stated_prevalence_recovers_the_cohort_from_its_case_control_sample(cohort):
    truth, risk, _ = cohort
    whole = rw.calibration(truth, risk, counts=np.where(truth, 1, 6))
    prevalence = truth.sum() / (truth.sum() + 6 * (~truth).sum())
    sampled = rw.calibration(truth, risk, prevalence=prevalence)
    assert numbers(sampled)[:, 0] == pytest.approx(numbers(whole)[:, 0])
    assert sampled.slope.se > whole.slope.se
    group = sampled.groups[-1]
    assert group.observed.value == pytest.approx(group.n_cases / (6 * group.n - 5 * group.n_cases))


def test_the_curve_follows_a_bend_that_a_slope_cannot():
    risk = np.repeat(np.linspace(0.05, 0.95, 91), 2)
    truth, true_risk = np.tile([1, 0], 91), expit(0.3 * logit(risk) ** 2 - 1)
    counts = np.rint(1000 * np.where(truth, true_risk, 1 - true_risk))
    curve = rw.calibration(truth, risk, counts=counts).curve
    assert curve.observed == pytest.approx(expit(0.3 * logit(curve.predicted) ** 2 - 1), abs=0.04)
    assert ((curve.low < curve.observed) & (curve.observed < curve.high)).all()


def test_the_tests_of_fit_follow_their_formulas():
    risk, cases, n = np.array([0.01, 0.2, 0.6]), np.array([2, 25, 50]), 100
    found = rw.calibration([1] * 3 + [0] * 3, np.tile(risk, 2), counts=np.r_[cases, n - cases])
    assert [(group.n, group.n_cases) for group in found.groups] == [(n, 2), (n, 25), (n, 50)]
    # The first group expects a single case, and joins the second.
    statistic = 6**2 / (21 * 179 / 200) + 10**2 / 24
    assert found.hosmer_lemeshow == pytest.approx((statistic, 2, chi2.sf(statistic, 2)))
    lean = 1 - 2 * risk
    z = lean @ (cases - n * risk) / math.sqrt(n * lean**2 @ (risk * (1 - risk)))
    assert found.spiegelhalter.statistic == pytest.approx(z)


def test_risks_of_zero_and_one_are_neither_clipped_nor_hidden(cohort):
    truth, risk, _ = cohort
    found = rw.calibration(np.r_[truth, 1, 0, 1], np.r_[risk, 0, 0, 1])
    assert found.slope == rw.calibration(truth, risk).slope
    assert found.brier.value == pytest.approx((np.sum((truth - risk) ** 2) + 1) / 303)
    assert sum(group.n for group in found.groups) == 303
    (note,) = found.notes
    assert (note.code, note.params["n"], note.params["wrong"]) == ("certain_risks", 3, 1)


@pytest.mark.parametrize("sign", [1, -1])
def test_separating_risks_have_an_infinite_slope_with_a_profile_limit(sign):
    truth, risk = np.repeat([0, 1], 10), expit(sign * np.linspace(-2, 2, 20))
    slope = rw.calibration(truth, risk).slope
    limit = slope.low if sign > 0 else slope.high
    assert slope.value == sign * math.inf
    at_limit = sm.GLM(truth, np.ones(20), sm.families.Binomial(), offset=limit * logit(risk)).fit()
    assert at_limit.deviance == pytest.approx(Z**2)


def test_risks_written_as_percentages_are_fractions_even_when_all_are_under_one():
    found = rw.calibration([1, 0, 1, 0], ["0.9%", "0.2%", "0.5%", "0.6%"])
    assert found.observed_over_expected.value == pytest.approx(2 / 0.022)


ODD = {
    "constant": lambda risk: np.full(len(risk), 0.3),
    "halves": lambda risk: np.full(len(risk), 0.5),
    "zeros": np.zeros_like,
    "labels": np.round,
    "tiny": lambda risk: risk * 1e-200,
    "extreme": lambda risk: expit(40 * logit(risk)),
    "reversed": lambda risk: 1 - risk,
    "single precision": lambda risk: risk.astype(np.float32),
}


@pytest.mark.parametrize("change", ODD.values(), ids=ODD)
@pytest.mark.parametrize("design", [{}, {"cluster": np.arange(300) // 7, "prevalence": 0.05}])
def test_odd_risks_give_sound_results(cohort, change, design):
    truth, risk = cohort[0], change(cohort[1])
    found = rw.calibration(truth, risk, **design)
    for value, low, high in numbers(found):
        assert math.isnan(value) or (low <= value <= high and low < high)
    json.dumps(found.to_dict(), allow_nan=False)
    assert "nan" not in found.text()
    assert found.sections()[0].charts["calibration"]().lines


@pytest.mark.parametrize(
    ("risk", "options", "words"),
    [
        ([0.1, 1.2, 0.3, 0.4], {}, "row 2"),
        ([10, 20, 30, 40], {}, "divide them by 100"),
        ([-0.1, 0.2, 0.3, 0.4], {}, "from 0 to 1"),
        ([0.1, math.inf, 0.3, 0.4], {}, "from 0 to 1"),
        (["<0.01", "0.2", "0.3", "0.4"], {}, "exact probabilities"),
        ([0.1, 0.2, 0.3, 0.4], {"cluster": [1, 1, 1, 1]}, "one cluster"),
        ([0.1, 0.2, 0.3, 0.4], {"prevalence": 5}, "prevalence"),
    ],
)
def test_what_is_not_a_probability_is_refused(risk, options, words):
    with pytest.raises(rw.InputError, match=words):
        rw.calibration([0, 1, 0, 1], risk, **options)
