import csv
import io
import math

import openpyxl
import pytest

from rocwise.present import spreadsheets
from rocwise.present.records import Column, Listing, Number, Section, Table
from rocwise.text import LANGUAGES

FORMULAS = ["=1+1", "+ve", "-ve", "@home", " =1+1", "{=1+1}"]


def lines(sections, lang="en"):
    data = spreadsheets.long_csv(sections, lang)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def book(sections, lang="en", command=None):
    return openpyxl.load_workbook(io.BytesIO(spreadsheets.workbook(sections, lang, command)))


def test_csv_keeps_every_part_of_a_number_at_full_precision(section):
    by_column = {line["column"]: line for line in lines([section()])}
    assert by_column["Sensitivity"] == {
        "section": "marker",
        "table": "Cutoffs",
        "row": "Closest to top-left",
        "column": "Sensitivity",
        "value": "0.6666666666666666",
        "lower": "0.437",
        "upper": "0.837",
        "numerator": "12",
        "denominator": "18",
        "method": "F1",
        "text": "",
    }
    assert (by_column["Cutoff"]["value"], by_column["Cutoff"]["text"]) == ("-52.25", "≥ -52.25")
    assert (by_column["LR+"]["value"], by_column["LR-"]["value"]) == ("Infinity", "")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_csv_is_one_rectangle_with_facts_and_notes_once(section, lang):
    found = lines([section('血清,"a"')] * 2, lang)
    assert all(None not in line and None not in line.values() for line in found)
    fields = [field for line in found for field in line.values()]
    assert '血清,"a"' in fields
    for once in ("Rows read", "We counted.", section().notes[0].text(lang)):
        assert fields.count(once) == 1


@pytest.mark.parametrize("name", FORMULAS[:-1])
def test_csv_defuses_formulas_but_not_negative_numbers(section, name):
    fields = {field for line in lines([section(name)]) for field in line.values()}
    assert f"'{name}" in fields
    risky = {field for field in fields if field.lstrip().startswith(tuple("=+-@"))}
    assert risky == {"-52.25", "-0.125", "-0.25"}


def test_workbook_has_numbers_in_columns_of_their_own(section):
    _, header, row, footnote = book([section()])["1 Cutoffs"].iter_rows()
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    parts = ["", ": lower", ": upper", ": numerator", ": denominator", ": method"]
    assert [cells[f"Sensitivity{part}"].value for part in parts] == pytest.approx(
        [2 / 3, 0.437, 0.837, 12, 18, "F1"]
    )
    assert (cells["Cutoff"].value, cells["Cutoff: text"].value) == (-52.25, "≥ -52.25")
    assert cells["LR+"].value == "Infinity"
    assert cells["LR-"].value is None
    assert footnote[0].value == "Limits are 95%."


@pytest.mark.parametrize(
    ("value", "style", "expected"),
    [
        (2 / 3, "percent", "#,##0.0%"),
        (0.0002, "percent", "#,##0.00%"),
        (0.7314, "index", "#,##0.000"),
        (2079, "count", "#,##0"),
        (3e-8, "p", "0.0E+00"),
        (0.205, "score", "General"),
    ],
)
def test_workbook_shows_the_digits_that_the_report_does(value, style, expected):
    table = Table("t", ["a", "b"], [["row", Number(value, style)]])
    cell = book([Section("s", tables=[table])])["1 t"]["B3"]
    assert (cell.value, cell.number_format) == (pytest.approx(value), expected)


def test_workbook_opens_on_a_summary(section):
    summary = book([section()], command="rocwise demo").worksheets[0]
    values = {value for row in summary.values for value in row}
    assert {"marker is useful.", "Inconclusive", 40, "We counted.", "rocwise demo"} <= values


@pytest.mark.parametrize("name", [*FORMULAS, "mailto:a", "'a/b[c]:*?\\'", "𠮷" * 40])
def test_workbook_keeps_users_text_as_text(section, name):
    sheets = book([section(name), section(name)]).worksheets
    cells = [cell for sheet in sheets for row in sheet.iter_rows() for cell in row]
    assert len(sheets) == 5
    assert all(len(sheet.title.encode("utf-16-le")) <= 62 for sheet in sheets)
    assert name in {cell.value for cell in cells}
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


def test_a_listing_continues_on_further_sheets_with_every_row(monkeypatch):
    monkeypatch.setattr(spreadsheets.book, "LISTED_ROWS", 3)
    monkeypatch.setattr(spreadsheets.streaming, "ROWS_AT_ONCE", 2)
    columns = [
        Column("Cutoff", [-math.inf, 0.1, 1e-7, 3], "score"),
        Column("PPV", [0.5, math.nan, 2 / 3, 1], "percent"),
        Column("NPV", [0, 0.25, 0.5, 1], "percent"),
    ]
    sections = [Section("CRP", listings=[Listing("All", lambda: columns, ["Apparent."])])]
    _, first, second = book(sections).worksheets
    assert list(first.values) == [
        ("CRP: All", None, None),
        ("Apparent.", None, None),
        ("Cutoff", "PPV", "NPV"),
        ("-Infinity", 0.5, 0),
        (0.1, None, 0.25),
        (1e-7, 2 / 3, 0.5),
    ]
    assert list(second.values)[2:] == [("Cutoff", "PPV", "NPV"), (3, 1, 1)]
    assert [cell.number_format for cell in first[6]] == ["General", "0.0%", "0.0%"]


@pytest.mark.parametrize("in_csv", [False, True])
def test_a_listing_keeps_text_as_text_and_joins_the_csv_if_asked(in_csv):
    columns = [Column("Gene", ["=A1", "<b>&\x00"]), Column("q", [1e-30, 0.5], "p")]
    sections = [Section("s", listings=[Listing("All", lambda: columns, in_csv=in_csv)])]
    sheet = book(sections)["L1 All"]
    assert list(sheet.values)[2:] == [("=A1", 1e-30), ("<b>& ", 0.5)]
    assert sheet["A3"].data_type == "s"
    found = [(line["row"], line["value"]) for line in lines(sections) if line["table"] == "All"]
    assert found == ([("'=A1", "1e-30"), ("<b>& ", "0.5")] if in_csv else [])


def test_the_long_table_tells_a_group_s_rows_apart(main_table):
    found = lines([Section("s", tables=[main_table()])])
    names = [line["row"] for line in found if line["column"] == "LR+"]
    assert (names[1], len(set(names))) == ("alpha: Youden's J", 12)


def test_long_columns_hold_the_csv_s_lines_with_their_own_types(section):
    columns = spreadsheets.long_columns([section("=x")], "en")
    assert {len(column) for column in columns.values()} == {len(lines([section("=x")]))}
    assert {type(value) for value in columns["value"]} == {float, type(None)}
    assert float("inf") in columns["value"]
    assert "=x" in columns["text"]
