"""Intervals at a cutoff that the rule might well not have found."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import beta, binom

import rocwise as rw
from rocwise.stats.proportions import likelihood_floor


def led_by(n_leading, n_cases=10, n_controls=1000):
    """Rank some cases first, and spread the rest evenly among the controls."""
    cases = np.r_[2 + np.arange(n_leading), np.linspace(0.05, 0.8, n_cases - n_leading)]
    return np.repeat([1, 0], [n_cases, n_controls]), np.r_[cases, np.linspace(0, 1, n_controls)]


def by_grade(cases, controls, **options):
    """Make a curve from the counts in each grade, the lowest first."""
    grades = np.arange(len(cases))
    truth = np.repeat([1, 0], len(grades))
    return rw.roc(truth, np.r_[grades, grades], counts=[*cases, *controls], **options)


@pytest.mark.parametrize(
    "how", [{"min_ppv": 0.5}, {"min_specificity": 0.9}, {"rule": "cost"}], ids=str
)
def test_one_case_at_the_top_is_no_evidence(how):
    point = rw.roc(*led_by(1)).at(**how)
    assert (point.tp, point.fp) == (1, 0)
    assert point.ppv.low < point.prevalence
    assert point.lr_positive.low < 1 < point.lr_negative.high
    assert point.at_prevalence(0.2).ppv.low < 0.2


@pytest.mark.parametrize("how", [{"rule": "f1"}, {"min_ppv": 0.5}, {"min_sensitivity": 0.9}])
def test_one_control_at_the_bottom_is_no_evidence(how):
    truth, score = led_by(1)
    point = rw.roc(1 - truth, -score).at(**how)
    assert (point.fn, point.tn) == (0, 1)
    assert point.npv.low < 1 - point.prevalence
    assert point.lr_negative.high > 1


def test_the_allowance_fades_as_more_cases_lead():
    lows = [rw.roc(*led_by(n)).at(min_ppv=0.5).ppv.low for n in (1, 2, 3, 6)]
    assert lows == sorted(lows)
    assert lows[2] > 0.1
    assert lows[3] > 0.3


def test_a_grade_that_barely_reaches_a_ppv_gets_the_truncated_binomial_limit():
    ppv = by_grade([250, 55], [750, 45]).at(min_ppv=0.5).ppv
    exact = brentq(lambda p: binom.sf(54, 100, p) / binom.sf(49, 100, p) - 0.025, 0.1, 0.55)
    assert ppv.low == pytest.approx(exact, abs=0.03)


def test_a_bottom_grade_without_cases_may_be_luck():
    # With a useless rating, one study in 120 has none of its ten cases in a grade of 38%.
    point = by_grade([0, 5, 5], [38, 31, 31]).at(min_sensitivity=0.9)
    assert point.sensitivity.low < 0.62
    plenty = by_grade([0, 50, 50], [38, 31, 31]).at(min_sensitivity=0.9)
    assert plenty.sensitivity.low > 0.95


def test_so_few_cases_may_be_luck_too():
    # With five cases to be expected in 1,000, a useless marker has an NPV of 99.5%.
    for cases in ([0, 1, 0], [0, 0, 1]):
        assert by_grade(cases, [380, 310, 310]).at(min_sensitivity=0.9).npv.low < 0.995


def test_a_patient_with_many_rows_is_still_one_lucky_subject():
    truth, score = led_by(1, n_controls=300)
    rows = np.arange(len(truth)).repeat(5)
    point = rw.roc(truth[rows], score[rows], cluster=rows, n_resamples=200).at(min_ppv=0.5)
    assert point.tp == 5
    assert point.lr_positive.low < 1


def test_a_target_on_a_coarse_scale_keeps_the_uncorrected_limits():
    point = by_grade([0, 2, 3, 5], [16, 34, 34, 16]).at(min_sensitivity=0.9)
    assert point.sensitivity.corrected < 0.98
    rng = np.random.default_rng(0)
    ratios = beta(10.5, 0.5).rvs(10**5, rng) / beta(84.5, 16.5).rvs(10**5, rng)
    assert point.lr_positive.high > np.quantile(ratios, 0.965)


def test_intervals_asked_for_by_name_make_no_allowance():
    ppv = rw.roc(*led_by(1)).at(min_ppv=0.5, interval="score").ppv
    assert ppv.low == pytest.approx(0.2065, abs=1e-4)


@pytest.mark.parametrize(("x", "n"), [(1, 1), (1, 30), (12, 20)])
def test_the_likelihood_ratio_limit(x, n):
    low = likelihood_floor(x / n, n, 3)
    assert 2 * (binom.logpmf(x, n, x / n) - binom.logpmf(x, n, low)) == pytest.approx(9)


@pytest.mark.parametrize(("sensitivity", "specificity"), [(0.5, 0.5), (0.7, 0.5), (0.8, 0.7)])
def test_the_corrected_j_of_two_grades_over_every_possible_study(sensitivity, specificity):
    error = 0
    for tp, tn in product(range(1, 11), repeat=2):
        if tp + tn > 10:  # in the rest everyone is called positive, and J is rightly 0
            j = by_grade([10 - tp, tp], [tn, 10 - tn]).at("youden").youden
            chance = binom.pmf(tp, 10, sensitivity) * binom.pmf(tn, 10, specificity)
            error += chance * (j.corrected - (sensitivity + specificity - 1))
    assert abs(error) < 0.035
