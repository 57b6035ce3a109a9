"""Several rows from one patient."""

import json

import numpy as np
import pytest
from scipy.stats import norm, t

import rocwise as rw


@pytest.fixture
def doubled(study):
    """Every row of the study twice, under one patient ID."""
    return {name: np.tile(column, 2) for name, column in (study | {"id": range(60)}).items()}


def test_doubled_rows_keep_the_standard_error_of_the_originals(curve_of, about):
    cases, controls = [3, 5, 7, 8, 9] * 2, [1, 2, 4, 6] * 2
    assert curve_of(cases, controls, cluster=cases + controls).auc.se == about(0.138444)
    assert curve_of(cases, controls).auc.se == about(0.091504)


def test_doubled_rows_keep_the_intervals_at_a_preset_cutoff(study, doubled):
    once = rw.roc("truth", "a", data=study).at(0.5).to_frame()
    twice = rw.roc("truth", "a", data=doubled, cluster="id").at(0.5).to_frame()
    assert twice["low", "high"].to_numpy() == pytest.approx(once["low", "high"].to_numpy())


def test_doubled_rows_keep_the_adjusted_intervals_up_to_resampling_error(study, doubled):
    once = rw.roc("truth", "a", data=study).at("youden")
    twice = rw.roc("truth", "a", data=doubled, cluster="id").at("youden")
    assert twice.sensitivity.limits[:2] == pytest.approx(once.sensitivity.limits[:2], abs=0.015)
    assert twice.specificity.limits[:2] == pytest.approx(once.specificity.limits[:2], abs=0.015)


def test_doubled_rows_keep_the_p_values_of_comparisons(study, doubled):
    def p_values(data, **options):
        tests = {name: data[name] > 0.5 for name in "ab"}
        paired = rw.compare_tests("truth", tests, data=data, **options)
        areas = rw.compare("truth", ["a", "b"], data=data, **options)
        return areas.pairs[0].p_value, paired.sensitivity.p_value, paired.specificity.p_value

    assert p_values(doubled, cluster="id") == pytest.approx(p_values(study))


def test_subgroups_that_share_patients_are_compared_as_paired(study):
    rows = np.tile(study["truth"], 2), np.r_[study["a"], study["b"]]
    eyes = {"by": np.repeat(["left", "right"], 60), "cluster": np.tile(range(60), 2)}
    (paired,) = rw.compare("truth", ["a", "b"], data=study, auc_interval="delong").pairs
    (plain,) = rw.subgroups(*rows, auc_interval="delong", **eyes).comparison.pairs
    assert plain.p_value == pytest.approx(paired.p_value)

    groups = rw.subgroups(*rows, **eyes)
    left, right = (curve.auc for curve in groups.curves.values())
    shared = (left.se**2 + right.se**2 - paired.difference.se**2) / (2 * left.se * right.se)
    below, above = left.value - left.low, right.high - right.value
    assert shared > 0
    unshared = norm.ppf(0.975) * (left.se - right.se)
    margin = np.sqrt((1 - shared) * (below**2 + above**2) + shared * unshared**2)
    gap = groups.comparison.pairs[0].difference
    assert gap.low == pytest.approx(paired.difference.value - margin)


def test_clusters_worth_one_subject_each_keep_the_interval_of_those_subjects(curve_of, base):
    cases, controls = [3, 5, 7, 8, 9] * 2, [1, 2, 4, 6] * 2
    doubled = curve_of(cases, controls, cluster=cases + controls).auc
    assert (doubled.low, doubled.high) == pytest.approx((base.auc.low, base.auc.high))


def test_a_few_large_clusters_are_compared_by_students_t(study):
    (pair,) = rw.compare("truth", ["a", "b"], data=study, cluster=np.arange(60) % 4).pairs
    statistic, df = abs(pair.difference.value) / pair.difference.se, 1 / (1 / 3 - 1 / 29)
    assert pair.p_value == pytest.approx(2 * t.sf(statistic, df))


def test_with_few_shared_clusters_a_p_value_agrees_with_its_interval():
    row = np.arange(60)
    for seed in range(140, 200):
        score = np.random.default_rng(seed).normal(row % 3 == 0)
        (pair,) = rw.subgroups(row % 3 == 0, score, by=row % 2, cluster=row // 20).comparison.pairs
        assert (pair.p_value < 0.05) != (pair.difference.low <= 0 <= pair.difference.high)


def test_one_samples_few_clusters_do_not_widen_anothers_margin(study):
    few = rw.roc("truth", "a", data=study, cluster=np.arange(60) % 3)
    plain = rw.roc("truth", "b", data=study)
    gap = rw.compare_independent({"few": few, "plain": plain}, as_is=True).pairs[0].difference
    margins = few.auc.value - few.auc.low, plain.auc.high - plain.auc.value
    assert gap.value - gap.low == pytest.approx(np.hypot(*margins))


def test_more_groups_than_clusters_have_no_joint_test():
    rng, row = np.random.default_rng(0), np.arange(400)
    groups = rw.subgroups(row % 2, rng.normal(row % 2), by=row % 5, cluster=row // 100)
    assert np.isnan(groups.comparison.joint.p_value)
    assert "too few clusters" in groups.text(width=200)
    assert "Unpaired" not in groups.text()


def test_counts_give_the_resamples_of_their_expanded_rows(study):
    expanded = {name: column.repeat(study["n"]) for name, column in study.items()}
    options = {"cluster": "patient", "auc_interval": "bootstrap", "n_resamples": 6000}
    counted = rw.roc("truth", "a", data=study, counts="n", **options).auc
    listed = rw.roc("truth", "a", data=expanded, **options).auc
    assert (counted.low, counted.high) == (listed.low, listed.high)


def test_no_identifier_appears_in_any_output(study):
    options = {"data": study, "cluster": [f"MRN-{each}" for each in study["patient"]]}
    for result in (
        rw.roc("truth", "a", **options).table("youden", n_resamples=20),
        rw.compare("truth", ["a", "b"], **options),
        rw.subgroups("truth", "a", by="site", **options).at(0.5),
    ):
        shown = result.text() + json.dumps(result.to_dict()) + result.to_frame().write_csv()
        assert "MRN" not in shown
