"""The tests that allow for a small class, against their definitions."""

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import f, t, ttest_ind

import rocwise as rw


def placements(truth, scores):
    wins = np.array([x[truth][:, None] > x[~truth] for x in scores.values()])
    return wins.mean(axis=2), wins.mean(axis=1)


def parts(truth, scores, contrasts):
    cases, controls = (contrasts @ each for each in placements(truth, scores))
    return cases.mean(axis=1), [np.cov(each) / each.shape[1] for each in (cases, controls)]


@pytest.mark.parametrize("sizes", [(5, 200), (29, 30), (100, 12)])
def test_a_small_pair_gets_welchs_t(draw, sizes):
    truth, scores = draw(*sizes)
    cases, controls = (each[0] - each[1] for each in placements(truth, scores))
    welch = ttest_ind(cases, controls - controls.mean(), equal_var=False)
    (pair,) = rw.compare(truth, scores).pairs
    assert (pair.statistic, pair.df) == pytest.approx((welch.statistic, welch.df))
    assert pair.p_value == pytest.approx(welch.pvalue)
    assert pair.difference.limits[:2] == pytest.approx(tuple(welch.confidence_interval()))


@pytest.mark.parametrize("sizes", [(30, 30), (30, 1000)])
def test_from_thirty_in_each_class_a_pair_gets_delongs_test(draw, sizes):
    study = draw(*sizes)
    assert rw.compare(*study).pairs == rw.compare(*study, auc_interval="delong").pairs


def test_the_joint_test_has_krishnamoorthy_and_yus_degrees_of_freedom(draw):
    truth, scores = draw(10, 100, (1, 0.5, 0.8, 1.5))
    gaps, (a, b) = parts(truth, scores, np.diff(np.eye(4), axis=0))
    weights = np.linalg.inv(a + b)
    shares = [(a @ weights, 9), (b @ weights, 99)]
    df = 12 / sum(((s @ s).trace() + s.trace() ** 2) / n for s, n in shares)
    statistic = gaps @ weights @ gaps
    joint = rw.compare(truth, scores).joint
    assert (joint.method, joint.df) == ("hotelling", 3)
    assert (joint.statistic, joint.variance_df) == pytest.approx((statistic, df))
    assert joint.p_value == pytest.approx(f.sf(statistic * (df - 2) / (3 * df), 3, df - 2))


def test_more_markers_than_cases_invert_nothing(draw):
    truth, scores = draw(5, 200, [1] * 8)
    gaps, (a, b) = parts(truth, scores, np.eye(8) - 1 / 8)
    trace = (a + b).trace()
    df = trace**2 / ((a + b) @ (a + b)).trace()
    welch = trace**2 / (a.trace() ** 2 / 4 + b.trace() ** 2 / 199)
    joint = rw.compare(truth, scores).joint
    assert joint.method == "anova_type"
    assert joint.p_value == pytest.approx(f.sf(gaps @ gaps / trace, df, df * welch))


def test_a_duplicated_marker_changes_no_joint_test(draw):
    truth, scores = draw(20, 60, (1, 0.5, 0.8))
    again = rw.compare(truth, scores | {"copy": np.exp(scores["a"])}).joint
    assert again.p_value == pytest.approx(rw.compare(truth, scores).joint.p_value)


def test_a_lopsided_auc_gets_students_t(draw):
    truth, scores = draw(10, 200)
    auc = rw.roc(truth, scores["b"]).auc
    half = t.ppf(0.975, 1 / (1 / 9 - 1 / 29)) * auc.se / (auc.value * (1 - auc.value))
    assert auc.low == pytest.approx(expit(logit(auc.value) - half))


def test_cases_that_all_lie_below_a_limit_are_not_known_exactly():
    curve = rw.roc([1, 0, 0], [0, 0, 1], counts=[50, 145, 5])
    assert curve.data.p_value > 0.05
