"""A model's numbers, against statsmodels, R's reference values and their definitions."""

import json
import math
import pickle
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import statsmodels.formula.api as smf

import rocwise as rw

SHARED = Path(__file__).parents[3] / "shared" / "data"
FORMULA = "ill ~ np.log(enzyme) + protein + smoker + site"
PEER_TERMS = {
    "ln(enzyme)": "np.log(enzyme)",
    "protein": "protein",
    "smoker=yes": "smoker[T.yes]",
    "site=north": "site[T.north]",
    "site=west": "site[T.west]",
}


def peer_fit(formula, rows):
    return smf.logit(formula, rows.cast({"ill": int}).to_pandas()).fit(disp=0)


def test_estimates_and_predictions_match_statsmodels(model, study, other):
    peer = peer_fit(FORMULA, study)
    assert list(model.coefficients) == list(PEER_TERMS)
    for term, name in PEER_TERMS.items():
        ratio = model.odds_ratios[term]
        assert (ratio.low, ratio.high) == pytest.approx(np.exp(peer.conf_int().loc[name]).tolist())
        assert model.coefficients[term].se == pytest.approx(peer.bse[name])
        assert model.p_values[term] == pytest.approx(peer.pvalues[name])
    assert model.intercept.value == pytest.approx(peer.params["Intercept"])
    assert model.predict(other) == pytest.approx(peer.predict(other.to_pandas()))
    alone = peer_fit("ill ~ site", study).params["site[T.west]"]
    assert model.unadjusted_odds_ratios["site=west"].value == pytest.approx(math.exp(alone))


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared data")
@pytest.mark.filterwarnings("ignore::rocwise.MissingValuesWarning")
def test_the_pbc_model_matches_r():
    expected = json.loads((SHARED / "expected_models.json").read_text())["pbc_model"]
    rows = pl.read_csv(SHARED / "pbc.csv")
    model = rw.combine("cirrhosis", expected["markers"], data=rows.filter(cohort="development"))
    estimates = [model.intercept, *model.coefficients.values()]
    assert [b.value for b in estimates] == pytest.approx(list(expected["coefficients"].values()))
    errors = list(expected["standard_errors"].values())
    assert [b.se for b in estimates] == pytest.approx(errors, rel=1e-4)
    assert model.apparent_auc.value == pytest.approx(expected["apparent_auc"])
    for auc in (model.auc, model.harrell().auc):
        assert auc.value == pytest.approx(expected["harrell_corrected_auc_about"], abs=0.006)

    checked, expected = model.validate(rows.filter(cohort="validation")), expected["validation"]
    point = checked.at("youden")
    assert point.cutoff == pytest.approx(expected["development_youden_cutoff"])
    assert point.counts == tuple(expected[cell] for cell in ("tp", "fn", "fp", "tn"))
    assert checked.auc.value == pytest.approx(expected["auc"])
    assert checked.calibration.slope.value == pytest.approx(expected["calibration_slope"])
    for threshold, benefit in expected["net_benefit"].items():
        assert checked.decision_curve.at(threshold)[model.name].value == pytest.approx(benefit)


def test_noise_looks_good_only_to_the_apparent_auc_and_harrells():
    rng, ill = np.random.default_rng(0), np.arange(90) < 30
    models = [rw.combine(ill, dict(enumerate(rng.normal(size=(10, 90))))) for _ in range(12)]
    assert np.mean([m.auc.value for m in models]) == pytest.approx(0.5, abs=0.05)
    assert np.mean([m.apparent_auc.value for m in models]) > 0.65
    assert np.mean([m.harrell(20).auc.value - m.auc.value for m in models]) > 0.03
    assert np.mean([m.at("youden").youden.value for m in models]) == pytest.approx(0, abs=0.1)
    assert all("small_sample" in [note.code for note in m.notes] for m in models)


