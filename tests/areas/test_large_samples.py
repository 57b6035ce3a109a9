"""Past 20,000 subjects, areas are resampled in bins. The full bootstrap is the reference."""

import tracemalloc

import numpy as np
import pytest

import rocwise as rw

N = 24_000
AREAS = {
    "specificity": lambda curve: curve.partial_auc(specificity=(0.9, 1)).raw,
    "sensitivity": lambda curve: curve.partial_auc(sensitivity=(0.99, 1)).raw,
    "precision": lambda curve: curve.precision_recall().average_precision,
    "rare": lambda curve: curve.precision_recall(prevalence=0.001).average_precision,
}


@pytest.fixture(scope="module")
def study():
    """Each patient has three rows, mostly of one class, which correlate."""
    rng, patient = np.random.default_rng(0), np.arange(N) // 3
    truth = (rng.random(N // 3)[patient] + 0.1 * rng.random(N)) < 0.3
    a = rng.normal(size=N // 3)[patient] + 0.5 * rng.normal(size=N) + 1.3 * truth
    return truth, a, a + rng.normal(size=N), patient


def assert_close(fast, full):
    assert fast.value == full.value
    width = full.high - full.low
    assert (fast.low, fast.high) == pytest.approx((full.low, full.high), abs=0.05 * width)


@pytest.mark.parametrize("clustered", [False, True])
def test_limits_are_those_of_the_full_bootstrap(study, clustered):
    truth, score, _, patient = study
    options = {"cluster": patient if clustered else None, "n_resamples": 6000, "n_jobs": 1}
    fast, full = (rw.roc(truth, score, auc_interval=m, **options) for m in ("logit", "bootstrap"))
    for area in AREAS.values():
        binned, whole = area(fast), area(full)
        assert (binned.method, whole.method) == ("binned_wilson", "bootstrap_wilson")
        assert_close(binned, whole)


@pytest.mark.parametrize("span", [(0.8, 1), 0.9])
def test_so_are_the_limits_of_a_paired_difference(study, span):
    truth, a, b, patient = study
    options = {"cluster": patient, "specificity": span, "n_resamples": 600, "n_jobs": 1}
    fast, full = (
        rw.compare(truth, {"a": a, "b": b}, auc_interval=m, **options).pairs[0].difference
        for m in ("logit", "delong")
    )
    assert full.method == "bootstrap_normal"
    assert_close(fast, full)


def test_row_order_changes_nothing(study):
    def results(rows):
        truth, a, b, patient = (column[rows] for column in study)
        curve = rw.roc(truth, a, cluster=patient, n_resamples=50)
        paired = rw.compare(truth, {"a": a, "b": b}, specificity=(0.9, 1), n_resamples=50)
        return AREAS["precision"](curve), paired.pairs, rw.compare(truth, {"a": a, "b": b}).pairs

    assert results(np.arange(N)) == results(np.random.default_rng(1).permutation(N))


def test_a_paired_comparison_needs_under_100_bytes_a_row():
    rng = np.random.default_rng(0)
    truth = rng.random(500_000) < 0.5
    scores = {name: rng.normal(truth) for name in "ab"}
    rw.compare([0, 1], {"a": [0, 1], "b": [1, 0]})  # imports are not counted
    tracemalloc.start()
    rw.compare(truth, scores)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * len(truth)


@pytest.mark.parametrize("rule", [{"rule": "youden"}, {"min_sensitivity": 0.9}])
def test_a_clustered_cutoff_in_bins_is_chosen_as_in_the_full_bootstrap(study, rule, monkeypatch):
    truth, score, _, patient = study
    curve = rw.roc(truth, score, cluster=patient, n_resamples=800, n_jobs=1)
    fast = curve.at(**rule)
    monkeypatch.setattr("rocwise.features.cutoffs.choosing.LARGE", N)
    full = curve.at(**rule)
    assert fast.sensitivity.corrected != full.sensitivity.corrected
    for name in ("sensitivity", "specificity", "lr_positive", "cutoff_interval"):
        assert_close(getattr(fast, name), getattr(full, name))
