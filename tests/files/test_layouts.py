"""Merged cells, hidden rows and formulas, which a workbook keeps apart from its values."""

import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from odf import opendocument, table

from rocwise.files import read
from rocwise.text import InputError

ROWS = [["id", "disease", "marker"], [1, 1, 7], [2, 0, 2], [3, 1, 9]]
PAIRS = [(1, 7), (0, 2), (1, 9)]


@pytest.mark.parametrize("name", ["a.xlsx", "a.ods"])
def test_pandas_merges_the_labels_of_an_index(tmp_path, pairs, name):
    frame = pd.DataFrame({"disease": [1, 1, 0, 0], "id": [1, 2, 3, 4], "marker": [7, 8, 2, 3]})
    with pd.ExcelWriter(tmp_path / name) as book:
        pd.DataFrame({"about": ["a study"]}).to_excel(book, sheet_name="About")
        frame.set_index(["disease", "id"]).to_excel(book, sheet_name="Data")
    assert pairs(tmp_path / name) == [(1, 7), (1, 8), (0, 2), (0, 3)]


def test_repeated_rows_and_columns_in_ods_are_counted(save, pairs):
    rows = [[], [None, "disease", "marker"], [None, 1, 7], [None, None, 8], [None, 0, 2]]
    path = save("a.ods", rows)
    book = opendocument.load(path)
    lines = book.getElementsByType(table.TableRow)
    lines[0].setAttribute("numberrowsrepeated", 3)
    for line in lines:
        line.firstChild.setAttribute("numbercolumnsrepeated", 2)
    lines[2].childNodes[1].setAttribute("numberrowsspanned", 2)
    lines[4].setAttribute("visibility", "filter")
    book.save(str(path))
    assert pairs(path) == [(1, 7), (1, 8), (0, 2)]
    assert [(note.code, note.params["rows"]) for note in read(path).notes] == [
        ("hidden_rows", ["7"])
    ]


def test_one_percentage_among_numbers_in_ods_is_asked_about(save, pairs):
    path = save("a.ods", [*ROWS, [4, 0, 0.05]])
    book = opendocument.load(path)
    book.getElementsByType(table.TableCell)[-1].setAttribute("valuetype", "percentage")
    book.save(str(path))
    with pytest.raises(InputError, match=r'row 5 \("5%"\)'):
        pairs(path)
    assert pairs(path, percent="points") == [*PAIRS, (0, 5)]


def test_hidden_subjects_are_read_and_noted(save, pairs):
    path = save("a.xlsx", [["About"]], ROWS)
    book = openpyxl.load_workbook(path)
    for row in (3, 40):
        book.worksheets[1].row_dimensions[row].hidden = True
    book.save(path)
    assert pairs(path) == PAIRS
    assert "1 hidden or filtered row was read with the others (row 3)" in str(read(path).notes[-1])


@pytest.mark.parametrize(
    ("last", "column"),
    [([4, 0, "=C2*2"], "marker"), ([4, "=B2", 5], "disease"), ([None, "=B2", "=C2"], "marker")],
)
def test_a_formula_without_a_value_is_refused(save, pairs, last, column):
    path = save("a.xlsx", [[], *([None, *row] for row in [*ROWS, [5, 0, 1], last])])
    with pytest.raises(InputError, match=f'"{column}", row 7 is a formula with no saved value'):
        pairs(path)


def test_a_formula_that_is_not_used_needs_no_value(save, pairs):
    rows = [[*ROWS[0], "twice"], *([*row, "=C2*2"] for row in ROWS[1:])]
    path = save("a.xlsx", [*rows, ["Mean", None, "=AVERAGE(C2:C4)"]])
    assert pairs(path) == pairs(path, named=False) == PAIRS
    assert read(path).survey().columns[-1].problem.code == "uncalculated"


def test_a_formula_filled_down_past_the_data_adds_no_rows(save, pairs):
    filled_down = [[None, None, None, "=C9*2"]] * 5
    assert pairs(save("a.xlsx", [[*ROWS[0], "twice"], *ROWS[1:], *filled_down])) == PAIRS


def with_formulas(*values):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["disease", "marker"])
        for row, value in enumerate(values, 1):
            sheet.write(row, 0, row % 2)
            sheet.write_formula(row, 1, "=A2", None, value)
    return io.BytesIO(file.getvalue())


def edited(file, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(file) as before, zipfile.ZipFile(result, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return io.BytesIO(result.getvalue())


def test_a_stored_zero_counts_only_if_it_was_calculated(pairs):
    with pytest.raises(InputError, match="row 2 is a formula"):
        pairs(with_formulas(0, 0))
    assert pairs(with_formulas(0, 5)) == [(1, 0), (0, 5)]
    assert pairs(edited(with_formulas(0, 0), b' fullCalcOnLoad="1"', b"")) == [(1, 0), (0, 0)]


def test_a_formula_whose_result_is_empty_text_is_missing(pairs):
    assert pairs(edited(with_formulas(5, "blank"), b"blank", b"")) == [(1, 5), (0, None)]
