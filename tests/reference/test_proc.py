"""Agreement with R's pROC on synthetic studies. `proc.R` wrote `proc.json`."""

import json
from pathlib import Path

import pytest

import rocwise as rw

PROC = json.loads(Path(__file__).with_name("proc.json").read_text())
every_study = pytest.mark.parametrize("study", PROC["studies"].values(), ids=PROC["studies"])


def same(expected):
    return pytest.approx(expected, abs=1e-9)


def curve_of(study, marker="a", **options):
    direction = study["direction"]
    return rw.roc(study["truth"], study[marker], direction=direction, n_resamples=10, **options)


@every_study
@pytest.mark.parametrize(("level", "key"), [(0.95, "auc"), (0.9, "auc_90")])
def test_auc_with_delongs_variance_and_interval(study, level, key):
    auc = curve_of(study, auc_interval="delong", confidence_level=level).auc
    assert [auc.low, auc.value, auc.high] == same(study[key])
    assert auc.se**2 == same(study["variance"])


@every_study
@pytest.mark.parametrize("rule", ["youden", "topleft", "cost"])
def test_best_cutoff_with_its_likelihood_ratios(study, rule):
    costs = {"cost_ratio": 3, "prevalence": 0.1} if rule == "cost" else {}
    point = curve_of(study).at(rule, **costs)
    best = max(study["best"][rule], key=lambda tied: tied["tp"])
    found = point.cutoff, point.tp, point.fp, point.lr_positive.value, point.lr_negative.value
    assert found == same(
        [float(best[key]) for key in ("threshold", "tp", "fp", "lr_pos", "lr_neg")]
    )


@every_study
def test_partial_auc_raw_and_standardised(study):
    for expected in study["partial"]:
        area = curve_of(study).partial_auc(**{expected["axis"]: expected["range"]})
        assert area.raw.value == same(expected["raw"])
        assert area.standardised.value == same(expected["standardised"])


@every_study
def test_paired_delong_test(study):
    markers = {name: study[name] for name in "ab"}
    small = min(study["truth"].count(0), study["truth"].count(1)) < 30
    options = {"direction": study["direction"], "auc_interval": "delong" if small else "logit"}
    (pair,) = rw.compare(study["truth"], markers, **options).pairs
    assert [pair.difference.low, pair.difference.high] == same(study["paired"]["limits"])
    assert pair.p_value == same(study["paired"]["p_value"])


@pytest.mark.parametrize("expected", PROC["unpaired"])
def test_unpaired_delong_test(expected):
    first, second = (PROC["studies"][expected[key]] for key in ("first", "second"))
    plain = {"auc_interval": "delong"}
    both = rw.compare_independent(
        {"a": curve_of(first, **plain), "b": curve_of(second, "b", **plain)}
    )
    assert both.pairs[0].p_value == same(expected["p_value"])


@pytest.mark.parametrize("expected", PROC["plans"])
def test_sample_size_for_an_auc(expected):
    plan = rw.sample_size(
        auc=expected["auc"],
        power=expected["power"],
        method="obuchowski",
        controls_per_case=expected["ratio"],
        confidence_level=1 - expected["alpha"],
    )
    assert [plan.exact_cases, plan.exact_controls] == same(
        [expected["cases"], expected["controls"]]
    )
