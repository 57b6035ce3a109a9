"""Sampling weights."""

import re

import numpy as np
import pytest
from sklearn import metrics

import rocwise as rw

ROW = np.arange(1, 401)
Y = ROW % 3 == 0
X = np.round(np.sin(ROW * ROW) + np.sin(ROW * ROW * 1.3) + Y, 1)
OTHER = np.round(X + np.cos(ROW**3), 2)
W = 1 + ROW * 7 % 5 + 0.5 * (ROW % 2)
FEW = {"n_resamples": 100}


def everything(weights, rows=slice(None)):
    y, x, other, by = Y[rows], X[rows], OTHER[rows], (ROW % 2)[rows]
    options = {"sample_weight": weights[rows], **FEW}
    curve = rw.roc(y, x, **options)
    results = [
        curve,
        curve.table("youden", "cost", 0.55, min_sensitivity=0.9),
        curve.partial_auc(specificity=(0.8, 1)),
        curve.precision_recall(),
        curve.band(),
        rw.compare(y, {"x": x, "other": other}, **options),
        rw.compare(y, {"x": x, "other": other}, specificity=(0.8, 1), **options),
        rw.subgroups(y, x, by=by, **options).at("youden"),
    ]
    return [result.to_dict() for result in results]


def test_values_are_scikit_learns():
    weights = np.random.default_rng(0).lognormal(0, 2, 400)
    curve, known = rw.roc(Y, X, sample_weight=weights, **FEW), {"sample_weight": weights}
    point, same = curve.at(0.55), {"rel": 1e-8}
    assert curve.auc.value == pytest.approx(metrics.roc_auc_score(Y, X, **known), **same)
    found = curve.precision_recall().average_precision.value
    assert found == pytest.approx(metrics.average_precision_score(Y, X, **known), **same)
    found = curve.partial_auc(specificity=(0.8, 1)).standardised.value
    assert found == pytest.approx(metrics.roc_auc_score(Y, X, max_fpr=0.2, **known), **same)
    assert point.ppv.value == pytest.approx(metrics.precision_score(Y, X > 0.55, **known), **same)
    assert point.mcc.value == pytest.approx(metrics.matthews_corrcoef(Y, X > 0.55, **known), **same)


@pytest.mark.parametrize(
    ("cluster", "se", "limits"),
    [(None, 0.029634, (0.524868, 0.706117)), ((ROW - 1) // 4, 0.029975, (0.520168, 0.710011))],
)
def test_errors_are_those_of_rs_survey_package(cluster, se, limits):
    # From svyby on the placements, and from svyciprop on the logit scale.
    curve = rw.roc(Y, X, sample_weight=W, cluster=cluster)
    assert curve.auc.se == pytest.approx(se, rel=0.01)
    assert curve.at(0.55).sensitivity.limits[:2] == pytest.approx(limits, abs=0.005)


def test_neither_their_scale_nor_the_order_of_rows_matters():
    expected = everything(W)
    assert everything(1000 * W) == expected
    assert everything(W / 4, np.random.default_rng(0).permutation(400)) == expected


@pytest.mark.parametrize("weights", [np.full(400, 7), np.where(Y, 1, 50)])
def test_weights_that_only_tell_the_classes_apart_keep_the_aucs_interval(weights):
    plain, curve = rw.roc(Y, X), rw.roc(Y, X, sample_weight=weights)
    assert curve.auc.limits[:2] == pytest.approx(plain.auc.limits[:2])
    ours, theirs = (each.at(0.55).sensitivity for each in (curve, plain))
    assert ours.limits[:2] == pytest.approx(theirs.limits[:2], abs=1e-6)
    assert curve.at("youden", **FEW).cutoff == plain.at("youden", **FEW).cutoff


def test_the_cost_rule_takes_the_weighted_prevalence():
    curve = rw.roc(Y, X, sample_weight=np.where(Y, 1, 10), **FEW)
    share = Y.sum() / (Y.sum() + 10 * (~Y).sum())
    assert curve.at("cost").cutoff == rw.roc(Y, X, **FEW).at("cost", prevalence=share).cutoff
    assert curve.precision_recall().prevalence == pytest.approx(share)


def test_sizes_are_of_real_subjects_and_no_fraction_is_made_of_weights():
    weights = np.r_[0, 0, np.nan, W[3:]]
    with pytest.warns(rw.MissingValuesWarning):
        curve = rw.roc(Y, X, sample_weight=weights, **FEW)
    assert (curve.n_cases, curve.n_controls, curve.n_dropped) == (132, 265, 1)
    assert "zero_weights" in [note.code for note in curve.notes]
    shown = curve.table("youden").text(full=True, width=300)
    assert "Sampling weights" in shown
    assert not re.search(r"\([\d.,]+/[\d.,]+\)|[Cc]luster|\d{3},\d{3}", shown)


def test_missed_cases_who_were_not_verified_are_allowed_for():
    """One in twenty screen-negatives was verified, and none of those was a case."""
    truth, screen = np.repeat([1, 0, 0], [60, 40, 45]), np.repeat([1, 1, 0], [60, 40, 45])
    point = rw.roc(truth, screen, sample_weight=np.where(screen, 1, 20)).at(0.5)
    assert point.sensitivity.value == 1
    assert point.sensitivity.low < 0.6


@pytest.mark.parametrize("weights", [-W, W * np.inf, W * 0, W[1:], ["heavy"] * 400])
def test_unsound_weights_are_refused(weights):
    with pytest.raises(rw.InputError):
        rw.roc(Y, X, sample_weight=weights)


def test_what_cannot_use_them_refuses_them():
    curve = rw.roc(Y, X, sample_weight=W)
    for call in (
        curve.smooth,
        curve.grey_zone,
        lambda: curve.ranges([0, 1]),
        lambda: rw.compare(Y, {"x": X, "other": OTHER}, sample_weight=W, venkatraman=True),
        lambda: rw.roc(Y, X, sample_weight=W, counts=ROW),
    ):
        with pytest.raises(rw.InputError, match="ampling weights"):
            call()


def test_a_validation_cohort_is_weighted_too():
    first, second = ({"y": Y[s], "x": OTHER[s], "w": W[s]} for s in (slice(200), slice(200, None)))
    curve = rw.roc("y", "x", data=first, sample_weight="w", **FEW)
    assert curve.validate(second).auc == rw.roc("y", "x", data=second, sample_weight="w").auc
