"""The packaged study of 18 cases and 22 controls."""

from functools import partial
from importlib.resources import files

import polars as pl
import pytest

import rocwise as rw

DATA = pl.read_csv((files("rocwise.workflows.jobs") / "marker40.csv").read_bytes())
roc = partial(rw.roc, "binary_variable", "continuous_variable", data=DATA)


def test_auc_and_its_plain_delong_interval(about):
    auc = roc(auc_interval="delong").auc
    assert (auc.value, auc.low, auc.high) == about((0.797980, 0.660548, 0.935412))


def test_cutoff_closest_to_the_top_left(about):
    point = roc().at("topleft")
    assert (point.tp, point.fn, point.fp, point.tn) == (12, 6, 5, 17)
    assert point.cutoff == about(51.996255)
    assert (point.lr_positive.value, point.lr_negative.value) == about((2.933333, 0.431373))


def test_score_interval_at_the_top_left(about):
    ratio = roc().at("topleft", interval="score").lr_positive
    assert (ratio.low, ratio.high) == about((1.353708, 6.909718))


def test_fixed_cutoff_bootstrap_agrees_with_proc():
    point = roc(n_resamples=20_000).at("topleft", interval="bootstrap")
    assert point.lr_positive.limits[:2] == pytest.approx((1.43, 9.8), rel=0.07)
    assert point.lr_negative.limits[:2] == pytest.approx((0.153, 0.764), rel=0.07)


def test_reselection_agrees_with_proc_which_breaks_ties_at_random():
    point = roc(n_resamples=10_000).at("topleft", interval="reselect")
    assert point.cutoff_interval.limits[:2] == pytest.approx((44.8, 54.6), rel=0.03)
    assert point.lr_positive.limits[:2] == pytest.approx((1.7, 10), rel=0.15)
    assert point.lr_negative.limits[:2] == pytest.approx((0, 0.58), rel=0.15)


def test_both_sensitivity_targets_give_one_real_cutoff(about, notes):
    table = roc().table(min_sensitivity=[0.9, 0.95])
    assert [point.cutoff for point in table] == about([45.024163] * 2)
    assert [(point.tp, point.tn) for point in table] == [(18, 12)] * 2
    assert (table[0].lr_positive.value, table[0].lr_negative.value) == about((2.2, 0))
    assert "rows_coincide" in notes(table)


@pytest.mark.parametrize("interval", ["score", "bootstrap", "log"])
def test_lr_negative_with_no_missed_case_gets_the_score_interval(interval, about):
    ratio = roc().at(min_sensitivity=0.9, interval=interval).lr_negative
    assert (ratio.low, ratio.high) == about((0, 0.330945))
    assert ratio.method == "koopman_score"


def test_default_table_has_the_four_usual_rules():
    assert [(point.rule, point.target) for point in roc().table()] == [
        ("topleft", None),
        ("youden", None),
        ("min_sensitivity", 0.9),
        ("min_sensitivity", 0.95),
    ]
