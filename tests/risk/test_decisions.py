"""Net benefit, against dcurves' stored values and its definition."""

import json
from pathlib import Path

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

import rocwise as rw

PEERS = json.loads((Path(__file__).parents[1] / "reference/python_peers.json").read_text())


@pytest.mark.parametrize("design", ["cohort", "case_control"])
def test_every_threshold_agrees_with_dcurves(design):
    stored = PEERS["decisions"]
    prevalence = stored["prevalence"] if design == "case_control" else None
    found = rw.decision_curve("truth", "risk", data=stored["study"], prevalence=prevalence)
    assert found.models["risk"].value == pytest.approx(stored[design]["risk"])
    assert found.treat_all == pytest.approx(stored[design]["all"])


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_a_risk_equal_to_the_threshold_is_treated(kind):
    found = rw.decision_curve([1, 0], {"m": np.array([0.7, 0.1], kind)})
    assert (found.at(0.7)["m"].value, found.at("71%")["m"].value) == (0.5, 0)


def test_the_limits_square_and_add_those_of_the_two_shares():
    found = rw.decision_curve([1, 1, 0, 0], {"m": [0.9, 0.1, 0.9, 0.1]}, counts=[20, 10, 15, 55])
    (tp_low, fp_low), (tp_high, fp_high) = proportion_confint([20, 15], 100, method="agresti_coull")
    opposed = np.sqrt(20 * 15 / (80 * 85))

    def margin(of_found, of_alarms):
        return np.sqrt(of_found**2 + (of_alarms / 4) ** 2 + 2 * opposed * of_found * of_alarms / 4)

    estimate = found.at(0.2)["m"]
    assert estimate.value == pytest.approx(0.2 - 0.15 / 4)
    assert estimate.value - estimate.low == pytest.approx(margin(0.2 - tp_low, fp_high - 0.15))
    assert estimate.high - estimate.value == pytest.approx(margin(tp_high - 0.2, 0.15 - fp_low))


def test_a_difference_is_paired(cohort):
    truth, new, old = (np.tile(each, 100) for each in cohort)
    found = rw.decision_curve(truth, {"new": new, "old": old})
    difference = found.pairs[0].difference
    assert difference.value == pytest.approx(found.models["new"].value - found.models["old"].value)
    gains = np.where(truth, 1, -0.3 / 0.7) * (1.0 * (new >= 0.3) - (old >= 0.3))
    width = 2 * 1.96 * gains.std() / np.sqrt(len(gains))
    assert (difference.high - difference.low)[29] == pytest.approx(width, rel=0.01)


def test_equal_models_differ_by_zero_within_an_interval(cohort):
    truth, risk, _ = cohort
    value, low, high = rw.decision_curve(truth, {"a": risk, "b": risk}).pairs[0].difference
    assert not value.any()
    assert ((low < 0) & (high > 0)).all()


@pytest.mark.parametrize("prevalence", [None, 0.1])
def test_copies_count_as_subjects_but_not_within_a_patient(cohort, prevalence):
    truth, new, old = cohort
    models, fives = {"new": new, "old": old}, np.full(300, 5)

    def bands(truth, models, **design):
        found = rw.decision_curve(truth, models, prevalence=prevalence, **design)
        return np.array([found.models["new"], found.pairs[0].difference])

    copied = {name: np.repeat(risk, 5) for name, risk in models.items()}
    assert np.array_equal(bands(truth, models, counts=fives), bands(np.repeat(truth, 5), copied))
    clustered = bands(truth, models, counts=fives, cluster=np.arange(300))
    assert clustered == pytest.approx(bands(truth, models))


def test_stated_thresholds_are_added_and_tabulated(cohort):
    found = rw.decision_curve(cohort[0], {"m": cohort[1]}, thresholds=["2.5%", 0.1])
    assert len(found.thresholds) == len(found.to_frame()) == 100
    assert [row[0].value for row in found.sections()[0].tables[0].rows] == [0.025, 0.1]
    with pytest.raises(rw.InputError, match="not computed"):
        found.at(0.035)
    with pytest.raises(rw.InputError, match="thresholds"):
        rw.decision_curve(cohort[0], cohort[1], thresholds=1)


def test_models_are_judged_on_the_rows_that_all_have(cohort):
    truth, new, old = cohort
    with pytest.warns(rw.MissingValuesWarning):
        found = rw.decision_curve(truth, {"new": new, "old": np.r_[np.nan, old[1:]]})
    assert found.at(0.2)["new"] == rw.decision_curve(truth[1:], {"new": new[1:]}).at(0.2)["new"]


def test_a_model_that_treats_everyone_is_never_called_useful(cohort):
    found = rw.decision_curve(cohort[0], {"m": np.ones(300)})
    assert found.useful_range("m") is None
    assert "no higher net benefit" in found.text()


def test_a_lead_that_chance_could_explain_is_called_so(cohort):
    truth, risk, _ = cohort
    assert "chance" not in rw.decision_curve(truth, risk).text()
    assert "chance could explain" in rw.decision_curve(truth[:12], risk[:12]).text(width=300)


def test_a_rare_outcome_has_finer_thresholds_and_a_table_per_thousand(cohort):
    found = rw.decision_curve(cohort[0], {"m": cohort[1] / 100}, prevalence="0.2%")
    table = found.sections()[0].tables[0]
    assert [row[0].value for row in table.rows] == [0.0005, 0.001, 0.002, 0.005, 0.01]
    assert table.rows[2][2].value == 1000 * found.at("0.2%")["m"].value
    assert "per 1,000 subjects" in str(table.title)


def test_a_risk_written_as_a_percentage_reaches_the_threshold_that_it_equals():
    tenths, truth = np.arange(1, 1000), np.arange(999) % 2
    written, plain = (
        rw.decision_curve(truth, {"risk": each}, thresholds=tenths / 1000).models["risk"].value
        for each in ([f"{n / 10}%" for n in tenths], tenths / 1000)
    )
    assert written.tolist() == plain.tolist()