def test_row_order_counts_marker_order_and_units_change_nothing(study):
    rows = study.select("ill", "smoker", level=pl.col("protein") // 4)
    whole = rw.combine("ill", ["level", "smoker"], data=rows)
    counted = rows.group_by(rows.columns).len()
    for same in (
        rw.combine("ill", ["level", "smoker"], data=rows.sample(fraction=1, shuffle=True, seed=1)),
        rw.combine("ill", ["level", "smoker"], data=counted, counts="len"),
    ):
        assert same.to_dict() == whole.to_dict()
        assert same.harrell(20).to_dict() == whole.harrell(20).to_dict()
        assert repr(same.sections()[1].tables[0]) == repr(whole.sections()[1].tables[0])  # has NaN
    rescaled = rows.with_columns(level=pl.col("level") * -1e-9 + 1e-6)
    assert rw.combine("ill", ["smoker", "level"], data=rescaled).auc == whole.auc


def test_copies_of_a_patients_row_neither_leak_nor_narrow_the_intervals(study):
    rows = study.head(60).with_columns(noise=np.random.default_rng(0).normal(size=60))
    markers = ["protein", "noise", "site"]
    once = rw.combine("ill", markers, data=rows)
    repeated = rw.combine("ill", markers, data=pl.concat([rows] * 5), cluster="id")
    assert repeated.auc.value == pytest.approx(once.auc.value, abs=0.03)
    assert repeated.auc.high - repeated.auc.low > 0.9 * (once.auc.high - once.auc.low)
    assert repeated.coefficients["noise"].se >= 0.99 * once.coefficients["noise"].se
    width = [np.ptp(m.at(0.4).sensitivity.limits[:2]) for m in (once, repeated)]
    assert width[1] == pytest.approx(width[0], rel=0.15)
    assert repeated.sizes_needed == once.sizes_needed


def test_separation_brings_firths_method_and_says_so():
    model = rw.combine(np.arange(12) > 6, {"x": range(1, 13), "z": [3, 1, 4, 1, 5, 9] * 2})
    assert model.firth
    assert "separation" in [note.code for note in model.notes]
    assert 1 < model.odds_ratios["x"].low < model.odds_ratios["x"].high < math.inf
    assert model.auc.low < model.auc.value
    assert "Firth" in model.text()


def test_a_real_gain_is_told_from_a_useless_marker(study, model):
    assert model.added_value["enzyme"].p_value < 0.001
    assert model.added_value["site"].net_benefit_gain.low > 0
    useless = rw.combine("ill", ["protein", "site"], data=study)
    assert useless.added_value["protein"].p_value > 0.05
    assert "not shown to add" in useless.text(width=200)


def test_single_markers_are_those_of_roc_in_the_fitted_direction(model, study):
    assert (
        model.markers["protein"].auc == rw.roc("ill", "protein", data=study, direction="lower").auc
    )
    assert model.markers["enzyme"].auc == rw.roc("ill", "enzyme", data=study).auc


def test_validation_applies_the_development_cutoff(model, other):
    checked, risks = model.validate(other), model.predict(other)
    curve = rw.roc(other["ill"], risks)
    assert checked.auc == curve.auc
    for own, applied in zip(model.points, checked.points, strict=True):
        assert (applied.rule, applied.chosen) == (own.rule, False)
        assert applied.sensitivity == curve.at(own.cutoff).sensitivity
    slope = rw.calibration(other["ill"], risks).slope
    assert checked.calibration.slope.limits[:2] == pytest.approx(slope.limits[:2])


def test_the_written_equation_gives_the_risks(study):
    rows = study.with_columns(year=pl.col("protein") + 2000)
    model = rw.combine("ill", ["year", "enzyme"], data=rows)
    intercept, *terms = (
        model.equation.removeprefix("logit(p) = ").replace(" - ", " + -").split(" + ")
    )
    parts = (term.split(" × ") for term in terms)
    log_odds = float(intercept) + sum(float(b) * rows[name].to_numpy() for b, name in parts)
    assert 1 / (1 + np.exp(-log_odds)) == pytest.approx(model.predict(rows), abs=0.002)


def test_the_nomogram_and_the_calculator_give_the_risk(model):
    section, patient = (
        model.sections()[0],
        {"enzyme": 20, "protein": 35, "smoker": "yes", "site": "west"},
    )
    log_odds = np.log(1 / (1 / model.predict(patient)[0] - 1))
    chart = section.charts["nomogram"]()
    rulers = {r.label: {text: at for at, text in r.ticks} for r in chart.predictors}
    assert max(max(each.values()) for each in rulers.values()) == pytest.approx(100)
    total = sum(rulers[name][str(value)] for name, value in patient.items())
    risks = {text: at for at, text in chart.risk.ticks}
    assert (total - risks["50%"]) / (risks["90%"] - risks["50%"]) * np.log(9) == pytest.approx(
        log_odds
    )

    enzyme, protein, smoker, site = section.calculator.terms
    numeric = enzyme.coefficient * math.log(20, enzyme.log_base) + protein.coefficient * 35
    levels = dict(smoker.levels)["yes"] + dict(site.levels)["west"]
    assert section.calculator.intercept + numeric + levels == pytest.approx(log_odds)


def test_a_model_survives_pickling_and_changes_to_the_callers_arrays(study):
    markers = {name: study[name].to_numpy().copy() for name in ("enzyme", "protein")}
    expected = rw.combine(study["ill"], markers).to_dict()
    model = rw.combine(study["ill"], markers)
    markers["enzyme"][:] = 1
    assert pickle.loads(pickle.dumps(model)).to_dict() == expected


def test_a_confident_mistake_counts_against_the_calibration(study, other):
    model = rw.combine("ill", ["enzyme", "protein"], data=study)
    mistaken = pl.concat([other, other[0].with_columns(ill=False, enzyme=1e5)])
    slopes = [model.validate(rows).calibration.slope.value for rows in (other, mistaken)]
    assert slopes[1] < 0.5 * slopes[0]


def test_the_aucs_interval_reaches_chance_at_the_level_of_its_p_value(study):
    weak = {"truth": "ill", "markers": ["smoker", "site"], "data": study}
    p_value = rw.combine(**weak).p_value
    assert rw.combine(**weak, confidence_level=1 - p_value).auc.low == pytest.approx(0.5)
