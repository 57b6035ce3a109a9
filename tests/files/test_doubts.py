"""What can be read two ways is asked once, and each answer settles it."""

import io
import json
import pickle
import re
import shlex

import openpyxl
import pytest

from rocwise import cli
from rocwise.columns import DoubtError, scores
from rocwise.files import read
from rocwise.text import LANGUAGES

MEASURED = [2.5, 4.1, 7.7, 9.3, 12.8, 21.4]
SKEWED = [0.02, 0.4, 3, 22, 180, 640]


def marker(cells, **options):
    text = "marker,n\n" + "".join(f"{cell},x\n" for cell in cells)
    return scores(read(io.BytesIO(text.encode()), **options).column("marker")).values.tolist()


@pytest.mark.parametrize(
    ("others", "codes"),
    [
        (MEASURED, [999]),
        (MEASURED, [999, 888]),
        (MEASURED, [9999, -99]),
        (MEASURED, [-99, -88]),
        (MEASURED, [999.9]),
        (MEASURED, [-1]),
        (MEASURED, [-2, -3]),
        (MEASURED, [-55]),
        ([0, 1, 2, 3] * 5, [-2]),
        ([*SKEWED, 30_000], [-99]),
        (SKEWED, [999, 999, 999]),
        ([0, 1, 2, 3], [9, 9]),
    ],
)
def test_codes_for_missing_are_asked_about(others, codes):
    with pytest.raises(DoubtError) as refusal:
        marker([*codes, *others])
    (doubt,) = refusal.value.doubts
    assert (doubt.code, doubt.rows) == ("missing_codes", tuple(range(2, 2 + len(codes))))
    missing, measured = (marker([*codes, *others], **x.options) for x in doubt.answers)
    assert [value for value in missing if value == value] == others
    assert measured == [*codes, *others]


@pytest.mark.parametrize(
    "cells",
    [
        [999, *SKEWED, 30_000],
        [999, *SKEWED],
        [99.999, *MEASURED],
        [99, 99, 60, 72, 85, 97],
        [-9, -6, 1, 9],
        [-1, 0, 1, 2, 3, 4, 5],
        [0, 1, 9, 2, 3],
        [-3, -2, -1, 0, 1, 2, 3, 4],
        [-5, 0, 5, 10, 15, 20],
        [-2, -0.4, *MEASURED],
    ],
)
def test_a_measurement_that_looks_like_a_code_is_read(cells):
    assert marker(cells) == cells


def test_a_negative_code_is_found_among_many_columns_at_once():
    rows = zip([-2, *MEASURED], [-2, -0.4, *MEASURED[1:]], range(-2, 5), strict=True)
    text = "coded,signed,scale\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows)
    assert read(io.BytesIO(text.encode())).plain_numbers()[0] == ["signed", "scale"]


@pytest.fixture
def doubtful(save):
    rows = [
        [f"P{i // 2}", i // 10, 999 if i == 3 else 20 + i * 7 % 23, 900 + i * 5 % 31]
        for i in range(20)
    ]
    rows[5][3] = "1.234"
    return save("a.csv", [["patient", "ill", "a", "b"], *rows, [], ["Cutoff", 1, 12, 950]])


def test_one_refusal_has_every_doubt(doubtful):
    with pytest.raises(DoubtError) as refusal:
        read(doubtful, ["ill", "a", "b"]).column("ill")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert [(doubt.code, doubt.column, doubt.rows) for doubt in error.doubts] == [
        ("summary_rows", None, (23,)),
        ("missing_codes", "a", (5,)),
        ("ambiguous_decimal", "b", (7,)),
    ]
    assert read(doubtful).survey().doubts == error.doubts
    # Saying that 999 is a measurement must not also say that the patients are all different.
    assert error.doubts[1].answers[1].options == {"as_is": True, "cluster": "patient"}
    for lang in LANGUAGES:
        assert all(x.flags in error.message.text(lang) for y in error.doubts for x in y.answers)


@pytest.mark.parametrize("choice", [0, 1])
def test_the_command_accepts_the_answers(doubtful, choice):
    command = ["roc", str(doubtful), "--truth", "ill", "--score", "a", "--score", "b"]
    flags = " ".join(doubt.answers[choice].flags for doubt in read(doubtful).survey().doubts)
    assert cli.run(command) == 2
    assert cli.run([*command, *shlex.split(flags)]) == 0


def test_a_doubt_about_a_second_file_is_answered_for_that_file(save, capsys):
    def cohort(name, start, *more):
        rows = [[f"P{start + i}", i // 10, start + i * 7 % 23] for i in range(20)]
        return str(save(name, [["id", "ill", "a"], *rows, *more]))

    files = cohort("a.csv", 0), "--validation", cohort("b.csv", 50, [], ["Cutoff", 1, 12])
    command = ["roc", *files, "--truth", "ill", "--score", "a", "--json"]
    assert cli.run(command) == 2
    assert re.search(r"b\.csv: These rows.*--skip-rows second:23 ", capsys.readouterr().err)
    assert cli.run([*command, "--skip-rows", "second:23"]) == 0
    (found,) = json.loads(capsys.readouterr().out)["markers"]
    assert found["n_cases"] == found["validation"]["n_cases"] == 10


def workbook(cells, percent=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["id", "marker"], *enumerate(cells)]:
        book.active.append([None, *row])
    for position in percent:
        book.active.cell(position + 2, 3).number_format = "0.0%"
    book.save(file)
    return lambda **x: scores(read(io.BytesIO(file.getvalue()), **x).column("marker")).values


def test_some_cells_formatted_as_percentages_are_asked_about():
    values = workbook([5.4, 0.269, 9.3], percent=[1])
    with pytest.raises(DoubtError, match=r'row 3 \("26.9%"\)'):
        values()
    assert values(percent="points").tolist() == [5.4, 26.9, 9.3]
    assert values(percent="fraction").tolist() == [5.4, 0.269, 9.3]
    assert workbook([0.1, 0.269, 0], percent=[0, 1])().tolist() == [0.1, 0.269, 0]


def test_text_that_may_have_thousands_beside_numbers_is_asked_about():
    for others in ([777, 2100], [777.5, 378.5]):
        with pytest.raises(DoubtError, match="--decimal"):
            workbook(["1.440", *others])()
    assert workbook(["1.440", 777])(decimal=",").tolist() == [1440, 777]
    assert workbook(["1.440", 2.5, 0.75])().tolist() == [1.44, 2.5, 0.75]
