import polars as pl
import pytest

from rocwise.files import read
from rocwise.text import InputError

HEADER = ["ward", "姓名", "code", "day", "sex", "age", "crp", "pct", "stage", "outcome", "spare"]
ROWS = [
    [
        f"W{i}",
        f"Person {i // 10}",
        f"00{i}",
        f"2024/1/{i + 1}",
        i % 2,
        40 + i * 7 % 13,
        {3: "NA", 4: "<1"}.get(i, i + 1.5),
        "4O.7" if i == 5 else i / 4,
        ["I", "II", "III"][i % 3],
        ["Poor", "Good"][i % 2],
        None,
    ]
    for i in range(20)
]


def test_a_survey_describes_each_column_and_suggests_a_command(save):
    path = save("a.csv", [["Title"], HEADER, *ROWS], delimiter=";")
    survey = read(path).survey()
    assert (survey.delimiter, survey.header_row, survey.n_rows) == (";", 2, 20)
    assert [(column.code, column.labels, column.n_missing) for column in survey.columns] == [
        *[("identifiers", (), 0)] * 3,
        ("dates", (), 0),
        ("classes", ("0", "1"), 0),
        ("numbers", (), 0),
        ("numbers", (), 1),
        ("numbers", (), 0),
        ("categories", ("I", "II", "III"), 0),
        ("classes", ("Good", "Poor"), 0),
        ("empty", (), 20),
    ]
    assert survey.columns[3].kind.text("zh") == "日期"
    assert [column.name for column in survey.columns if column.problem] == ["pct"]
    assert 'row 8 ("4O.7")' in str(survey.columns[7].problem)
    options = ["--truth", "outcome", "--score", "crp", "--positive", "LABEL"]
    assert survey.command == ["roc", str(path), *options]


@pytest.mark.parametrize(
    "header",
    [
        ["Geschlecht", "Raucher", "Alter", "Überlebenszeit", "krank", "marker"],
        ["sexe", "fumeur", "âge", "poids", "malade", "marker"],
        ["性別", "喫煙", "年齢", "体重", "悪性", "marker"],
    ],
)
def test_background_columns_are_not_suggested_in_other_languages(save, header):
    rows = [
        [i % 2, i // 2 % 2, 40 + i * 7 % 23, 60 + i * 5 % 17, i // 3 % 2, i / 4] for i in range(24)
    ]
    roles = read(save("a.csv", [header, *rows])).survey().roles
    assert (roles.truth, roles.markers) == (header[4], ("marker",))


@pytest.mark.parametrize(("name", "blames_encoding"), [("marker", False), ("标志物", True)])
def test_only_names_outside_ascii_can_be_garbled(save, name, blames_encoding):
    with pytest.raises(InputError) as refusal:
        read(save("a.csv", [["ill", name], [1, 2.5]]), "markr")
    assert ("--encoding" in str(refusal.value)) == blames_encoding


def test_a_frame_is_typed_only_where_nothing_is_lost(save):
    rows = [["id", "n", "x", "lab"], ["01", "1", "1,5", "<1"], ["1", "NA", "2", "N/A"]]
    frame = read(save("a.csv", rows)).to_frame()
    assert frame.dtypes == [pl.String, pl.Int64, pl.Float64, pl.String]
    assert frame.rows() == [("01", 1, 1.5, "<1"), ("1", None, 2, None)]
