"""Published studies. They belong to their authors, so these tests skip without ../shared/data."""

import json
from pathlib import Path

import polars as pl
import pytest

import rocwise as rw

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "data"
if not (FOLDER / "expected.json").exists():
    pytest.skip("the public studies are not beside the repository", allow_module_level=True)

EXPECTED = json.loads((FOLDER / "expected.json").read_text())
RULES = {
    "youden": {"rule": "youden"},
    "topleft": {"rule": "topleft"},
    "min_sensitivity_90": {"min_sensitivity": 0.9},
    "min_sensitivity_95": {"min_sensitivity": 0.95},
    "min_specificity_90": {"min_specificity": 0.9},
}
every_curve = pytest.mark.parametrize("expected", EXPECTED["curves"], ids=lambda e: e["score"])


def read(name):
    return pl.read_csv(FOLDER / name, null_values="NA", infer_schema_length=None)


def curve_of(expected):
    options = {key: expected[key] for key in ("truth", "score", "positive", "direction")}
    return rw.roc(data=read(expected["file"]), auc_interval="delong", n_resamples=10, **options)


def assert_agrees(found, expected):
    assert found == pytest.approx({key: float(expected[key]) for key in found}, abs=1e-9)


@every_curve
def test_areas(expected):
    curve = curve_of(expected)
    found = {
        "n_cases": curve.n_cases,
        "n_controls": curve.n_controls,
        "auc": curve.auc.value,
        "delong_se": curve.auc.se,
        "delong_low": curve.auc.low,
        "delong_high": curve.auc.high,
        "partial_auc_specificity_90_100": curve.partial_auc(specificity=(0.9, 1)).raw.value,
    }
    assert_agrees(found, expected)


@every_curve
def test_cutoffs(expected):
    curve = curve_of(expected)
    for name, how in RULES.items():
        point = curve.at(**how)
        assert_agrees({key: getattr(point, key) for key in expected[name]}, expected[name])


@pytest.mark.parametrize("expected", EXPECTED["paired"], ids=lambda e: e["file"])
def test_paired_comparisons(expected):
    options = {key: expected[key] for key in ("truth", "scores", "positive")}
    lower = dict.fromkeys(expected["lower"], "lower")
    if expected["file"] == "delong1988_ovarian.csv":  # with 12 cases, the default uses Student's t
        options["auc_interval"] = "delong"
    (pair,) = rw.compare(data=read(expected["file"]), direction=lower, **options).pairs
    gap = pair.difference
    found = {"difference": gap.value, "low": gap.low, "high": gap.high, "z": gap.value / gap.se}
    assert_agrees(found | {"p_value": pair.p_value}, expected)


def test_likelihood_ratios_of_s100b():
    point = rw.roc("outcome", "s100b", data=read("asah.csv"), positive="Poor").at(0.205)
    ratios = point.lr_positive.value, point.lr_negative.value
    assert ratios == pytest.approx((3.261324, 0.454163), abs=5e-7)


def test_elastase_by_gender():
    groups = rw.subgroups("status", "elas", by="gender", data=read("elastase_cad.csv"))
    areas = {name: curve.auc.value for name, curve in groups.curves.items()}
    assert areas == pytest.approx({"Female": 0.818182, "Male": 0.721685}, abs=5e-7)


def test_hanley_and_mcneils_ratings_as_counts():
    auc = rw.roc("disease", "rating", counts="count", data=read("hanley_mcneil1982_counts.csv")).auc
    assert (auc.value, auc.se) == pytest.approx((0.893171, 0.030724), abs=5e-7)


@pytest.mark.parametrize(("cluster", "se"), [(None, 0.016470), ("id", 0.032129)])
def test_repeated_psa_samples(cluster, se):
    auc = rw.roc("d", "tpsa", cluster=cluster, data=read("caret_psa.csv")).auc
    assert (auc.value, auc.se) == pytest.approx((0.837476, se), abs=5e-7)


def test_mitotic_figures_clustered_by_slide():
    data = read("mitotic_figures_clustered.csv").filter(modalityID="microscope")
    auc = rw.roc("truth", "observer.1", cluster="wsiName", data=data).auc
    assert (auc.value, auc.se**2) == pytest.approx((0.7640974308, 0.0027125691), abs=1e-10)


def test_two_yes_no_tests_for_coronary_disease():
    both = rw.compare_tests("d", ["y1", "y2"], data=read("cass_est_paired_binary.csv"))
    found = [
        (gap.first, gap.second, gap.only_first, gap.only_second)
        for gap in (both.sensitivity, both.specificity)
    ]
    assert found == [(815 / 1023, 969 / 1023, 29, 183), (327 / 442, 197 / 442, 176, 46)]
