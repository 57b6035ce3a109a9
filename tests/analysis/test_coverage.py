"""A small seeded slice of the coverage simulations. Bounds leave room for its few studies."""

import pytest

from benchmarks.coverage import auc, clusters, crossval, curves, cutoffs, paired, unpaired
from benchmarks.coverage.populations import RULES


def test_default_intervals_hold_where_the_plain_bootstrap_does_not():
    rules = {name: RULES[name] for name in ("Top-left", "Sensitivity 95%")}
    held = cutoffs.simulate("Normal, AUC 0.70", (18, 22), 250, rules)
    assert held["adjusted"].min() >= 0.91
    assert held["adjusted"].mean() <= 0.98
    assert held["bootstrap"].min() < 0.88


def test_the_default_auc_interval_holds_where_the_plain_one_does_not():
    default, plain = auc.simulate("Normal, AUC 0.93", (18, 22), 600)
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
    assert 0.035 <= paired.rejections("Normal, AUC 0.70", (50, 150), 1, 1500)[0] <= 0.065


@pytest.mark.parametrize("design", ["10/20 and 80/160", "10/20, 20/40 and 80/160"])
def test_a_small_group_differs_from_a_large_one_by_chance_about_once_in_twenty(design):
    default, plain = unpaired.rejections("Log-normal, AUC 0.85", design, 700)
    assert 0.03 <= default <= 0.075
    assert plain > 0.085


def test_bands_and_bootstrapped_areas_hold():
    held = curves.simulate("Log-normal, AUC 0.85", (18, 22), 120)
    assert {name: share for name, share in held.items() if share.min() < 0.91} == {}


def test_a_cross_validated_interval_holds_on_noise():
    ours, naive, _ = crossval.simulate(0.5, (60, 0.5, 5, 3), 60)
    assert ours >= 0.9
    assert naive < 0.75
