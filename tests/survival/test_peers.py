"""The stored values of riskRegression, survival and scikit-survival, and timeROC's on a study."""

import json
from pathlib import Path

import pytest

import rocwise as rw

REFERENCE = Path(__file__).parents[1] / "reference"
SHARED = Path(__file__).parents[3] / "shared/data"
R = json.loads((REFERENCE / "survival.json").read_text())


def of_r_study(scores, **labels):
    return rw.survival_roc(
        "time", "status", scores, data=R["study"], positive=1, times=R["times"], **labels
    )


@pytest.mark.parametrize(
    ("key", "labels"), [("as_censored", {}), ("as_competing", {"competing": 2})]
)
def test_tied_times_agree_with_risk_regression(key, labels):
    found = of_r_study(["a", "b"], **labels)
    aucs = [auc for marker in found.markers.values() for auc in marker.auc.values()]
    assert [auc.value for auc in aucs] == pytest.approx(R[key]["auc"])
    assert [auc.se for auc in aucs] == pytest.approx(R[key]["se"], rel=0.02)
    assert [pair.p_value for pair in found.pairs] == pytest.approx(R[key]["p"], abs=0.01)


def test_concordance_agrees_with_the_survival_package():
    marker = of_r_study("a").markers["a"]
    for ours, key in ((marker.concordance, "harrell"), (marker.uno_concordance, "uno")):
        assert ours.value == pytest.approx(R[key]["value"])
        assert ours.se == pytest.approx(R[key]["se"], rel=0.03)


def test_untied_times_agree_with_scikit_survival():
    stored = json.loads((REFERENCE / "python_peers.json").read_text())["over_time"]
    found = rw.survival_roc("time", "event", "score", data=stored["study"], times=stored["times"])
    assert [auc.value for auc in found.auc.values()] == pytest.approx(stored["auc"])
    assert found.concordance.value == pytest.approx(stored["harrell"])
    assert found.markers["score"].uno_concordance.value == pytest.approx(stored["uno"])


@pytest.mark.skipif(not SHARED.exists(), reason="the public studies are not here")
def test_a_public_study_agrees_with_time_roc():
    expected = json.loads((SHARED / "expected_models.json").read_text())["pbc_bilirubin_over_time"]
    censored = expected["transplant_as_censored"]
    given = {"data": rw.read(SHARED / "pbc.csv"), "positive": "died", "times": censored["times"]}
    both = rw.survival_roc(
        "days", "status", ["bilirubin", "albumin"], direction={"albumin": "lower"}, **given
    )
    rival = rw.survival_roc("days", "status", "bilirubin", competing="transplant", **given)
    for ours, theirs in (
        (both.markers["bilirubin"].auc, censored),
        (rival.auc, expected["transplant_as_competing_event_among_controls"]),
    ):
        assert [auc.value for auc in ours.values()] == pytest.approx(theirs["auc"])
        for auc, se in zip(ours.values(), theirs["se"], strict=True):
            assert se is None or auc.se == pytest.approx(se, rel=0.02)
    p_values = expected["against_low_albumin_p_transplant_as_censored"]
    assert [pair.p_value for pair in both.pairs] == pytest.approx(p_values, abs=0.01)
    harrell = both.markers["bilirubin"].concordance.value
    assert harrell == pytest.approx(expected["harrell_c_transplant_as_censored"])
