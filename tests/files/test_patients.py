"""A file's own design: repeated patients, and SPSS's weights."""

import io
import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import rocwise as rw
from rocwise.columns import DoubtError

PATIENT = np.repeat(np.arange(30), 2)
ILL = PATIENT % 2
MARKER = (np.random.default_rng(0).normal(size=60) + ILL).round(2)
CODES = [f"K{number:02}" for number in PATIENT]
AGE = 30 + np.arange(60) * 23 % 53
SIZES = [9, 2, 6, 3, 1, 9, 7, 4, 2, 8, 6, 3]
CATEGORIES = [
    np.repeat(codes, SIZES)
    for codes in (
        ["C16", "C18", "C22", "C34", "C50", "C61", "D12", "J18", "K29", "K57", "N20", "N40"],
        [f"W{number:02}" for number in range(1, 13)],
        range(1, 13),
    )
]


def table(columns, wanted=None, **options):
    frame = pd.DataFrame({**columns, "marker": MARKER})
    return rw.read(io.BytesIO(frame.to_csv(index=False).encode()), wanted, **options)


def n_patients(data, **options):
    return rw.roc("ill", "marker", data=data, **options).to_dict()["n_patients"]


@pytest.mark.parametrize("wanted", [None, ["ill", "marker"]])
@pytest.mark.parametrize(
    "columns",
    [
        {"ill": ILL, "Patient ID": 7 * PATIENT},
        {"ill": np.arange(60) % 2, "住院号": 80_000 + PATIENT},
        {"id": np.arange(60), "ill": ILL, "subject": CODES},
        {"id": PATIENT, "ill": np.arange(60) % 2},
        {"Kennung": CODES, "ill": ILL},
        {"lfd": PATIENT + 1, "ill": ILL},
        {"lfd": PATIENT + 101, "ill": ILL},
        {"dossier": [f"2021-{7 * number:03}" for number in PATIENT], "ill": ILL},
        {"Nom": [chr(0x4E00 + number) * 2 for number in PATIENT], "âge": AGE[PATIENT], "ill": ILL},
        {"visit": np.arange(60) % 2, "ill": ILL, "hasta": CODES},
        {"patient": [code if i % 2 == 0 else None for i, code in enumerate(CODES)], "ill": ILL},
    ],
)
def test_repeated_patients_are_clustered(columns, wanted):
    curve = rw.roc("ill", "marker", data=table(columns, wanted))
    assert curve.auc == rw.roc(columns["ill"], MARKER, cluster=PATIENT).auc
    assert "clustered" in [note.code for note in curve.notes]


@pytest.mark.parametrize(
    "columns",
    [
        {"patient": np.arange(60), "bed": CODES},
        {"age": 40 + PATIENT, "old": PATIENT > 15},
        {"PT": 70 + PATIENT},
        {"patients": 1 + PATIENT * 7 % 11},
        {"patient": ["不明" if i % 9 == 0 else f"K{i}" for i in range(60)]},
        {"编号": np.arange(60) % 30 + 1, "性别": list("男女男") * 10 + list("女女男") * 10},
        {"site": [f"S{number % 4}" for number in PATIENT]},
        {"seen": [f"2024-01-{number + 1:02}" for number in PATIENT]},
        {"patient": ["inpatient", "outpatient", "emergency"] * 20},
        {"patient": ["1.10101E+17", "1.10102E+17", "1.10103E+17"] * 20},
    ],
)
def test_other_repeated_values_are_no_patients(columns):
    assert n_patients(table({**columns, "ill": ILL})) is None


