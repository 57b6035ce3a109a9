"""Everything is chosen in the development cohort, and only applied in the validation cohort."""

import pickle

import polars as pl
import pytest

import rocwise as rw
from rocwise.workflows import run
from rocwise.workflows.requests.roc import RocRequest


@pytest.fixture
def cohorts(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = study.partition_by("cohort")
    study.write_csv("all.csv")
    first.write_csv("first.csv")
    second.write_csv("second.csv")
    return first, second


def marker(file, **options):
    request = RocRequest(file=file, truth="ill", scores=["a"], **options)
    return run(request).to_dict()["markers"][0]


def test_the_cutoffs_are_the_development_cohorts_and_count_as_preset(cohorts):
    first, second = (rw.roc("ill", "a", data=each) for each in cohorts)
    found = first.validate(cohorts[1])
    assert found.auc == second.auc
    for chosen, applied in zip(first.table(), found.points, strict=True):
        preset = second.at(chosen.cutoff)
        assert (applied.cutoff, applied.rule, applied.chosen) == (chosen.cutoff, chosen.rule, False)
        assert (applied.sensitivity, applied.lr_positive) == (
            preset.sensitivity,
            preset.lr_positive,
        )
        assert second.at(float(applied.criterion[1:])).counts == applied.counts
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


def test_a_file_and_rows_give_the_same(cohorts):
    by_file = marker("first.csv", validation="second.csv")
    by_rows = marker("all.csv", validation_rows=["cohort=validation"])
    assert by_file["auc"] == by_rows["auc"] == marker("first.csv")["auc"]
    assert (
        by_file["validation"]["auc"] == by_rows["validation"]["auc"] == marker("second.csv")["auc"]
    )
    assert [p["tp"] for p in by_file["validation"]["points"]] == [
        p["tp"] for p in by_rows["validation"]["points"]
    ]


def test_one_table_and_one_figure_show_both(cohorts):
    summary = rw.roc("ill", "a", data=cohorts[0]).validate(cohorts[1], "youden").sections()[0]
    assert [row[0] for row in summary.tables[0].rows] == ["a", "a (validation)"]
    assert len(summary.charts["roc"]().lines) == 2


@pytest.mark.parametrize("options", [{}, {"cluster": "patient_id"}])
def test_a_patient_in_both_cohorts_is_refused(cohorts, options):
    first, second = cohorts
    again = first.tail(1).with_columns(a=pl.lit(0.123), cohort=pl.lit("validation"))
    second.vstack(again).write_csv("second.csv")
    first.vstack(second).vstack(again).write_csv("all.csv")
    with pytest.raises(rw.InputError, match="1 patient is in both"):
        marker("first.csv", validation="second.csv", **options)
    with pytest.raises(rw.InputError, match="1 patient is in both"):
        marker("all.csv", validation_rows=["cohort=validation"], **options)


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, -1), slice(0, 30)])
def test_without_ids_the_scores_show_rows_that_were_used_twice(cohorts, rows):
    with pytest.raises(rw.InputError, match="same subjects"):
        rw.roc("ill", "a", data=cohorts[0]).validate(cohorts[0][rows])


def test_two_files_may_each_count_their_rows_from_one(cohorts):
    for name, cohort in zip(("first.csv", "second.csv"), cohorts, strict=True):
        cohort.drop("patient_id").with_row_index("id", 1).write_csv(name)
    assert marker("first.csv", validation="second.csv")["validation"]["n_read"] == 40


def test_grades_keep_their_places_where_a_cohort_lacks_one():
    order = ["none", "mild", "moderate", "severe"]
    curve = rw.roc([1, 1, 1, 0, 0, 0], [order[i] for i in (2, 3, 2, 0, 1, 0)], order=order)
    (point,) = curve.validate(([1, 1, 0, 0], ["severe", "mild", "mild", "mild"]), "youden").points
    assert (point.criterion, point.counts) == ("≥ moderate", (1, 1, 0, 2))
