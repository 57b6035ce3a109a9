"""Intervals that no reference package offers, against their definitions."""

import math

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import logit, xlogy
from scipy.stats import binom, chi2, norm

import rocwise as rw
from rocwise.stats.numerics import percentile

Z = norm.ppf(0.975)


@pytest.mark.parametrize(
    ("b", "c", "n"), [(0, 0, 20), (0, 5, 20), (7, 0, 9), (3, 12, 50), (8, 8, 16), (29, 183, 1023)]
)
def test_tangos_limits_are_where_the_score_statistic_reaches_z(b, c, n):
    def statistic(gap):
        def unlikelihood(share):  # of pairs where only the second test is right
            return -xlogy([b, c, n - b - c], [share + gap, share, 1 - 2 * share - gap]).sum()

        bounds = max(0, -gap), (1 - gap) / 2
        share = minimize_scalar(unlikelihood, bounds=bounds, options={"xatol": 1e-12}).x
        return (b - c - n * gap) / math.sqrt(n * (2 * share + gap * (1 - gap)))

    tests = {"first": [1, 1, 0, 0], "second": [1, 0, 1, 0]}
    gap = rw.compare_tests([1, 1, 1, 0], tests, counts=[n - b - c, b, c, 1]).sensitivity.difference
    assert gap.value == (b - c) / n
    assert (statistic(gap.low), statistic(gap.high)) == pytest.approx((Z, -Z), abs=1e-5)


@pytest.mark.parametrize(("m", "n"), [(1, 1), (4, 4), (3, 50), (200, 90)])
@pytest.mark.parametrize(("score", "auc"), [(-1, 0), (0, 0.5), (1, 1)])
def test_newcombes_limits_lie_z_of_their_own_standard_errors_away(m, n, score, auc):
    def standard_error(area):  # Hanley and McNeil's, with both sizes replaced by their mean
        q1, q2, size = area / (2 - area), 2 * area**2 / (1 + area), (m + n) / 2
        return math.sqrt((area * (1 - area) + (size - 1) * (q1 + q2 - 2 * area**2)) / (m * n))

    found = rw.roc([1, 0], [score, 0], counts=[m, n]).auc
    assert found.value == auc
    assert found.low < found.high
    for limit in (found.low, found.high):
        assert abs(limit - auc) == pytest.approx(Z * standard_error(limit))


@pytest.mark.parametrize("n", [8, 18, 36, 100, 400])
@pytest.mark.parametrize("target", [0.5, 0.9, 0.95])
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("rule", ["min_sensitivity", "min_specificity"])
def test_a_targets_cutoff_lies_between_exact_order_statistics(n, target, sign, rule):
    # The class with the target scores 1 to n, so that a score is its own order.
    ordered = np.array([-math.inf, *range(1, n + 1), math.inf])
    below = binom(n, 1 - target if rule == "min_sensitivity" else target)
    orders = np.arange(n + 2)
    low = ordered[below.cdf(orders - 1) <= 0.025][-1]
    high = ordered[below.sf(orders - 1) <= 0.025][0]

    truth = np.repeat([True, False], n) ^ (rule == "min_specificity")
    score = sign * np.r_[ordered[1:-1], ordered[1:-1]]
    curve = rw.roc(truth, score, direction="higher" if sign > 0 else "lower", n_resamples=10)
    found = curve.at(**{rule: target}).cutoff_interval
    ends = [sign * low, sign * high, found.value]
    assert (found.low, found.high, found.method) == (min(ends), max(ends), "order_statistics")


def separate_samples(*shifts, **options):
    rng, truth = np.random.default_rng(3), np.arange(60) < 25
    return {str(s): rw.roc(truth, rng.normal(s * truth), **options) for s in shifts}


@pytest.mark.parametrize("shifts", [(1, 1.5), (2, 0.5), (1.5, 20)])
def test_a_difference_of_separate_samples_squares_and_adds_their_own_margins(shifts):
    curves = separate_samples(*shifts)
    (pair,), (a, b) = rw.compare_independent(curves).pairs, (c.auc for c in curves.values())
    gap = pair.difference
    assert gap.value - gap.low == pytest.approx(math.hypot(a.value - a.low, b.high - b.value))
    assert gap.high - gap.value == pytest.approx(math.hypot(a.high - a.value, b.value - b.low))


@pytest.mark.parametrize("shifts", [(1, 2), (2, 0.5), (1.5, 20)])
@pytest.mark.parametrize("span", [{}, {"specificity": (0.5, 1)}])
def test_at_the_level_of_its_p_value_a_difference_just_reaches_zero(shifts, span):
    p = rw.compare_independent(separate_samples(*shifts), **span).pairs[0].p_value
    curves = separate_samples(*shifts, confidence_level=1 - p)
    gap = rw.compare_independent(curves, **span).pairs[0].difference
    assert min(abs(gap.low), abs(gap.high)) == pytest.approx(0, abs=1e-9)


def test_the_joint_test_of_separate_samples_is_cochrans_q_on_the_logit_scale():
    curves = separate_samples(0.5, 1, 1.5, 2)
    areas, errors = np.array([[c.auc.value, c.auc.se] for c in curves.values()]).T
    weights = (areas * (1 - areas) / errors) ** 2
    q = weights @ (logit(areas) - np.average(logit(areas), weights=weights)) ** 2
    joint = rw.compare_independent(curves).joint
    assert (joint.statistic, joint.df, joint.p_value) == pytest.approx((q, 3, chi2.sf(q, 3)))


def test_percentiles_keep_infinite_replicates_and_skip_undefined_ones():
    replicates = np.r_[np.arange(91.0), [math.inf] * 10, [math.nan] * 50]
    assert percentile(replicates, 0.95, "")[:2] == (2, math.inf)
    assert percentile(replicates, 0.5, "")[:2] == (25, 75)
