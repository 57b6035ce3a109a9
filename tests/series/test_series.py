"""Tests in series and in parallel, against counting by hand."""

import numpy as np
import polars as pl
import pytest

import rocwise as rw
from rocwise.workflows import run
from rocwise.workflows.requests.series import SeriesRequest

RNG = np.random.default_rng(0)
SICK = np.arange(120) < 50
STUDY = pl.DataFrame(
    {"sick": SICK, "scan": RNG.random(120) < 0.2 + 0.6 * SICK, "level": RNG.poisson(6 - 3 * SICK)}
)


def cells(positive):
    sides = [(truth, result) for truth in (SICK, ~SICK) for result in (positive, ~positive)]
    return tuple(int((truth & result).sum()) for truth, result in sides)


def test_the_command_counts_each_subjects_own_results(tmp_path):
    STUDY.write_csv(tmp_path / "study.csv")
    request = SeriesRequest(
        file=tmp_path / "study.csv",
        truth="sick",
        tests=("scan", "level"),
        cutoffs="level=4",
        lower="level",
        prevalences="1%",
    )
    answer = run(request)
    scan, low = STUDY["scan"].to_numpy(), STUDY["level"].to_numpy() <= 4
    shape = answer.to_dict()
    found = [*shape["tests"], shape["series"], shape["parallel"]]
    counted = [tuple(point[cell] for cell in ("tp", "fn", "fp", "tn")) for point in found]
    assert counted == [cells(scan), cells(low), cells(scan & low), cells(scan | low)]
    assert shape["series"]["at_prevalence"][0]["prevalence"] == 0.01
    assert "level ≤ 4" in answer.text()
    assert "串联" in answer.text(lang="zh")


def test_an_inconclusive_result_matters_only_where_it_could_change_the_answer():
    first = ["pos", "neg", "pos", "neg", "pos", "neg"]
    second = ["equivocal", "equivocal", "pos", "neg", "equivocal", "pos"]
    both = rw.combine_tests([1, 1, 1, 0, 0, 0], {"a": first, "b": second})
    assert both.series.counts == (1, 1, 0, 2)
    assert both.series.inconclusive == {"cases": 1, "controls": 1}
    assert both.parallel.counts == (2, 0, 2, 1)
    assert both.to_frame()["rule"].to_list() == ["results", "results", "series", "parallel"]


def test_a_test_done_only_after_a_positive_first_one_is_refused():
    skipped = STUDY.with_columns(level=pl.when("scan").then("level"))
    with pytest.raises(rw.InputError, match="missing for every subject"):
        rw.combine_tests("sick", ["scan", "level"], data=skipped, cutoffs={"level": 4})


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"cutoffs": {"other": 4}}, "not_a_choice"),
        ({"cutoffs": 4}, "cutoff_needs_name"),
        ({"cutoffs": {"level": 4}, "direction": {"scan": "lower"}}, "direction_without_cutoff"),
    ],
)
def test_options_that_fit_no_test_are_refused(options, code):
    with pytest.raises(rw.InputError) as caught:
        rw.combine_tests("sick", ["scan", "level"], data=STUDY, **options)
    assert caught.value.code == code
