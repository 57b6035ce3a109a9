import io
import os
import subprocess
import sys

import pytest

from rocwise.columns import take
from rocwise.files import delimited, read
from rocwise.text import InputError

pytestmark = pytest.mark.usefixtures("either_reader")

HEADER = "id,marker,disease\n"
ROWS = "1,6.5,1\n2,4.25,0\n3,5,1\n4,0.5,0\n"
CLEAN = HEADER + ROWS
PAIRS = [(1, 6.5), (0, 4.25), (1, 5), (0, 0.5)]


def file(text, encoding="utf-8"):
    return io.BytesIO(text.encode(encoding))


SAME = {
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2).replace("0\n", "0\r"),
    "no last line end": CLEAN.strip(),
    "end-of-file mark": "A long title " * 20 + "\n" + CLEAN + "\x1a",
    "pipes": CLEAN.replace(",", "|"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "spaces": CLEAN.replace(",", " , "),
    "empty rows": "\n" + CLEAN.replace("\n2", "\n\n  \n,,\n2") + ",,\n\n",
    "gap under the header": HEADER + "\n" + ROWS,
    "delimiter after every row": CLEAN.replace("\n", ",\n"),
    "delimiter after data rows": HEADER + ROWS.replace("\n", ",\n"),
    "unnamed index": CLEAN.removeprefix("id"),
    "title": '"Study, 2026"\n\n' + CLEAN,
    "title of two lines": '"Study\n2026",,\n' + CLEAN,
    "export details": "Exported by,Dr Li\nYear,2026\nmarker,PCT\n\n" + CLEAN,
    "group names": "Patient,Results,\n" + CLEAN,
    "merged header": "Case,,disease\nid,marker,\n" + ROWS,
    "footer": CLEAN + "\nSource: wards A, B, C, and D\nChecked by,Dr Li\n",
    "footer without a gap": CLEAN + "* ng/mL,,\nn = 4\n",
    "summary rows": CLEAN + "Mean,4.06,0.5\nSD,2.6,0.6\nMax,6.5,1\n",
    "total": CLEAN + "合 计：,16.25,1\n",
    "indented total": CLEAN + " Total of all wards,16.25,1\n",
    "subtotal": CLEAN.replace("\n3", "\nSubtotal,10.75,1\n\n3"),
    "inch mark": "id,marker,disease\n" + ROWS.replace("1,6", '5" a,6').replace("3,", '6" b,'),
    "line break in a cell": CLEAN.replace("\n3,", '\n"a,\nb",'),
}


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("form", SAME)
def test_an_untidy_file_reads_as_the_clean_one(pairs, form, named):
    assert pairs(file(SAME[form]), named=named) == PAIRS


def test_skipped_rows_are_noted_and_rows_keep_their_numbers(pairs):
    text = "Study\n\n" + CLEAN + "\n5,oops,1\nTotal,16.25,3\n"
    titles, skipped = map(str, read(file(text)).notes)
    assert "row 3" in titles
    assert 'row 10 ("Total")' in skipped
    with pytest.raises(InputError, match=r'row 9 \("oops"\)'):
        pairs(file(text))


def test_a_summary_word_in_the_last_column(pairs):
    text = "marker,disease,id\n6.5,1,1\n4.25,0,2\n5,1,3\n0.5,0,4\n4.0625,1,Mean\n"
    assert pairs(file(text)) == PAIRS


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (CLEAN + "5,,\n", (-1, None)),
        (CLEAN + "5,N/A,1\n", (1, None)),
        (CLEAN + "\n5,7,1\n", (1, 7)),
        (HEADER + "P1,1,0\nP2,2,1\n\nP10,,\n", (-1, None)),
        (HEADER + "Partial,1,0\nTotal,2,1\nPartial,3,0\nTotal,4,1\n", (1, 4)),
        (HEADER + "PR,1,0\nPR,2,1\nPD,3,0\nSD,4,1\n", (1, 4)),
        (HEADER + "Li,1,0\nMin,2,1\nWu,3,0\nXu,4,1\n", (1, 4)),
    ],
)
def test_a_subject_is_never_taken_for_a_footer(pairs, text, last):
    assert pairs(file(text))[-1] == last
    assert read(file(text)).notes == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "5,12,5,1\n6,1,0\n", "Row 6 has 4 fields"),
        (CLEAN + "5,12,5,\n6,1\n", "Row 6 has 4 fields"),
        (CLEAN + "5,1,1,x\n", "Row 6 has 4 fields"),
        (CLEAN + '"5,1,1\n6,1,0\n', "Row 6 has a quotation mark"),
        (CLEAN + '"5,1,1\n6,1,0\n7",2,0\n', "Row 6 has a quotation mark"),
        (CLEAN + "5,#DIV/0!,1\n", r'row 6 \("#DIV/0!"\)'),
        (CLEAN + "5,2024-01-02,1\n", r'row 6 \("2024-01-02"\)'),
        (CLEAN.replace("id", "marker"), r"columns 1, 2"),
        (CLEAN.replace("marker", "markre"), r'are: "markre"'),
        ("marker;disease\n1.234;1\n2.345;0\n", "--decimal"),
        (HEADER, "no rows"),
        (HEADER + ",,\n", "no rows"),
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("<html><table>", "not a CSV"),
    ],
)
def test_refusals_name_the_cause(pairs, text, message):
    with pytest.raises(InputError, match=message):
        pairs(file(text))


