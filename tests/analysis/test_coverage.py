"""A small seeded slice of the coverage simulations. Bounds leave room for its few studies."""

import pytest

from benchmarks.coverage import (
    auc,
    clusters,
    crossval,
    curves,
    cutoffs,
    paired,
    parts,
    planning,
    unpaired,
)
from benchmarks.coverage.populations import RULES


def test_default_intervals_hold_where_the_plain_bootstrap_does_not():
    rules = {name: RULES[name] for name in ("Top-left", "Sensitivity 95%")}
    held = cutoffs.simulate("Normal, AUC 0.70", (18, 22), 250, rules)
    assert held["adjusted"].min() >= 0.91
    assert held["adjusted"].mean() <= 0.98
    assert held["bootstrap"].min() < 0.88


def test_the_default_auc_interval_holds_where_the_plain_one_does_not():
    default, plain = auc.coverage("Normal, AUC 0.93", (18, 22), 600).values()
    assert default >= 0.91
    assert plain < 0.9


def test_an_optimal_cutoff_is_held_with_ten_cases():
    held = cutoffs.simulate("Normal, AUC 0.93", (10, 100), 200, {"Youden": RULES["Youden"]})
    assert held["cutoff"].min() >= 0.9


def test_two_eyes_are_held_by_patient_and_not_by_row():
    by_patient, by_row = clusters.simulate(30, 0.8, 120)
    assert by_patient.mean() >= 0.92
    assert by_row.mean() < 0.91


def test_four_large_clusters_are_not_taken_for_a_known_variance():
    held, rejected = clusters.simulate_few(4, 0.4, 500)
    assert held >= 0.92
    assert rejected <= 0.075


def test_the_paired_test_rejects_a_true_null_about_once_in_twenty():
    assert 0.035 <= paired.rejections("Normal, AUC 0.70", (50, 150), 200)["A pair"] <= 0.065


def test_five_cases_do_not_make_equal_markers_differ():
    rates = paired.rejections("Normal, AUC 0.70", (5, 300), 200)
    assert max(rates["A pair"], rates["Three at once"], rates["Eight at once"]) <= 0.07
    assert min(rates["Plain: a pair"], rates["Plain: three"]) > 0.08


def test_five_cases_do_not_make_a_useless_marker_useful():
    default, plain = auc.rejections("Rating, AUC 0.50", (5, 300), 1000).values()
    assert default <= 0.07
    assert plain > 0.1


def test_partial_areas_that_rest_on_two_cases_do_not_differ_by_chance():
    assert max(parts.rejections("Five-level rating", (20, 200), 40).values()) <= 0.07


def test_average_precision_holds_with_five_cases():
    assert min(curves.areas("Log-normal, AUC 0.85", (5, 1000), 150).values()) >= 0.9


def test_a_study_has_the_power_that_it_was_planned_for():
    assert 0.78 <= planning.power({"auc": 0.85}, None, 1, 1000)[1] <= 0.88
    assert planning.power({"auc": 0.85}, "obuchowski", 1, 1000)[1] < 0.75


@pytest.mark.parametrize("design", ["10/20 and 80/160", "10/20, 20/40 and 80/160"])
def test_a_small_group_differs_from_a_large_one_by_chance_about_once_in_twenty(design):
    default, plain = unpaired.rejections("Log-normal, AUC 0.85", design, 700).values()
    assert 0.03 <= default <= 0.075
    assert plain > 0.085


def test_bands_and_bootstrapped_areas_hold():
    cell = "Log-normal, AUC 0.85", (18, 22), 120
    held = curves.bands(*cell) | curves.areas(*cell)
    assert {name: share for name, share in held.items() if share.min() < 0.91} == {}


def test_a_cross_validated_interval_holds_on_noise():
    ours, naive, _ = crossval.simulate(0.5, (60, 0.5, 5, 3), 60)
    assert ours >= 0.9
    assert naive < 0.75


def test_a_targeted_specificity_and_its_likelihood_ratio_hold_on_a_coarse_scale():
    rules = {"Specificity 90%": RULES["Specificity 90%"]}
    held = cutoffs.every_rule(cutoffs.COARSE, (200, 20), 100, rules)["Specificity 90%"]
    by_measure = dict(zip(cutoffs.ALL_MEASURES, held, strict=True))
    assert min(by_measure["specificity"], by_measure["lr_positive"]) >= 0.93
