from dataclasses import replace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from rocwise.columns import counts, scores, take
from rocwise.text import InputError

GRADES = ["none", "mild", "moderate", "severe"]


def read(values, order=None, **options):
    return scores(replace(take(values, None, "marker"), **options), order)


def auc(values, n_cases):
    difference = values[:n_cases, None] - values[n_cases:]
    return (np.sign(difference).mean() + 1) / 2


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "2", "1.234,5"], [1.5, 2, 1234.5]),
        (["1,274.20", "887", "1,000"], [1274.2, 887, 1000]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1.234.567", "1.234"], [1234567, 1234]),
        (["1.234", "12.345"], [1.234, 12.345]),
        (["1 234,5", "2\u202f000", "3'000"], [1234.5, 2000, 3000]),
        (["６３．７", "−1", "－２", " 4\u00a0", "\u200b5"], [63.7, -1, -2, 4, 5]),
        (["1,5E-3", "2e2"], [0.0015, 200]),
        (["12%", "0.5 ％", "0"], [12, 0.5, 0]),
        (["inf", "-∞"], [np.inf, -np.inf]),
        (["", " NA", "n/a", "#N/A", ".", "NaN", None], [np.nan] * 7),
        ([1.234, "2,5"], [1.234, 2.5]),
    ],
)
def test_numbers_as_they_are_written(cells, expected):
    assert_array_equal(read(cells).values, expected)


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        *(
            (["1", cell], "not_a_number")
            for cell in [
                "4O.7",
                "10²",
                "①",
                "-",
                "ND",
                "5 mg",
                "1-2",
                "<",
                "%",
                ",",
                "1,2,3",
                "1 2",
            ]
        ),
        (["1", "<LOD"], "not_a_number"),
        (["987", "1,234"], "ambiguous_decimal"),
        (["987", "1.234"], "ambiguous_decimal"),
        (["0.512", "1,234"], "ambiguous_decimal"),
        (["1.5", "2,5"], "mixed_decimals"),
        (["0.12", "15%"], "mixed_percentages"),
        (["0.3", "<0.5"], "unknown_order"),
        (["70", ">64"], "unknown_order"),
        ([">3", "<5"], "unknown_order"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_row(cells, code):
    with pytest.raises(InputError) as refusal:
        read(cells)
    assert refusal.value.code == code
    assert f'"marker", {"it is unknown whether " * (code == "unknown_order")}' in str(refusal.value)
    assert f'row 2 ("{cells[1]}")' in str(refusal.value)


def test_a_stated_decimal_mark_settles_the_doubt():
    assert read(["987", "1,234"], decimal=",").values.tolist() == [987, 1.234]
    assert read(["987", "1,234"], decimal=".").values.tolist() == [987, 1234]
    assert read(["987", "1.234"], decimal=",").values.tolist() == [987, 1234]
    with pytest.raises(InputError, match=r'"1\.5"'):
        read(["1.5"], decimal=",")


@pytest.mark.parametrize("limit", ["<0.1", "< 0.1", "＜０．１", "0.1未満", "≤0.1", "小于0.1"])
def test_values_below_a_limit_tie_at_the_bottom(limit):
    found = read([limit, "0.5", "0.9", limit, "<0.1", "<0.05", "0.6"])
    assert auc(found.values, 3) == pytest.approx(17 / 24)
    assert (found.below, found.above) == (0.1, None)
    assert [(note.code, note.params["n"]) for note in found.notes] == [("below_limit", 4)]


def test_a_limit_is_just_beyond_the_same_measured_value():
    assert read(["<45", "45", "64", ">64"]).values.tolist() == [
        np.nextafter(45, 0),
        45,
        64,
        np.nextafter(64, 99),
    ]


def test_ordered_grades():
    cells = ["moderate", "severe", "severe", "none", "mild", "moderate"]
    indices = [GRADES.index(cell) for cell in cells]
    for found in (
        read([f" {cell.title()}" for cell in cells], GRADES),
        read(pd.Categorical(cells, GRADES, ordered=True)),
        read(pl.Series(cells, dtype=pl.Enum(GRADES))),
        read(pa.DictionaryArray.from_arrays(indices, GRADES, ordered=True)),
    ):
        assert auc(found.values, 3) == pytest.approx(17 / 18)
        assert found.grades == tuple(GRADES)
    assert read(pd.cut([5, 1], [0, 2, 9])).values.tolist() == [1, 0]
    with pytest.raises(InputError, match=r'row 2 \("mlid"\) is not one of the grades'):
        read(["none", "mlid"], GRADES)
    with pytest.raises(InputError, match="twice"):
        read(["a"], ["a", "A"])


def test_one_order_serves_graded_and_measured_markers():
    order = ["0", "1+", "2+"]
    assert read(["2+", "0"], order).values.tolist() == [2, 0]
    assert read(["0", "7.5", "NA"], order).grades == ()
    assert read(np.array([0, 7.5]), order).values.tolist() == [0, 7.5]
    assert read([1, 3], [3, 2, 1]).values.tolist() == [2, 0]
    with pytest.raises(InputError, match="not one of the grades"):
        read([1, 4], [3, 2, 1])


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_floats_are_not_copied(dtype):
    values = np.arange(5, dtype=dtype)
    assert np.shares_memory(read(values).values, values)


@pytest.mark.parametrize("make", [list, np.array, lambda v: [*v, 0.5], lambda v: list(map(str, v))])
def test_integers_that_floats_would_merge_are_refused(make):
    assert read(make([2**60, 2**61])).values[1] == 2**61
    with pytest.raises(InputError, match="too large"):
        read(make([2**60, 2**60 + 1]))


@pytest.mark.parametrize("cell", [-1, 0.5, np.inf, "<5", "many"])
def test_counts_are_whole_and_not_negative(cell):
    with pytest.raises(InputError, match=r"row 2 .* is not a count"):
        counts(take([3, cell], None, "counts"))


def test_a_labelled_code_among_measurements_is_noted():
    (note,) = read([1.5, 999], value_labels={"999": "not done"}).notes
    assert "999 = not done" in str(note)
    assert read([1, 2], value_labels={"1": "mild", "2": "severe"}).notes == ()


@pytest.mark.parametrize("cell", ["<0.01↓", "0.01未満↓"])
def test_a_flagged_limit_is_still_a_limit(cell):
    assert read(["3", cell]).below == 0.01


@pytest.mark.parametrize("cell", ["↑", "H", "7.2 x", "5 mL", "1:40", "++"])
def test_other_marks_and_units_are_refused(cell):
    with pytest.raises(InputError, match="row 2"):
        read(["3", cell])


@pytest.mark.parametrize(
    "cell", ["7.2 H", "7.2L", "7.2 (H)", "H 7.2", "7.2 HH", "7.2*", "7.2 高", "↑7.2", "７．２　Ｈ"]
)
def test_a_laboratorys_flag_does_not_change_a_value(cell):
    assert read(["3", cell]).values.tolist() == [3, 7.2]


@pytest.mark.parametrize(
    "unit", [" ng/mL", "mg/L", " U/L", " µmol/l", " ×10^9/L", " 個/μL", "℃", " mm3", "级"]
)
def test_a_unit_in_every_cell_is_set_aside(unit):
    found = read([f"1,5{unit}", f"20{unit} H", "NA", f"<1{unit}"])
    assert found.values == pytest.approx([1.5, 20, np.nan, 1], nan_ok=True)


@pytest.mark.parametrize("cells", [["5 mg", "500 µg"], ["5 L", "500 mL"], ["1:40", "5 mg"]])
def test_different_units_are_refused(cells):
    with pytest.raises(InputError, match="row 2"):
        read(cells)


def test_titres_are_their_dilutions():
    found = read(["1:160", "1：40", "<1:20", "≥1:1280", "1 : 80"])
    assert found.values == pytest.approx([160, 40, 20, 1280, 80])
    assert found.notes[0].code == "titres"
    assert read(["1/160", "neg", "1/40", "阴性"]).values.tolist() == [160, 0, 40, 0]
    with pytest.raises(InputError, match="not a number"):
        read(["1/3", "1/4"])


@pytest.mark.parametrize(
    "scale",
    [
        ["-", "±", "+", "++", "+++"],
        ["0", "1+", "2+", "3+"],
        ["(－)", "(+/-)", "(＋)", "(2+)"],
        ["阴性", "+-", "阳性(+)", "4+"],
    ],
)
def test_grades_of_plus_need_no_order(scale):
    found = read([*scale[::-1], "NA"])
    assert found.grades == tuple(scale)
    assert_array_equal(found.values, [*range(len(scale))[::-1], np.nan])


@pytest.mark.parametrize(("scale", "values"), [("points", [12, 0.3]), ("fraction", [0.12, 0.3])])
def test_a_stated_scale_settles_mixed_percentages(scale, values):
    assert read(["12%", "0.3"], percent=scale).values.tolist() == values


def test_excels_missing_value_in_other_languages():
    assert np.isnan(read(["#NV", "#N/D", "#N/B", "1"]).values).sum() == 3
