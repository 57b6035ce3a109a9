"""`rocwise combine`, from a file to every kind of output."""

import json

import docx
import polars as pl
import pytest

import rocwise as rw
from rocwise.cli import run

MARKERS = ["--truth", "ill", "--score", "enzyme", "--score", "protein"]


@pytest.fixture
def command(study, other, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    study.write_csv("first.csv")
    other.write_csv("second.csv")
    both = [study.with_columns(cohort=pl.lit("old")), other.with_columns(cohort=pl.lit("new"))]
    pl.concat(both).write_csv("both.csv")

    def call(file, *words, code=0):
        assert run(["combine", file, *MARKERS, *words, "--json"]) == code
        printed = capsys.readouterr()
        return printed.err if code else json.loads(printed.out)

    return call


def test_a_validation_cohort_changes_nothing_in_the_model(command, study, other):
    alone = command("first.csv")
    by_file = command("first.csv", "--validation", "second.csv")
    by_rows = command("both.csv", "--validation-rows", "cohort=new")
    checked = rw.combine("ill", ["enzyme", "protein"], data=study).validate(other)
    for found in (by_file, by_rows):
        for key in ("intercept", "coefficients", "odds_ratios", "auc", "apparent_auc"):
            assert found[key] == alone[key]
        validation = found["validation"]
        assert (validation["n_cases"], validation["auc"]["value"]) == (
            checked.n_cases,
            checked.auc.value,
        )
        assert [p["cutoff"] for p in validation["points"]] == [p["cutoff"] for p in alone["points"]]
        assert validation["calibration"]["slope"]["value"] == checked.calibration.slope.value
        assert len(validation["net_benefit"]) == 99


def test_a_patient_in_both_files_is_refused(command, study, other):
    pl.concat([other, study[3]]).write_csv("second.csv")
    assert "both cohorts" in command("first.csv", "--validation", "second.csv", code=2)


def test_each_option_has_its_effect(command):
    found = command(
        "first.csv",
        *("--score", "site", "--score", "smoker", "--log", "enzyme", "--reference", "site=west"),
        *("--name", "protein=Protein (g/L)", "--cutoff", "0.3", "--min-specificity", "90%"),
        *("--prevalence", "5%", "--harrell", "--confidence-level", "90%", "--seed", "7"),
    )
    terms = ["ln(enzyme)", "Protein (g/L)", "site=east", "site=north", "smoker=yes"]
    assert list(found["coefficients"]) == terms
    assert [point["rule"] for point in found["points"]] == ["preset", "min_specificity"]
    assert found["points"][0]["at_prevalence"][0]["prevalence"] == 0.05
    assert found["harrell"]["auc"]["value"] < found["apparent_auc"]["value"]
    assert (found["auc"]["confidence_level"], found["seed"]) == (0.9, 7)
    assert "20" in command("first.csv", "--categorical", "enzyme", code=2)


def test_one_command_writes_a_papers_tables_and_figures(command):
    command(
        "both.csv", "--validation-rows", "cohort=new", "--lang", "zh", "--dpi", "72", "-o", "a.docx"
    )
    document = docx.Document("a.docx")
    text = " ".join(paragraph.text for paragraph in document.paragraphs)
    assert all(word in text for word in ("列线图", "校准曲线", "决策曲线", "比值比", "验证队列"))
    assert len(document.inline_shapes) == 7


def test_a_stated_prevalence_is_shown_in_both_cohorts(study, other):
    model = rw.combine("ill", ["enzyme", "protein"], data=study)
    checked = model.with_cutoffs(prevalence="5%", population=2000).validate(other)
    main = checked.sections()[0]
    (table,) = [each for each in main.tables if "prevalence of 5%" in str(each.title)]
    for row, point in zip(table.rows, (model.points[0], checked.points[0]), strict=True):
        true, false = 0.05 * point.sensitivity.value, 0.95 * (1 - point.specificity.value)
        assert row[3].value == pytest.approx(true / (true + false))
    assert "Of 2,000 people" in str(checked)
