import datetime
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from rocwise.columns import aligned, classes, counts, labels, scores, take
from rocwise.text import InputError

WITH_A_GAP = {
    "list": [1, None, 0],
    "tuple": (1.0, float("nan"), 0.0),
    "nested": [[1], [None], [0]],
    "text": ["1", "NA", " ０"],
    "mixed": ["1", np.nan, 0],
    "decimals": [Decimal(1), None, Decimal(0)],
    "objects": np.array([1, pd.NA, 0], dtype=object),
    "bytes": np.array([b"1", b"", b"0"]),
    "tall": np.array([[1], [np.nan], [0]]),
    "masked": np.ma.masked_equal([1, 9, 0], 9),
    "masked text": np.ma.masked_equal(["1", "x", "0"], "x"),
    "pandas": pd.Series([1, None, 0]),
    "pandas Int64": pd.Series([1, None, 0], dtype="Int64"),
    "pandas boolean": pd.Series([True, None, False], dtype="boolean"),
    "pandas text": pd.Series(["1", None, "0"]),
    "pandas category": pd.Series([1, None, 0], dtype="category"),
    "pandas arrow": pd.Series([1, None, 0], dtype="int64[pyarrow]"),
    "pandas array": pd.array([1, None, 0]),
    "pandas sparse": pd.Series([1, np.nan, 0], dtype="Sparse[float]"),
    "pandas frame": pd.DataFrame({"x": [1, None, 0]}),
    "polars": pl.Series([1, None, 0]),
    "polars boolean": pl.Series([True, None, False]),
    "polars category": pl.Series(["1", None, "0"], dtype=pl.Categorical),
    "polars decimal": pl.Series([1, None, 0]).cast(pl.Decimal(10, 3)),
    "arrow": pa.array([1, None, 0]),
    "arrow chunks": pa.chunked_array([[1], [None, 0]]),
    "arrow dictionary": pa.array(["1", None, "0"]).dictionary_encode(),
}


@pytest.mark.parametrize("kind", WITH_A_GAP)
def test_every_container_gives_the_same_arrays(kind):
    column = take(WITH_A_GAP[kind], None, "x")
    assert_array_equal(scores(column).values, [1, np.nan, 0])
    assert classes(column).side.tolist() == [1, -1, 0]
    assert labels(column).codes.tolist() == [1, -1, 0]
    assert counts(column).tolist() == [1, -1, 0]


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_names_match_loosely_but_an_exact_match_wins(table):
    data = table({" ＣＲＰ level": [1], "a": [2], "A": [3]})
    assert take("crp Level", data, "score").name == "ＣＲＰ level"
    assert scores(take("A", data, "score")).values == [3]
    with pytest.raises(InputError, match="More than one column"):
        take("ａ", data, "score")
    with pytest.raises(InputError, match='nearest names are: " ＣＲＰ level"'):
        take("crp levle", data, "score")


@pytest.mark.parametrize(
    ("reference", "data", "code"),
    [
        ("x", None, "name_without_data"),
        ("x", "study.csv", "not_a_table"),
        ("x", pl.LazyFrame({"x": [1]}), "not_a_table"),
        ("x", pd.DataFrame([[1, 2]], columns=["x", "x"]), "duplicate_name"),
        (np.zeros((3, 2)), None, "not_flat"),
        ([[0.1, 0.9], [0.2, 0.8]], None, "not_flat"),
        (0.5, None, "not_a_column"),
        (np.float64(0.5), None, "not_a_column"),
        ({1, 2}, None, "not_a_column"),
        ([1j], None, "unusable_type"),
        (np.array([1j]), None, "unusable_type"),
        ([datetime.date(2020, 1, 1)], None, "unusable_type"),
        ([np.timedelta64(1, "D")], None, "unusable_type"),
        (pd.Series(pd.to_datetime(["2020-01-01"], utc=True)), None, "unusable_type"),
        (pl.Series([datetime.date(2020, 1, 1)]), None, "unusable_type"),
    ],
)
def test_what_is_not_a_column_is_refused(reference, data, code):
    with pytest.raises(InputError) as refusal:
        take(reference, data, "score")
    assert refusal.value.code == code


def test_rows_must_pair_by_position():
    def check(*values):
        aligned(*(take(value, None, "x") for value in values))

    series = pd.Series([3, 1, 2])
    check(series, series.set_axis([7, 8, 9]), [1, 2, 3])
    with pytest.raises(InputError, match="3 rows"):
        check(series, [1, 2])
    with pytest.raises(InputError, match="different order"):
        check([1, 2, 3], series, series.sort_values())


def test_numbers_need_no_data_frame_library():
    script = """
import sys, numpy as np
from rocwise.columns import *
for values in ([1, 0, None], np.array([True, False]), range(2)):
    column = take("x", {"x": values}, "x")
    scores(column), classes(column), labels(column), counts(column)
assert not {"polars", "pandas", "narwhals"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
