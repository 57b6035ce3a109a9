"""Classes, direction, the AUC and the other summaries of a whole curve."""

import math
from itertools import permutations

import numpy as np
import pytest

import rocwise as rw

INF = math.inf


@pytest.mark.parametrize(
    ("cases", "controls", "auc"),
    [
        ([3, 5, 7, 8, 9], [1, 2, 4, 6], 0.85),
        ([4, 5, 6, 7, 8], [1, 2, 6.5, 6.6, 6.7], 0.64),  # the medians point the other way
        ([0.30000000000000004], [0.3], 1),
        ([2, INF], [-INF, 1, 3], 5 / 6),
        (["<0.1", "0.5", "0.9"], ["<0.1", "<0.1", "<0.1", "0.6"], 17 / 24),
    ],
)
def test_auc_of_small_studies(curve_of, cases, controls, auc):
    assert curve_of(cases, controls).auc.value == pytest.approx(auc, abs=1e-15)


def test_direction_is_never_flipped(curve_of, notes):
    curve = curve_of([1, 2, 6], [3, 4, 5])
    assert curve.auc.value == pytest.approx(1 / 3)
    assert "auc_below_half" in notes(curve)
    assert "auc_below_half" not in notes(curve_of([1, 2, 6], [3, 4, 5], direction="lower"))


def test_a_tie_counts_half_in_any_row_order():
    rows = [(1, 2), (1, 3), (0, 1), (0, 2)]
    assert {rw.roc(*zip(*order, strict=True)).auc.value for order in permutations(rows)} == {0.875}


def test_ordered_grades_where_none_is_a_grade(curve_of):
    order = ["none", "mild", "moderate", "severe"]
    curve = curve_of(["moderate", "severe", "severe"], ["none", "mild", "moderate"], order=order)
    assert (curve.auc.value, curve.n_dropped) == (pytest.approx(17 / 18), 0)
    assert curve.at("youden").criterion == "≥ moderate"
    assert curve.at("severe").tp == 2


def test_values_below_a_detection_limit_are_counted(curve_of, notes):
    curve = curve_of(["<0.1", "0.5", "0.9"], ["<0.1", "<0.1", "<0.1", "0.6"])
    assert notes(curve)["below_limit"]["n"] == 4


def test_two_distinct_scores_look_like_predicted_labels(curve_of, base, notes):
    assert "looks_like_labels" in notes(curve_of([1, 1, 0], [0, 0, 1]))
    assert "looks_like_labels" not in notes(base)


def test_missing_values_drop_their_rows_with_a_warning(notes):
    with pytest.warns(rw.MissingValuesWarning, match="2 observations"):
        curve = rw.roc([1, 1, None, 0, 0], [3, math.nan, 0, 1, 2])
    assert (curve.n_cases, curve.n_controls, curve.n_dropped) == (1, 2, 2)
    for result in (curve, curve.at(2.5), curve.table(2.5), curve.band()):
        assert notes(result)["rows_dropped"]["n"] == 2


def test_auc_is_exact_on_a_hundred_thousand_interleaved_rows():
    controls = np.arange(1.0, 50_001)
    auc = rw.roc(np.repeat([1, 0], 50_000), np.r_[controls + 0.5, controls]).auc
    assert auc.low < auc.value == 0.50001 < auc.high


def test_default_auc_interval_is_delong_on_the_logit_scale(curve_of, base, about):
    auc = curve_of([4, 6, 7, 8, 9], [1, 2, 3, 3.5, 5]).auc
    assert (auc.value, auc.se, base.auc.se) == about((0.96, 0.056569, 0.138444))
    assert (auc.low, auc.high) == about((0.572, 0.998), 3)


@pytest.mark.parametrize("auc_interval", ["logit", "delong", "bootstrap"])
def test_perfect_separation_leaves_doubt(curve_of, auc_interval):
    auc = curve_of([5, 6, 7, 8], [1, 2, 3, 4], auc_interval=auc_interval).auc
    assert (auc.value, auc.high, auc.method) == (1, 1, "newcombe_score")
    assert auc.low < 0.7


def test_one_case_and_one_control_are_enough(curve_of, notes):
    curve = curve_of([2], [1])
    assert curve.auc.low < 0.5
    assert curve.at().sensitivity.low < 0.5
    assert "few_subjects" in notes(curve)


def test_partial_auc(base):
    area = base.partial_auc(specificity=(0.5, 0.75))
    assert (area.raw.value, area.standardised.value) == pytest.approx((0.2, 0.84))
    assert base.partial_auc(sensitivity=(0.8, 1)).raw.value == pytest.approx(0.1)


@pytest.mark.parametrize("axis", ["sensitivity", "specificity"])
def test_partial_areas_add_up_to_the_whole(study, axis):
    curve = rw.roc("truth", "a", data=study, n_resamples=10)
    parts = [curve.partial_auc(**{axis: ends}) for ends in [(0, 0.5), (0.5, 0.77), (0.77, 1)]]
    assert sum(part.raw.value for part in parts) == pytest.approx(curve.auc.value)


def test_twenty_controls_say_little_about_a_specificity_of_99_percent(curve_of):
    area = curve_of(range(20, 40), range(20)).partial_auc(specificity=(0.99, 1)).raw
    assert area.low < area.value / 2


def test_a_standardised_area_far_below_chance_is_undefined_or_explained(curve_of, notes):
    curve = curve_of([1, 2, 6], [3, 4, 5])
    area = curve.partial_auc(specificity=(0, 0.2))
    assert math.isnan(area.standardised.value) or notes(area).keys() - notes(curve).keys()


def test_a_constant_score_is_chance(curve_of, notes):
    curve = curve_of([1], [1] * 9)
    assert curve.auc.value == 0.5
    assert curve.precision_recall().average_precision.value == pytest.approx(0.1)
    assert "constant_score" in notes(curve)


def test_twenty_controls_say_little_about_precision_in_a_rare_disease(curve_of):
    result = curve_of(range(20, 40), range(20)).precision_recall(prevalence=0.001)
    assert result.average_precision.low < 0.1


def test_bands_hold_the_curve_and_the_simultaneous_one_is_wider(study):
    curve = rw.roc("truth", "a", data=study)
    narrow, wide, points = curve.band(), curve.band(simultaneous=True), curve.to_frame()
    height = np.interp(narrow.false_positive_rate, 1 - points["specificity"], points["sensitivity"])
    assert (narrow.kind, wide.kind) == ("pointwise", "simultaneous")
    assert (np.diff([wide.low, narrow.low, height, narrow.high, wide.high], axis=0) >= 0).all()
    assert (wide.high - wide.low).mean() > 1.2 * (narrow.high - narrow.low).mean()


def test_the_band_stays_open_around_a_perfect_curve(curve_of):
    band = curve_of(range(20, 40), range(20)).band()
    assert (band.high - band.low).min() > 0.05


def test_three_tied_cases_leave_doubt_however_many_controls_there_are(curve_of):
    assert curve_of([1, 1, 1], [1] * 20 + [0] * 180).auc.low < 0.8


def test_a_lone_case_leaves_doubt_about_a_bootstrapped_area(curve_of):
    area = curve_of([1], np.linspace(-2, 2, 200)).partial_auc(specificity=(0, 1)).raw
    assert area.high - area.low > 0.4
