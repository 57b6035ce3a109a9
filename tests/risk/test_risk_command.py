"""`rocwise risk`: its JSON, the effect of each option, and R's values on a public study."""

import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy.special import expit

import rocwise as rw
from rocwise.workflows import run
from rocwise.workflows.requests.risk import RiskRequest

ROOT = Path(__file__).parents[2]
EXAMPLE, SHARED = ROOT / "examples/risks.csv", ROOT.parent / "shared/data"
MODELS = ["new_model", "old_model"]


def answer(file=EXAMPLE, **options):
    return run(
        RiskRequest(file=file, truth="diagnosis", positive="Cancer", scores=MODELS, **options)
    )


@pytest.mark.parametrize(
    "options",
    [{}, {"prevalence": 0.1}, {"confidence_level": 0.8}, {"cluster": "ward"}, {"counts": "n"}],
    ids=str,
)
def test_the_json_is_that_of_the_library(options, tmp_path):
    study = pl.read_csv(EXAMPLE).with_columns(ward=np.arange(300) // 6, n=np.arange(300) % 3 + 1)
    study.write_csv(tmp_path / "study.csv")
    shown = answer(tmp_path / "study.csv", **options).to_dict()
    given = {"data": study, "positive": "Cancer", **options}
    decisions = rw.decision_curve("diagnosis", MODELS, **given).to_dict()
    for marker, model in zip(shown["markers"], decisions["models"], strict=True):
        assert (
            marker["calibration"] == rw.calibration("diagnosis", marker["name"], **given).to_dict()
        )
        assert marker["net_benefit"] == model["net_benefit"]
        assert [each["threshold"] for each in marker["net_benefit"]] == [
            p / 100 for p in range(1, 100)
        ]
        assert marker["auc"]["confidence_level"] == options.get("confidence_level", 0.95)
    assert shown["pairs"] == decisions["pairs"]


def test_the_answer_names_the_faults_of_a_poor_model_only():
    text = answer(thresholds=["7.5%"]).text(width=200)
    assert "old_model overestimated" in text
    assert "old_model were too extreme" in text
    assert "new_model were too" not in text
    assert "7.5%" in text


def test_a_stated_threshold_is_listed_apart_from_the_whole_percents():
    marker = answer(thresholds=["7.5%", "10%"]).to_dict()["markers"][0]
    assert len(marker["net_benefit"]) == 99
    assert [each["threshold"] for each in marker["other_net_benefit"]] == [0.075]


@pytest.mark.parametrize(("lang", "word"), [("zh", "决策曲线"), ("ja", "決定曲線")])
def test_the_report_has_every_figure_in_each_language(lang, word, tmp_path):
    answer(lang=lang, prevalence=0.1).save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert word in page
    assert page.count("<figure") == 5


@pytest.mark.skipif(not SHARED.exists(), reason="the public studies are not here")
def test_a_published_model_on_its_validation_cohort_agrees_with_r():
    model = json.loads((SHARED / "expected_models.json").read_text())["pbc_model"]
    rows = pl.read_csv(SHARED / "pbc.csv").filter(cohort="validation")
    rows = rows.drop_nulls([*model["markers"], "cirrhosis"])
    rows = rows.with_columns(pl.lit(1).alias("(Intercept)"), sexm=pl.col("sex") == "m")
    risk = expit(
        sum(value * rows[name].to_numpy() for name, value in model["coefficients"].items())
    )
    found, expected = rw.calibration(rows["cirrhosis"], risk), model["validation"]
    ours = {
        "brier": found.brier.value,
        "calibration_intercept": found.intercept.value,
        "calibration_intercept_se": found.intercept.se,
        "calibration_slope": found.slope.value,
        "calibration_slope_se": found.slope.se,
        "observed_over_expected": found.observed_over_expected.value,
        "spiegelhalter_z": found.spiegelhalter.statistic,
    }
    assert ours == pytest.approx({name: expected[name] for name in ours}, rel=1e-4)
    curve = rw.decision_curve(rows["cirrhosis"], {"model": risk})
    for threshold, benefit in expected["net_benefit"].items():
        assert curve.at(threshold)["model"].value == pytest.approx(benefit)
