"""Tables of counts, bare rates, and prevalence."""

import math

import pytest

import rocwise as rw

LARGE = {"tp": 670, "fn": 74, "fp": 202, "tn": 640}


def triple(estimate):
    return estimate.value, estimate.low, estimate.high


def test_an_empty_cell_leaves_one_informative_limit(about):
    no_alarms = rw.from_counts(tp=8, fn=2, fp=0, tn=20)
    no_misses = rw.from_counts(tp=20, fn=0, fp=10, tn=15)
    assert triple(no_alarms.lr_positive) == about((math.inf, 4.864047, math.inf))
    assert triple(no_misses.lr_negative) == about((0, 0, 0.273215))


def test_score_intervals_are_the_default(about):
    point = rw.from_counts(**LARGE)
    assert triple(point.lr_positive) == about((3.753726, 3.328172, 4.251414))
    assert triple(point.lr_negative) == about((0.130855, 0.104880, 0.162474))


def test_log_intervals(about):
    point = rw.from_counts(**LARGE, interval="log")
    assert triple(point.lr_positive) == about((3.753726, 3.320688, 4.243235))
    assert triple(point.lr_negative) == about((0.130855, 0.105064, 0.162977))
    assert triple(point.odds_ratio) == about((28.686112, 21.518192, 38.241736))
    assert triple(point.ppv) == about((0.768349, 0.738893, 0.795978))


@pytest.mark.parametrize(("interval", "low"), [("score", 0.757506), ("log", 0.735352)])
def test_twelve_of_twelve_cases_detected(about, interval, low):
    point = rw.from_counts(tp=12, fn=0, fp=3, tn=9, interval=interval)
    assert triple(point.sensitivity) == about((1, low, 1))


def test_predictive_values_at_a_stated_prevalence(about):
    rare = rw.from_counts(tp=45, fn=5, fp=10, tn=40, interval="log").at_prevalence(0.01)
    assert (rare.ppv.value, rare.npv.value) == about((0.04348, 0.99874), 5)
    assert (rare.ppv.low, rare.ppv.high) == about((0.0253, 0.0738), 4)


def test_npv_limits_are_those_of_lr_negative_through_bayes_rule():
    point = rw.from_counts(**LARGE)
    value, low, high = (1 / (1 + ratio * 0.2 / 0.8) for ratio in triple(point.lr_negative))
    assert triple(point.at_prevalence(0.2).npv) == pytest.approx((value, high, low))


def test_the_prevalence_needed_for_a_ppv_gives_that_ppv():
    point = rw.from_counts(**LARGE)
    value, low, high = map(point.at_prevalence, triple(point.prevalence_for(ppv=0.5)))
    assert (value.ppv.value, low.ppv.high, high.ppv.low) == pytest.approx([0.5] * 3)


@pytest.mark.parametrize(
    ("prevalence", "cells", "ppv", "accuracy"),
    [
        (0.5, [4950, 50, 1000, 4000], 0.8319, 0.895),
        (0.1, [990, 10, 1800, 7200], 0.3548, 0.819),
        (0.01, [99, 1, 1980, 7920], 0.0476, 0.8019),
        ("1%", [99, 1, 1980, 7920], 0.0476, 0.8019),
    ],
)
def test_a_sensitive_test_among_ten_thousand_people(about, prevalence, cells, ppv, accuracy):
    people = rw.from_rates(sensitivity=0.99, specificity=0.8).at_prevalence(prevalence)
    assert [people.expected[cell] for cell in ("tp", "fn", "fp", "tn")] == cells
    assert (people.ppv.value, people.accuracy.value) == about((ppv, accuracy), 4)


def test_the_plain_sentence_counts_people():
    sentence = rw.from_rates(sensitivity=0.99, specificity=0.8).at_prevalence(0.01).sentence
    assert "10,000 people, 2,079 test positive, and 99 of them" in sentence


def test_rates_alone_have_no_intervals_and_no_ppv():
    point = rw.from_rates(sensitivity=0.99, specificity=0.8)
    assert math.isnan(point.ppv.value)
    for estimate in (point.lr_positive, point.at_prevalence(0.1).ppv):
        assert estimate.method is None
        assert math.isnan(estimate.low)


def test_inconclusive_results_are_both_left_out_and_counted_as_errors(about):
    counted = rw.from_counts(tp=8, fn=1, fp=2, tn=14, inconclusive_cases=3, inconclusive_controls=2)
    listed = rw.from_results(
        [1, 1, 1, 0, 0, 0], ["positive", "negative", "inconclusive"] * 2, counts=[8, 1, 3, 2, 14, 2]
    )
    for point in (counted, listed):
        strict = point.as_errors
        assert (point.sensitivity.value, point.specificity.value) == about((0.889, 0.875), 3)
        assert (strict.sensitivity.value, strict.specificity.value) == about((0.667, 0.778), 3)
        assert "88.9" in point.text()
        assert "66.7" in point.text()


def test_a_preset_cutoff_a_yes_no_column_and_counts_agree(study):
    preset = rw.roc("truth", "a", data=study).at(0.5)
    listed = rw.from_results(study["truth"], study["a"] >= 0.5)
    counted = rw.from_counts(tp=preset.tp, fn=preset.fn, fp=preset.fp, tn=preset.tn)
    assert preset.to_frame().equals(listed.to_frame())
    assert preset.to_frame().equals(counted.to_frame())
