"""Every interval contains its value, has a width, and has no NaN limit for a defined measure."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.stats import beta

import rocwise as rw

AWKWARD = {
    "one of each": ([2], [1]),
    "one case": ([2.5], [1, 2, 3, 4]),
    "separated": ([5, 6, 7, 8], [1, 2, 3, 4]),
    "reversed": ([1, 2, 3], [4, 5, 6]),
    "constant": ([1, 1, 1], [1, 1, 1]),
    "infinite": ([2, math.inf, -math.inf], [-math.inf, 1, 3, math.inf]),
    "ratings": ([2, 3, 3, 3, 3], [1, 1, 2, 2, 3]),
}
RANGES = {"lr_positive": (0, math.inf), "lr_negative": (0, math.inf), "odds_ratio": (0, math.inf)}
RANGES |= {"youden": (-1, 1), "mcc": (-1, 1), "difference": (-1, 1)}
RANGES |= dict.fromkeys(["cutoff_interval", "standardised"], (-math.inf, math.inf))


def assert_sound(*results):
    for result in results:
        attributes = {name: getattr(result, name) for name in dir(result) if name[0] != "_"}
        estimates = {k: v for k, v in attributes.items() if isinstance(v, rw.Estimate)}
        assert estimates
        for name, each in estimates.items():
            if not math.isnan(each.value):
                least, most = RANGES.get(name, (0, 1))
                assert least <= each.low <= each.value <= each.high <= most, name
                assert each.low < each.high, name


def clusters_for(scores, clustered):
    return np.arange(sum(map(len, scores))) // 2 if clustered else None


@pytest.mark.parametrize("scores", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize(
    ("interval", "stratified", "clustered"),
    [
        *product(["adjusted", "score", "bootstrap", "reselect"], [True, False], [True, False]),
        ("log", True, False),
        ("log", False, False),
    ],
)
def test_intervals_at_cutoffs(curve_of, scores, interval, stratified, clustered):
    cluster = clusters_for(scores, clustered)
    curve = curve_of(*scores, cluster=cluster, stratified=stratified, n_resamples=40)
    table = curve.table("youden", 2, min_sensitivity=0.9, min_specificity=0.9, interval=interval)
    assert_sound(*table, *(point.at_prevalence(0.05) for point in table))


@pytest.mark.parametrize("scores", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("stratified", [True, False])
@pytest.mark.parametrize("clustered", [True, False])
def test_intervals_of_areas_and_their_differences(curve_of, scores, stratified, clustered):
    cases, controls = scores
    how = {"cluster": clusters_for(scores, clustered), "stratified": stratified, "n_resamples": 40}
    curves = [curve_of(*scores, auc_interval=m, **how) for m in ("logit", "delong", "bootstrap")]
    truth, marker = [1] * len(cases) + [0] * len(controls), np.r_[cases, controls]
    markers = {"marker": marker, "same": marker, "opposite": -marker}
    assert_sound(
        *curves,
        curves[0].partial_auc(specificity=(0.8, 1)),
        curves[0].partial_auc(sensitivity=(0.8, 1)),
        curves[0].precision_recall(),
        curves[0].precision_recall(prevalence=0.05),
        *rw.compare(truth, markers, **how).pairs,
        *rw.compare(truth, markers, specificity=(0.8, 1), **how).pairs,
        *rw.compare_independent({"a": curves[0], "b": curve_of([1, 2], [3, 4])}).pairs,
    )


@pytest.mark.parametrize("interval", ["score", "bootstrap", "log"])
@pytest.mark.parametrize("size", [1, 7, 10**14])
def test_intervals_of_tables_with_every_pattern_of_empty_cells(interval, size):
    for tp, fn, fp, tn in product([0, size], repeat=4):
        if tp + fn and fp + tn:
            point = rw.from_counts(tp=tp, fn=fn, fp=fp, tn=tn, interval=interval)
            assert_sound(point, point.at_prevalence(0.5))


def test_an_unstratified_bootstrap_reports_the_resamples_that_lost_a_class(curve_of, notes):
    curve = curve_of([9], range(9), stratified=False, auc_interval="bootstrap")
    for result in (curve, curve.at(), curve.at(5, interval="bootstrap")):
        assert notes(result)["resamples_lost"]["n"] / 2000 == pytest.approx(0.9**10, abs=0.04)


def test_adjusted_intervals_are_jeffreys_intervals_around_the_corrected_counts(study):
    point = rw.roc("truth", "b", data=study).at("youden")
    for rate, n in ((point.sensitivity, 24), (point.specificity, 36)):
        expected = beta(rate.corrected * n + 0.5, (1 - rate.corrected) * n + 0.5).interval(0.95)
        assert (rate.low, rate.high) == pytest.approx(expected, abs=0.01)


def test_the_adjusted_ppv_allows_for_the_uncertain_prevalence():
    # With everyone positive, the PPV is the prevalence: 100 of 400.
    ppv = rw.roc([1, 0], [1, 1], counts=[100, 300]).at(min_sensitivity=1).ppv
    assert (ppv.low, ppv.high) == pytest.approx((0.2095, 0.2942), abs=0.004)
