import datetime
import io
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import polars as pl
import pyreadstat
import pytest

from rocwise.files import limits, read
from rocwise.text import InputError

ROWS = [["id", "marker", "disease"], [1, 1.234, 1], [2, "2,5", 0], [3, 1.23456789012e-9, 0]]
PAIRS = [(1, 1.234), (0, 2.5), (0, 1.23456789012e-9)]
NOTES = [["About"], ["marker", "in ng/mL"], ["disease", "1 is yes"]]


@pytest.mark.parametrize("name", ["a.xlsx", "a.xls", "a.ods"])
def test_the_sheet_with_the_columns_is_read(save, pairs, name):
    offset = [[], [None, "Title"], *([None, *row] for row in ROWS)]
    path = save(name, [["About"]], [], offset)
    assert pairs(path) == pairs(path, named=False) == pairs(io.BytesIO(path.read_bytes())) == PAIRS
    survey = read(path).survey()
    assert (survey.format, survey.sheet, survey.header_row) == (name[2:], "Sheet 3", 3)


def test_a_codebook_is_not_taken_for_the_data(save, pairs):
    assert pairs(save("a.xlsx", NOTES, ROWS), named=False) == PAIRS


@pytest.mark.parametrize("named", [True, False])
def test_two_fitting_sheets_need_a_choice(save, pairs, named):
    path = save("a.xlsx", ROWS, ROWS[:2])
    with pytest.raises(InputError, match=r'"Sheet 1", "Sheet 2".*--sheet'):
        pairs(path, named=named)
    assert pairs(path, sheet="sheet2") == pairs(path, sheet=2) == PAIRS[:1]
    with pytest.raises(InputError, match="no sheet"):
        pairs(path, sheet="Results")


@pytest.mark.parametrize(
    ("cell", "shown"), [("#DIV/0!", "#DIV/0!"), (datetime.date(2024, 1, 2), "2024-01-02")]
)
def test_errors_and_dates_are_not_scores(save, pairs, cell, shown):
    with pytest.raises(InputError, match=rf'row 7 \("{shown}"\)'):
        pairs(save("a.xlsx", [[], *ROWS, [4, "#N/A", 1], [5, cell, 1]]))


def test_parquet(tmp_path, pairs):
    path = tmp_path / "a.data"
    days = [datetime.date(2024, 1, 1)] * 3
    frame = pl.DataFrame({"day": days, "marker": [999, 2, None], "disease": [True, False, True]})
    frame.write_parquet(path)
    assert pairs(path, missing=[999, 2.5]) == [(1, None), (0, 2), (1, None)]
    assert read(path).to_frame().equals(frame)
    assert read(path).survey().columns[0].code == "dates"
    with pytest.raises(InputError, match="Date"):
        pairs(path, score="day")


@pytest.mark.parametrize(
    ("writer", "declared", "options"),
    [
        (pyreadstat.write_sav, 999, {"missing_ranges": {"marker": [999]}}),
        (pyreadstat.write_dta, "a", {"missing_user_values": {"marker": ["a"]}}),
        (pyreadstat.write_dta, None, {"version": 10}),
    ],
)
def test_value_labels_and_declared_missing_values(tmp_path, pairs, writer, declared, options):
    path = tmp_path / "study"
    frame = pd.DataFrame({"marker": [1.5, declared, 3.0], "disease": [1, 2, 2]})
    writer(frame, path, variable_value_labels={"disease": {1: "Cancer", 2: "Normal"}}, **options)
    expected = [(1, 1.5), (0, None), (0, 3)]
    assert pairs(path, positive="cancer") == pairs(path, positive="1") == expected
    assert read(path, missing="normal").to_frame()["disease"].to_list() == ["Cancer", None, None]


def test_sas_transport_and_the_missing_extra(tmp_path, pairs, monkeypatch):
    path = tmp_path / "a.xpt"
    pyreadstat.write_xport(pd.DataFrame({"MARKER": [1.5, None], "DISEASE": [1, 0]}), path)
    assert pairs(path) == [(1, 1.5), (0, None)]
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    with pytest.raises(InputError, match=r"\[spss\]"):
        read(path)


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"$FL2"])
def test_a_damaged_file_is_refused(start):
    with pytest.raises(InputError, match="damaged"):
        read(io.BytesIO(start + bytes(600)))


@pytest.mark.parametrize("limit", limits.LIMITS)
def test_each_limit_is_applied(save, tmp_path, monkeypatch, limit):
    source = save("a.xlsx", ROWS)
    if limit == "stored_cells":
        pl.DataFrame({"a": [1, 2, 3]}).write_parquet(source)
    monkeypatch.setitem(limits.LIMITS, limit, 2)
    with pytest.raises(InputError, match="too large"):
        read(io.BytesIO(source.read_bytes()))


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_small_files_that_unpack_hugely_are_refused_quickly(save, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")

    with zipfile.ZipFile(save("a.ods", ROWS)) as plain:
        members = {name: plain.read(name) for name in plain.namelist()}
    row = b"<table:table-row"
    many = row + b' table:number-rows-repeated="99999999"'
    with zipfile.ZipFile(tmp_path / "repeated.ods", "w") as repeated:
        for name, content in members.items():
            repeated.writestr(name, content.replace(row, many))

    with zipfile.ZipFile(save("large.xlsx", ROWS), "a") as large:
        large.writestr("xl/padding.xml", "")
        large.getinfo("xl/padding.xml").file_size = 2 * 10**9

    script = """
import resource, sys
from rocwise.files import read
from rocwise.text import InputError
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
for name in ("far.xlsx", "repeated.ods", "large.xlsx"):
    try:
        read(name)
    except InputError as error:
        print(error.code)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.split() == [b"too_large"] * 3


def test_a_cell_merged_down_belongs_to_each_of_its_rows(tmp_path, pairs):
    book = openpyxl.Workbook()
    for row in (["disease", "marker"], [], [1, 7], [None, 8], [0, 2], [None, 3], [1, 9]):
        book.active.append([None, *row])
    for cells in ("B1:B2", "C1:C2", "B3:B4", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "eyes.xlsx")
    assert pairs(tmp_path / "eyes.xlsx") == [(1, 7), (1, 8), (0, 2), (0, 3), (1, 9)]


def test_statas_floats_are_the_numbers_that_were_typed(tmp_path, pairs):
    frame = pd.DataFrame({"disease": [1, 0, 1], "marker": [0.7, None, 12.3]}, dtype="float32")
    frame.to_stata(tmp_path / "a.dta")
    assert pairs(tmp_path / "a.dta") == [(1, 0.7), (0, None), (1, 12.3)]
