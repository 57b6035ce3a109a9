"""Sample sizes."""

import numpy as np
import pytest
from scipy.stats import binomtest
from statsmodels.stats.proportion import proportion_confint

import rocwise as rw


def test_subjects_for_an_auc_are_rounded_up_in_each_class(about):
    plan = rw.sample_size(auc=0.75, power=0.9, controls_per_case=2, method="obuchowski")
    assert (plan.exact_cases, plan.exact_controls) == about((19.16, 38.33), 2)
    assert (plan.n_cases, plan.n_controls, plan.n_total) == (20, 39, 59)


def test_a_prevalence_sets_the_controls_per_case():
    by_ratio = rw.sample_size(auc=0.75, controls_per_case=4)
    assert rw.sample_size(auc=0.75, prevalence=0.2).exact_cases == by_ratio.exact_cases


def test_a_difference_needs_the_same_in_either_order_and_less_with_correlation():
    def cases(first, second, correlation):
        return rw.sample_size(
            auc=first, second_auc=second, correlation=correlation, method="obuchowski"
        ).exact_cases

    assert cases(0.8, 0.7, 0) == pytest.approx(cases(0.7, 0.8, 0))
    assert cases(0.8, 0.7, 0.5) == pytest.approx(cases(0.8, 0.7, 0) / 2, rel=0.01)


@pytest.mark.parametrize(("prevalence", "total"), [(0.2, 692), (0.9, 2459)])
def test_buderers_formula_is_driven_by_the_scarcer_evidence(prevalence, total):
    # 1.96² × 0.9 × 0.1 / 0.05² = 138.3 cases, and 1.96² × 0.8 × 0.2 / 0.05² = 245.9 controls
    plan = rw.sample_size(
        sensitivity=0.9, specificity=0.8, margin=0.05, prevalence=prevalence, method="buderer"
    )
    assert plan.n_total == total


def test_a_perfect_sensitivity_is_sized_by_wilsons_interval():
    n = rw.sample_size(sensitivity=1, margin=0.05, prevalence=0.5).n_cases
    too_few, enough = (binomtest(k, k).proportion_ci(method="wilson").low for k in (n - 1, n))
    assert too_few < 0.95 <= enough


@pytest.mark.parametrize("rate", [0.03, 0.5, 0.8, 0.95, 0.951, 0.99])
def test_the_farther_limit_of_wilsons_interval_just_keeps_the_margin(rate):
    n = rw.sample_size(sensitivity=rate, margin=0.05, prevalence=0.1).exact_cases
    low, high = proportion_confint(rate * n, n, method="wilson")
    assert max(rate - low, high - rate) == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("name", "fixed"),
    [
        ("sensitivity", {"margin": 0.05, "prevalence": 0.1}),
        ("auc", {}),
        ("auc", {"controls_per_case": 10}),
        ("auc", {"second_auc": 0.6, "correlation": 0.5}),
    ],
)
def test_the_size_falls_smoothly_as_the_test_gets_better(name, fixed):
    values = np.arange(0.9, 0.97, 0.002)
    sizes = [rw.sample_size(**{name: value}, **fixed).exact_cases for value in values]
    steps = np.diff(np.log(sizes))
    assert -0.05 < steps.min() <= steps.max() < 1e-9


@pytest.mark.parametrize(
    "options",
    [
        {"auc": 0.8, "method": "buderer"},
        {"sensitivity": 0.9, "margin": 0.05, "prevalence": 0.1, "method": "obuchowski"},
        {"sensitivity": 1, "margin": 0.05, "prevalence": 0.1, "method": "buderer"},
    ],
)
def test_a_formula_that_does_not_fit_the_goal_is_refused(options):
    with pytest.raises(rw.InputError):
        rw.sample_size(**options)


def test_the_sentence_states_the_rates_that_were_assumed():
    plan = rw.sample_size(sensitivity=0.9, specificity=0.85, margin="5%", prevalence=0.2)
    assert "a sensitivity of 90% and a specificity of 85%" in plan.text(width=400)


def test_more_controls_never_call_for_many_more_cases():
    cases = [rw.sample_size(auc=0.8, controls_per_case=k).exact_cases for k in (2, 20, 200, 1e5)]
    assert max(cases) < 12


def test_widely_spread_cases_call_for_more_of_them():
    one, two = (rw.sample_size(auc=0.75, controls_per_case=10, spread_ratio=s) for s in (1, 2))
    assert two.n_cases > 1.4 * one.n_cases
