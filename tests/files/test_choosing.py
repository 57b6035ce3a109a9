"""Choosing rows and columns: long files, a column for each group, and very wide tables."""

import io

import numpy as np
import openpyxl
import pytest
from numpy.testing import assert_array_equal

from rocwise.columns import labels, scores
from rocwise.files import read
from rocwise.text import InputError

LONG = [["test", "visit", "value"], ["A", 1, 1.5], ["B", 1, 20], ["a", 2, 3.5], ["C", 2, 999]]


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ("test=A", (2, 4)),
        ({"test": ["A", "B"]}, (2, 3, 4)),
        (["test=A", "test=B", "Visit=1.0"], (2, 3)),
        ({"visit": 2, "test": "a"}, (4,)),
    ],
)
def test_where_keeps_rows_and_counts_the_others(save, where, rows):
    table = read(save("a.csv", LONG), "value", where=where)
    assert table.preview().rows == rows
    assert table.notes[0].params["n"] == 4 - len(rows)
    assert len(scores(table.column("value")).values) == len(rows)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"where": "test"}, "not_a_condition"),
        ({"where": "test=D"}, "absent_label"),
        ({"where": "tset=A"}, "unknown_name"),
        ({"where": ["test=B", "visit=2"]}, "no_rows_left"),
        ({"skip_rows": "2,x"}, "not_a_row"),
        ({"skip_rows": [9]}, "no_such_rows"),
        ({"percent": "yes"}, "not_a_choice"),
    ],
)
def test_a_mistaken_choice_is_refused(save, options, code):
    with pytest.raises(InputError) as refusal:
        read(save("a.csv", LONG), **options)
    assert refusal.value.code == code


def test_a_preview_has_the_files_row_numbers(save):
    table = read(save("a.xlsx", [["Title"], *LONG]), skip_rows="4")
    assert table.preview(limit=2).rows == (3, 5)
    assert table.preview([6]).cells == (("C", "2", "999"),)


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_column_for_each_group(save, name):
    path = save(name, [["Benign", "Cancer"], [1.5, "<1"], [None, 7], [2.5, None], [3, None]])
    table = read(path).stacked("cancer", ["benign"])
    groups = labels(table.column("group"))
    assert [groups.names[code] for code in groups.codes] == ["Cancer"] * 2 + ["Benign"] * 4
    values = scores(table.column("value")).values
    assert values == pytest.approx([1, 7, 1.5, np.nan, 2.5, 3], nan_ok=True)
    assert table.preview().rows == (2, 3, 2, 3, 4, 5)
    with pytest.raises(InputError, match="named twice"):
        read(path).stacked("Cancer", "Cancer")


@pytest.mark.parametrize(
    "text",
    [
        '"disease" "marker"\n"1" 1 2.5\n"2" 0 1.5\n"3" 0 NA\n',
        '"disease" "marker"\n"7" 1 2,5\n"9" 0 1,5\n"12" 0 NA\n',
        "disease marker\n1 1 2.5\n2 0 1.5\n3 0 NA\n",
        '"disease"\t"marker"\t"note"\n"1"\t1\t2.5\t""\n"2"\t0\t1.5\t""\n"3"\t0\tNA\t""\n',
        '"disease","marker","note"\n"1",1,2.5,\n"2",0,1.5,\n"3",0,,\n',
        "  disease   marker \n        1      2.5 \n        0      1.5 \n        0       NA \n",
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_what_r_writes(pairs, text, named):
    assert pairs(io.BytesIO(text.encode()), named=named) == [(1, 2.5), (0, 1.5), (0, None)]


def test_row_names_that_cannot_be_told_from_a_last_delimiter_are_refused():
    with pytest.raises(InputError, match=r"row\.names"):
        read(io.BytesIO(b"sex\tdisease\tnote\n1\t1\t0\t\n2\t0\t1\t\n"))


def test_a_stray_cell_matters_only_on_the_sheet_that_is_read(save):
    path = save("a.xlsx", LONG, [["notes"]])
    book = openpyxl.load_workbook(path)
    book.worksheets[1]["ZZ900000"] = "x"
    book.save(path)
    assert len(read(path)) == len(read(path, "value")) == len(read(path, sheet=1)) == 4
    for options in ({"sheet": 2}, {"columns": "notes"}):
        with pytest.raises(InputError, match="stray cell"):
            read(path, **options)


def test_an_encoding_other_than_utf_8_is_offered(save):
    rows = [["诊断", "降钙素原"], ["阳性", 1], ["阴性", 2]]
    assert read(save("a.csv", rows, encoding="gbk")).encoding == "gb18030"
    assert read(save("a.csv", rows, encoding="utf-8-sig")).encoding is None


@pytest.mark.usefixtures("either_reader")
def test_plain_numbers_are_those_of_each_column(save):
    columns = {
        "floats": [1.5, None, 2.25, 4],
        "limit": ["<1", 2, 3, 4],
        "counts": [3, "NA", 7, 5],
        "thousands": ["1.234", 987, 5, 6],
        "code": [1.5, 2.5, 3.5, 999],
        "declared": [1.5, 2.5, 3.5, 888],
        "words": ["a", "b", "c", "d"],
    }
    table = read(save("a.csv", [list(columns), *zip(*columns.values(), strict=True)]), missing=888)
    names, matrix = table.plain_numbers()
    assert names == ["floats", "counts", "declared"]
    assert_array_equal(matrix, [scores(table.column(name)).values for name in names])


@pytest.mark.usefixtures("either_reader")
def test_a_wide_table_loses_no_row_or_column(save):
    values = np.random.default_rng(0).normal(size=(5, 300)).round(2).astype(object)
    values[2, :200] = None
    table = read(save("a.csv", [[f"g{i}" for i in range(300)], *values, [None] * 300]))
    assert_array_equal(table.plain_numbers()[1].T, values.astype(float))
