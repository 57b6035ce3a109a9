"""A p-value is under 1 - level exactly when the interval beside it leaves out the null."""

from itertools import product

import numpy as np
import pytest

import rocwise as rw

SIZES = [(1, 9), (3, 4), (5, 100), (12, 15), (60, 8), (35, 40)]
LEVELS = 0.95, 0.8


def agrees(p, estimate, null):
    return (p < 1 - estimate.confidence_level - 1e-12) != (estimate.low <= null <= estimate.high)


def studies(draw, n_each):
    for (seed, sizes), level in product(enumerate(SIZES * n_each), LEVELS):
        truth, scores = draw(*sizes, (1.5, 0.4), seed)
        scores = {name: x.round(seed % 4) for name, x in scores.items()}
        cluster = np.arange(len(truth)) % 6 if seed % 5 == 0 else None
        yield truth, scores, {"confidence_level": level, "cluster": cluster, "n_resamples": 200}


@pytest.mark.parametrize("interval", ["logit", "delong", "bootstrap"])
def test_an_auc_against_chance(draw, interval):
    curves = [
        rw.roc(truth, score, auc_interval=interval, **options)
        for truth, scores, options in studies(draw, 8)
        for score in (scores["a"], -scores["b"])
    ]
    assert all(agrees(curve.data.p_value, curve.auc, 0.5) for curve in curves)
    assert {curve.data.p_value < 0.05 for curve in curves} == {True, False}


@pytest.mark.parametrize("span", [{}, {"sensitivity": (0.5, 1)}, {"specificity": 0.7}])
@pytest.mark.parametrize("interval", ["logit", "delong"])
def test_a_difference_between_curves(draw, span, interval):
    pairs = []
    for truth, scores, options in studies(draw, 3):
        paired = rw.compare(truth, scores, auc_interval=interval, **span, **options)
        curves = dict(zip("ab", paired.curves, strict=True))
        pairs += paired.pairs + rw.compare_independent(curves, as_is=True, **span).pairs
    assert all(agrees(pair.p_value, pair.difference, 0) for pair in pairs)
    assert {pair.p_value < 0.05 for pair in pairs} == {True, False}


def test_two_yes_no_tests():
    tests = {"first": [1, 1, 0, 0], "second": [1, 0, 1, 0]}
    for b, c in product(range(9), repeat=2):
        gap = rw.compare_tests([1, 1, 1, 0], tests, counts=[40 - b - c, b, c, 1]).sensitivity
        assert agrees(gap.p_value, gap.difference, 0)


def test_two_tests_are_ranked_in_words_and_percentage_points():
    tests = {"old": [1, 0, 0, 1, 0], "new": [1, 1, 0, 0, 1]}
    both = rw.compare_tests([1, 1, 0, 0, 0], tests, counts=[35, 5, 37, 1, 2])
    shown = both.text(width=400)
    assert "new was more sensitive than old: 100% against 87.5%, a difference of 12.5 " in shown
    assert "percentage points (95% CI 2.6 to 26.1; P = 0.025)" in shown
    assert "Neither test was clearly more specific: old had 97.5% and new 95.0%" in shown
    assert "0.063" not in shown
    assert "0.063" in both.text(full=True).partition("McNemar's exact test")[2]


def test_the_clearest_of_several_differences_shows_its_own_p_value(draw):
    three = rw.compare(*draw(40, 60, (1.2, 0.8, 0.7), seed=1))
    pair = min(three.pairs, key=lambda pair: pair.p_value)
    sentence = three.sections()[0].answer[-1].text()
    assert pair.p_value > 0.001
    assert f"z = {pair.statistic:.2f}, P = {pair.p_value:.3f}." in sentence
    assert f"(Holm), P = {pair.p_holm:.3f}." in sentence
