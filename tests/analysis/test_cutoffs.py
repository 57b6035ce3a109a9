"""Choosing a cutoff, and what is said about the choice."""

import math

import pytest

import rocwise as rw


def test_tied_cutoffs_are_not_averaged(curve_of, notes):
    point = curve_of([3, 4, 7, 8], [1, 2, 5, 6]).at("youden")
    assert (point.cutoff, point.youden.value) == (2.5, 0.5)
    assert notes(point)["tied_cutoffs"]["cutoffs"] == [6.5]


def test_ties_are_found_on_counts_not_rounded_rates(curve_of, notes):
    point = curve_of([2, 4, 6], [1, 3, 5]).at("youden")
    assert (point.cutoff, notes(point)["tied_cutoffs"]["cutoffs"]) == (1.5, [3.5, 5.5])


def test_a_tie_with_calling_everyone_positive_is_noted(curve_of, notes):
    point = curve_of([1, 3], [2]).at("cost")
    assert notes(point)["tied_cutoffs"]["cutoffs"] == [2.5]


def test_no_cutoff_is_invented_when_none_beats_chance(curve_of, notes):
    point = curve_of([0.1, 0.2], [0.3, 0.4]).at("youden")
    assert point.cutoff == -math.inf
    assert "no_better_than_chance" in notes(point)


def test_a_sensitivity_target_gives_a_real_cutoff(base):
    point = base.at(min_sensitivity=0.9)
    assert (point.cutoff, point.sensitivity.value, point.specificity.value) == (2.5, 1, 0.5)
    assert (point.lr_positive.value, point.lr_negative.value) == (2, 0)


def test_a_target_that_is_met_exactly_is_not_lost_to_rounding(curve_of):
    point = curve_of([93.5, 95.5, 120], range(1, 101)).at(min_specificity=0.93)
    assert (point.cutoff, point.sensitivity.value, point.specificity.value) == (93.25, 1, 0.93)


@pytest.mark.parametrize(
    ("target", "cutoff", "code"),
    [
        ("min_sensitivity", -math.inf, "everyone_positive"),
        ("min_specificity", math.inf, "nobody_positive"),
    ],
)
def test_a_target_that_no_real_cutoff_reaches(curve_of, notes, target, cutoff, code):
    point = curve_of([1, 3], [2, 4]).at(**{target: 0.9})
    assert point.cutoff == cutoff
    assert code in notes(point)


def test_a_score_equal_to_a_preset_cutoff_is_positive(base, curve_of):
    point = base.at(5)
    assert (point.sensitivity.value, point.specificity.value, point.criterion) == (0.8, 0.75, "≥ 5")
    lower = curve_of([1, 5], [5, 9], direction="lower").at(5)
    assert (lower.tp, lower.fp, lower.criterion) == (2, 1, "≤ 5")


def test_the_reported_cutoff_separates_adjacent_floats(curve_of):
    point = curve_of([0.30000000000000004], [0.3]).at()
    assert 0.3 < point.cutoff <= 0.30000000000000004
    assert point.criterion == "≥ 0.30000000000000004"


def test_only_a_chosen_cutoff_is_adjusted_and_has_its_own_interval(base):
    chosen, preset = base.at("youden"), base.at(5)
    assert (chosen.chosen, chosen.interval) == (True, "adjusted")
    assert chosen.youden.corrected < chosen.youden.value
    assert chosen.cutoff_interval.low < chosen.cutoff < chosen.cutoff_interval.high
    assert (preset.chosen, preset.interval) == (False, "score")
    assert preset.youden.corrected is preset.cutoff_interval is None


def test_a_point_inherits_the_curves_options_and_may_override_them(study):
    curve = rw.roc("truth", "a", data=study, confidence_level=0.8, n_resamples=50, rng=3)
    own, other = curve.at(), curve.at(confidence_level="99%", n_resamples=60, rng=4)
    assert (own.sensitivity.confidence_level, own.n_resamples, own.seed) == (0.8, 50, 3)
    assert (other.sensitivity.confidence_level, other.n_resamples, other.seed) == (0.99, 60, 4)
    assert other.sensitivity.low < own.sensitivity.low


def test_a_cutoff_at_a_detection_limit_is_written_as_that_limit(curve_of):
    above = curve_of([">100", ">100", "5"], ["100", "100", "1", "2"])
    below = curve_of(["<0.1", "<0.1", "0.6"], ["0.1", "0.1", "0.9", "2"], direction="lower")
    assert (above.at("youden").criterion, below.at("youden").criterion) == ("> 100", "< 0.1")


def test_calling_everyone_positive_has_no_optimism():
    grades = ["none", "mild", "severe", "severe", "none", "none", "mild", "none"]
    curve = rw.roc([1, 1, 1, 1, 0, 0, 0, 0], grades, order=["none", "mild", "severe"])
    point = curve.at(min_sensitivity=0.95)
    assert (point.criterion, point.sensitivity.corrected, point.lr_positive.corrected) == (
        "≥ none",
        1,
        1,
    )


def test_markers_on_different_scales_each_find_their_grades():
    scores = {"protein": ["+", "++", "-", "+"], "grade": ["high", "high", "low", "low"]}
    both = rw.compare([1, 1, 0, 0], scores, order=[["-", "+", "++"], ["low", "high"]])
    assert [curve.auc.value for curve in both.curves] == [0.875, 1]


@pytest.mark.parametrize(("cutoff", "noted"), [(0.5, True), (5, False), (90, True)])
def test_a_preset_outside_all_the_scores_is_noted(base, notes, cutoff, noted):
    assert ("preset_outside" in notes(base.at(cutoff))) == noted
