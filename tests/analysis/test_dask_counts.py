"""The example that counts rows in Dask."""

import runpy
from pathlib import Path

import pytest

import rocwise as rw

EXAMPLE = Path(__file__).parents[2] / "examples" / "dask_counts.py"


def test_counting_in_dask_gives_the_answer_of_the_full_rows(capsys):
    example = runpy.run_path(str(EXAMPLE), run_name="__main__")
    rows = rw.roc("diseased", "score", data=example["screening_records"]().compute())
    assert capsys.readouterr().out == f"{rows.table('youden', min_sensitivity=0.9)}\n"


def test_rows_with_a_missing_score_are_still_reported():
    example = runpy.run_path(str(EXAMPLE))
    records = example["screening_records"](1000)
    records["score"] = records["score"].where(records["score"] > 40)
    with pytest.warns(rw.MissingValuesWarning):
        curve = example["curve_from"](records)
    assert curve.n_dropped == records["score"].isna().sum().compute()
