"""The smoothed curve, the grey zone, ranges of the score, and the adjusted curve."""

import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy.special import ndtr, ndtri
from sklearn.metrics import roc_auc_score, roc_curve

import rocwise as rw

DATA = Path(__file__).parents[3] / "shared/data"


@pytest.mark.parametrize("name", ["a", "rating"])
def test_the_smooth_curve_is_the_least_squares_line_through_the_probits(study, name):
    fpr, tpr, _ = roc_curve(study["ill"], study[name], drop_intermediate=False)
    inside = (fpr > 0) & (fpr < 1) & (tpr > 0) & (tpr < 1)
    slope, intercept = np.polyfit(ndtri(tpr[inside]), ndtri(fpr[inside]), 1)
    smooth = rw.roc("ill", name, data=study, n_resamples=100).smooth()
    assert (smooth.a, smooth.b) == pytest.approx((-intercept / slope, 1 / slope))
    assert smooth.auc.value == pytest.approx(ndtr(-intercept / np.hypot(1, slope)))
    frame = smooth.to_frame()
    area = np.trapezoid(frame["sensitivity"], frame["false_positive_rate"])
    assert area == pytest.approx(smooth.auc.value, abs=1e-4)


@pytest.mark.skipif(not DATA.exists(), reason="needs the public studies")
def test_the_smooth_auc_is_procs():
    curve = rw.roc("outcome", "s100b", data=rw.read(DATA / "asah.csv"), positive="Poor")
    expected = json.loads((DATA / "expected_models.json").read_bytes())["asah"]
    assert curve.smooth().auc.value == pytest.approx(
        expected["s100b_binormal_smoothed_auc"], abs=1e-4
    )


@pytest.mark.parametrize("scores", [[5, 6, 7, 1, 2, 3], [1, 1, 0, 1, 0, 0], [2] * 6])
def test_too_little_overlap_cannot_be_smoothed(scores):
    with pytest.raises(rw.InputError, match="cannot be smoothed"):
        rw.roc([1, 1, 1, 0, 0, 0], scores).smooth()


@pytest.mark.parametrize(("name", "sign"), [("a", 1), ("c", -1)])
def test_the_grey_zone_lies_between_the_two_cutoffs(study, name, sign):
    curve = rw.roc("ill", name, data=study, direction="higher" if sign > 0 else "lower")
    zone, x = curve.grey_zone(min_sensitivity="95%"), sign * study[name].to_numpy()
    assert zone.rule_out.cutoff == curve.at(min_sensitivity=0.95).cutoff
    assert zone.rule_in.cutoff == curve.at(min_specificity=0.9).cutoff
    between = (x >= sign * zone.rule_out.cutoff) & (x < sign * zone.rule_in.cutoff)
    assert zone.share.value == pytest.approx(between.mean())
    assert sum(each.n_cases + each.n_controls for each in zone.zones.values()) == len(x)
    assert zone.zones["rule_out"].likelihood_ratio == zone.rule_out.lr_negative


def test_a_test_that_reaches_both_targets_has_no_grey_zone():
    zone = rw.roc([1] * 10 + [0] * 10, [*range(11, 21), *range(10)]).grey_zone()
    assert (zone.share.value, zone.rule_in.cutoff) == (0, zone.rule_out.cutoff)
    assert zone.share.high > 0
    assert "no grey zone" in zone.text()


def test_a_ranges_ratio_is_that_of_its_own_two_by_two_table(study):
    ranges = rw.roc("ill", "rating", data=study).ranges([4, 2])
    assert [each.criterion for each in ranges] == ["< 2", "≥ 2, < 4", "≥ 4"]
    for each, inside in zip(ranges, ([1], [2, 3], [4, 5]), strict=True):
        table = rw.from_results(study["ill"], study["rating"].is_in(inside))
        assert (each.n_cases, each.n_controls) == (table.tp, table.fp)
        assert (each.likelihood_ratio, each.probability) == (table.lr_positive, table.ppv)
    lower = rw.roc("ill", "rating", data=study, direction="lower").ranges([1, 3])
    assert [each.criterion for each in lower] == ["≤ 1", "> 1, ≤ 3", "> 3"]
    assert [each.n_cases for each in lower] == [each.n_cases for each in ranges]


def test_doubled_rows_add_nothing_to_a_range(study):
    once = rw.roc("ill", "a", data=study).ranges([0, 1])
    twice = rw.roc("ill", "a", data=study.vstack(study), cluster="patient_id").ranges([0, 1])
    assert twice[1].likelihood_ratio.low == pytest.approx(once[1].likelihood_ratio.low)