@pytest.mark.parametrize("codes", CATEGORIES)
def test_sorted_categories_are_not_taken_for_patients(codes):
    columns = {"code": codes, "ill": np.arange(60) // 30}
    assert [doubt.code for doubt in table(columns).survey().doubts] == ["repeated_ids"]
    assert n_patients(table({**columns, "Age (years)": AGE})) is None
    assert n_patients(table({**columns, "sex": list("FFM") * 20})) is None


def test_age_tells_numbers_that_start_again_from_a_second_visit():
    columns = {"Nr": np.arange(60) % 30 + 1, "ill": np.arange(60) // 30}
    assert n_patients(table({**columns, "Alter": AGE[np.arange(60) ** 2 % 59]})) is None
    with pytest.raises(DoubtError):
        n_patients(table({**columns, "Alter": [*AGE[:30], *AGE[:30] + 9]}))


def test_the_caller_has_the_last_word():
    columns = {"patient": CODES, "ill": ILL, "family": PATIENT // 2}
    assert n_patients(table(columns, as_is=True)) is None
    assert n_patients(table(columns), cluster="family") == 15
    assert n_patients(table(columns).to_frame()) is None
    assert table(columns).identifier().name == "patient"


def test_a_row_without_an_id_is_not_dropped():
    curve = rw.roc("ill", "marker", data=table({"patient": [None, *CODES[1:]], "ill": ILL}))
    assert (curve.n_cases + curve.n_controls, curve.to_dict()["n_patients"]) == (60, 31)


def test_numbers_that_start_again_in_each_group_are_asked_about():
    columns = {"编号": np.arange(60) % 30 + 1, "ill": np.arange(60) // 30}
    with pytest.raises(DoubtError) as refusal:
        n_patients(table(columns))
    together, apart = refusal.value.doubts[0].answers
    assert n_patients(table(columns), **together.options) == 30
    assert n_patients(table(columns, **apart.options)) is None


@pytest.mark.parametrize(
    "trait", [{"Sex": list("FM") * 15 + list("FFM") * 10}, {"施設": np.arange(60) // 30}]
)
def test_a_patient_of_both_sexes_or_at_two_centres_is_asked_about(trait):
    columns = {"Subject": np.arange(60) % 30, **trait, "ill": ILL}
    assert [doubt.code for doubt in table(columns).survey().doubts] == ["repeated_ids"]


def long_file(shift, **options):
    frame = pd.DataFrame({"patient": CODES, "ill": ILL, "项目": ["AFP", "CEA"] * 30})
    frame["marker"] = (MARKER + shift * (frame["项目"] == "CEA")).round(2)
    text = frame.to_csv(index=False).encode()
    return rw.read(io.BytesIO(text), ["patient", "ill", "marker"], **options)


def test_several_tests_in_one_column_are_asked_about():
    with pytest.raises(DoubtError) as refusal:
        n_patients(long_file(20))
    (doubt,) = refusal.value.doubts
    flags = [answer.flags for answer in doubt.answers]
    assert flags == ["--where 项目=AFP", "--where 项目=CEA", "--cluster patient"]
    assert len(long_file(20, **doubt.answers[0].options)) == 30
    assert n_patients(long_file(20), **doubt.answers[-1].options) == 30
    assert n_patients(long_file(0.5)) == 30  # as two eyes or two visits would differ


@pytest.mark.parametrize(
    "columns",
    [
        {"patient": CODES, "arm": ["a", "b", "c", "d"] * 15},  # which parts only the classes
        {"patient": [*CODES[:24], *range(36)], "band": np.where(MARKER > 0.5, "high", "low")},
    ],
)
def test_other_columns_of_a_clustered_file_are_not_taken_for_tests(columns):
    assert n_patients(table({**columns, "ill": ILL}, ["ill", "marker"])) is not None


def weighted(path, weights):
    """As SPSS saves it under Weight Cases, after a string that takes four records."""
    frame = pd.DataFrame({"NOTE": "x" * 30, "ILL": [1.0, 1, 0, 0], "MARKER": [2.0, 1, 2, 1]})
    frame["W"] = weights
    if path.suffix == ".por":
        pyreadstat.write_por(frame, path)
        text = "".join(path.read_text("latin-1").splitlines()).replace("/5C/7", "/5C/61/W7")
        lines = (text[start : start + 80].ljust(80, "Z") for start in range(0, len(text), 80))
        path.write_text("\n".join(lines), "latin-1")
    else:
        labels = ["A remark", None, "CRP (mg/L)", None]
        pyreadstat.write_sav(frame, path, column_labels=labels, missing_ranges={"MARKER": [9]})
        content = path.read_bytes()
        path.write_bytes(content[:76] + struct.pack("<i", 7) + content[80:])
    return path


@pytest.mark.parametrize("name", ["a.sav", "a.por"])
def test_spss_weights_are_frequencies(tmp_path, name):
    path = weighted(tmp_path / name, [30.0, 10, 5, 15])
    curve = rw.roc("ill", "marker", data=rw.read(path, ["ill", "marker"]))
    assert (curve.n_cases, curve.n_controls, curve.auc.value) == (40, 20, 0.75)
    assert rw.roc("ill", "marker", data=rw.read(path, as_is=True)).n_cases == 2


def test_fractional_weights_are_not_ignored(tmp_path):
    with pytest.raises(DoubtError, match=r'row 2 \("0.5"\).*--as-is'):
        rw.roc("ill", "marker", data=rw.read(weighted(tmp_path / "a.sav", [3, 0.5, 1, 1])))


def test_a_variables_label_is_its_display_name_unless_one_is_given(tmp_path):
    path = weighted(tmp_path / "a.sav", 1.0)
    assert rw.read(path).column("marker").label == "CRP (mg/L)"
    assert rw.read(path, names=["marker=a=b"]).column("marker").label == "a=b"
    with pytest.raises(rw.InputError, match="no column"):
        rw.read(path, names={"crp": "CRP"})


def test_a_stray_byte_spoils_only_its_own_column(tmp_path):
    path = weighted(tmp_path / "a.sav", 1.0)
    path.write_bytes(path.read_bytes().replace(b"xxxx", b"x\xffxx"))
    assert [column.code for column in rw.read(path).survey().columns][:2] == ["unusable", "classes"]
    assert rw.roc("ill", "marker", data=rw.read(path)).n_cases == 2
    with pytest.raises(rw.InputError, match='"NOTE" cannot be read'):
        rw.read(path).column("note")
