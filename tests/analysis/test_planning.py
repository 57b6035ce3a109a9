"""Sample sizes."""

import pytest
from scipy.stats import binomtest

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