def test_strata_weigh_each_groups_auc_by_its_cases(study):
    parts = study.partition_by("sex", "site")
    aucs = [roc_auc_score(part["ill"], part["rating"]) for part in parts]
    expected = np.average(aucs, weights=[part["ill"].sum() for part in parts])
    curve = rw.adjusted_roc("ill", "rating", covariates=["sex", "site"], data=study)
    assert curve.auc.value == pytest.approx(expected)
    assert np.trapezoid(*curve.outline[::-1]) == pytest.approx(expected, abs=0.002)


def test_one_stratum_gives_delongs_auc_and_standard_error(study):
    plain = rw.roc("ill", "a", data=study).auc
    found = rw.adjusted_roc("ill", "a", strata=np.ones(120), data=study).auc
    assert (found.value, found.se, found.low) == pytest.approx((plain.value, plain.se, plain.low))


def test_a_number_is_taken_out_by_the_controls_regression(study):
    controls = study.filter(ill=0)
    slope = (
        sm.OLS(controls["a"].to_numpy(), sm.add_constant(controls["b"].to_numpy())).fit().params[1]
    )
    curve = rw.adjusted_roc("ill", "a", covariates="b", data=study)
    assert curve.linear == ("b",)
    assert curve.auc.value == pytest.approx(
        roc_auc_score(study["ill"], study["a"] - slope * study["b"])
    )


def test_a_marker_that_only_reflects_age_is_shown_up():
    rng, truth = np.random.default_rng(0), np.arange(600) % 2
    age = rng.normal(50 + 10 * truth, 10)
    curve = rw.adjusted_roc(truth, rng.normal(age, 5), covariates=age)
    assert curve.auc.low < 0.5 < curve.auc.high < curve.unadjusted_auc.low


def test_counts_clusters_and_row_order_are_respected(study):
    options = {"covariates": ["b", "sex"]}
    once, twice = study, study.vstack(study).reverse()
    plain = rw.adjusted_roc("ill", "a", data=once, **options).auc
    counted = rw.adjusted_roc("ill", "a", data=once, counts=[2] * 120, **options).auc
    expanded = rw.adjusted_roc("ill", "a", data=twice, **options).auc
    clustered = rw.adjusted_roc("ill", "a", data=twice, cluster="patient_id", **options).auc
    assert (counted.value, counted.se) == pytest.approx((expanded.value, expanded.se))
    assert clustered.se == pytest.approx(plain.se, rel=0.05)
    assert expanded.se < 0.8 * plain.se


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({}, "needs_covariates"),
        ({"strata": "ill"}, "no_shared_stratum"),
        ({"covariates": ["b", "double"]}, "not_linear"),
    ],
)
def test_what_cannot_be_adjusted_for_is_refused(study, options, code):
    with pytest.raises(rw.InputError) as refusal:
        rw.adjusted_roc("ill", "a", data=study.with_columns(double=2 * pl.col("b")), **options)
    assert refusal.value.code == code


def test_a_marker_adjusted_for_itself_in_another_unit_is_refused(study):
    with pytest.raises(rw.InputError) as refusal:
        rw.adjusted_roc(study["ill"], study["a"], covariates=study["a"] * 17.1)
    assert refusal.value.code == "nothing_left"


def test_many_ordered_bands_are_groups_and_a_covariates_limits_are_noted(study):
    bands = [f"{age}-{age + 4}" for age in range(20, 80, 5)]
    band = pl.Series("band", [bands[row % 12] for row in range(len(study))], pl.Enum(bands))
    assert rw.adjusted_roc(study["ill"], study["a"], covariates=band).strata == ("band",)
    ages = [">=90", *(20 + row % 60 for row in range(1, len(study)))]
    noted = rw.adjusted_roc(study["ill"], study["a"], covariates={"age": ages}).notes
    assert "covariate_limits" in [note.code for note in noted]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("target", [0.9, 0.5])
def test_a_grey_zone_is_applied_as_preset_to_a_validation_cohort(sign, target):
    ill = np.arange(200) < 80
    first, second = np.random.default_rng(3).normal(ill, size=(2, 200))
    curve = rw.roc(ill, sign * first, direction="higher" if sign > 0 else "lower")
    zone = curve.grey_zone(min_sensitivity=target, min_specificity=target)
    checked = zone.validate((ill, sign * second))
    low, high = sign * zone.rule_out.cutoff, sign * zone.rule_in.cutoff
    assert checked.share.value == np.mean((low <= second) & (second < high))
    assert checked.rule_out.sensitivity.value == np.mean(second[ill] >= low)
    assert checked.rule_in.specificity.value == np.mean(second[~ill] < high)
    assert "reached both" not in checked.text(width=300)
    with pytest.raises(rw.InputError, match="same subjects"):
        zone.validate((ill, sign * first))