def test_a_short_row_is_noted():
    (note,) = read(file(CLEAN + "5,1\n6,2,0\n")).notes
    assert (note.code, note.params["rows"]) == ("short_rows", ["6"])


@pytest.mark.parametrize(
    ("encoding", "truth", "positive", "negative"),
    [
        ("utf-8-sig", "診断", "陽性", "陰性"),
        ("utf-16", "診断", "陽性", "陰性"),
        ("utf-16-le", "診断", "陽性", "陰性"),
        ("cp932", "診断", "陽性", "陰性"),
        ("gbk", "诊断", "阳性", "阴性"),
        ("cp1252", "Befund", "bösartig", "gutartig"),
    ],
)
def test_encodings(pairs, encoding, truth, positive, negative):
    text = f"{truth}\tmarker\r\n" + f"{positive}\t2\r\n{negative}\t1\r\n" * 5
    assert pairs(file(text, encoding), truth, positive=positive) == [(1, 2), (0, 1)] * 5


def test_a_stated_encoding(pairs):
    text = CLEAN.replace("marker", "маркер")
    assert pairs(file(text, "cp1251"), score="маркер", encoding="cp1251") == PAIRS
    with pytest.raises(InputError, match="not valid utf-8"):
        read(file(text, "cp1251"), encoding="utf8")
    with pytest.raises(InputError, match="not a known encoding"):
        read(file(text), encoding="hex")


def test_declared_missing_values(pairs):
    text = CLEAN + '5,999.0,1\n6, ｎｄ,0\n7,"999,0",9\n'
    assert pairs(file(text), missing=[999, "ND", 9])[4:] == [(1, None), (0, None), (-1, None)]


def test_only_named_columns_are_kept():
    table = read(file(CLEAN), ["MARKER"], lang="ja")
    assert table.columns == ("marker",)
    with pytest.raises(InputError, match="読み込まれていません"):
        take("id", table, "cluster")


@pytest.mark.parametrize("quote", ["", '"'])
def test_a_large_regular_file_is_not_read_row_by_row(pairs, monkeypatch, tmp_path, quote):
    monkeypatch.delattr(delimited, "_read_with_care")
    path = tmp_path / "large [1].csv"
    rows = "".join(f"{quote}{i}{quote},{i}.5,{i % 2}\r\n" for i in range(30_000))
    path.write_bytes(f"Study\r\n{HEADER}{rows}\r\nTotal,450000000,15000\r\nEnd\r\n".encode())
    assert pairs(path) == [(i % 2, i + 0.5) for i in range(30_000)]


@pytest.mark.parametrize(("cell", "value"), [("NA", None), (">1e6", 1e6), ("７", 7)])
def test_a_late_odd_cell_is_not_lost(pairs, cell, value):
    assert pairs(file(HEADER + ROWS * 100 + f"5,{cell},1\n"))[-1] == (1, pytest.approx(value))


@pytest.mark.parametrize("cell", ["4O.7", "1.5 x", "1.5.", "1e", "-", "1 5", "1_0", "0x1"])
def test_a_late_typing_mistake_is_refused(pairs, cell):
    with pytest.raises(InputError, match="row 402"):
        pairs(file(HEADER + ROWS * 100 + f"5,{cell},1\n"))


def test_a_stated_decimal_mark_is_applied(pairs):
    assert pairs(file(HEADER + "1,1.234,1\n"), decimal=",") == [(1, 1234)]
    with pytest.raises(InputError, match=r'"6\.5"'):
        pairs(file(CLEAN), decimal=",")


def test_standard_input_and_pipes(pairs, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(file(CLEAN)))
    assert pairs("-") == PAIRS
    if sys.platform != "win32":
        out, into = os.pipe()
        os.write(into, CLEAN.encode())
        os.close(into)
        assert pairs(f"/dev/fd/{out}") == PAIRS
        os.close(out)


def test_what_cannot_be_opened(tmp_path):
    for source, code in [
        (tmp_path / "absent.csv", "not_found"),
        (tmp_path, "cannot_open"),
        (io.StringIO(CLEAN), "not_a_source"),
        (io.BytesIO(bytes(range(256))), "unsupported"),
    ]:
        with pytest.raises(InputError) as refusal:
            read(source)
        assert refusal.value.code == code


@pytest.mark.parametrize("either_reader", ["careful"], indirect=True)
def test_a_small_file_imports_no_other_format():
    script = """
import sys
from rocwise.files import read
read("-").survey()
assert not {"pandas", "pyarrow", "narwhals", "python_calamine", "pyreadstat"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], input=CLEAN.encode(), check=True)


@pytest.mark.parametrize(
    ("encoding", "yes", "no"),
    [
        ("cp932", "陽性", "陰性"),
        ("gbk", "阳性", "阴性"),
        ("gbk", "是", "否"),
        ("utf-8", "décédé", "vivant"),
    ],
)
def test_a_file_whose_only_foreign_words_are_its_labels(save, pairs, encoding, yes, no):
    rows = [
        [number, "MF"[number % 2], (yes, no)[number % 3 > 0], number / 8] for number in range(100)
    ]
    path = save("a.csv", [["id", "sex", "disease", "marker"], *rows], encoding=encoding)
    assert pairs(path, positive=yes) == [(number % 3 == 0, number / 8) for number in range(100)]


def test_a_laboratorys_arrows_do_not_change_a_value(save, pairs):
    rows = [["disease", "marker"], [1, "7.2↑"], [0, "3 ↓"], [0, "5"]]
    assert pairs(save("a.csv", rows)) == [(1, 7.2), (0, 3), (0, 5)]
