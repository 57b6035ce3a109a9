"""A summary shows itself by arithmetic, and a word alone drops no subject."""

import io
import random
import statistics
from collections import Counter
from itertools import zip_longest

import pytest

from benchmarks.coverage import summary_rows
from rocwise.columns import DoubtError
from rocwise.files import read
from rocwise.text import InputError

SOURCE = random.Random(1)
ROWS = [[f"P{i}", "ab"[i // 15], round(SOURCE.gauss(10 + i // 15, 3), 2)] for i in range(30)]
VALUES = {group: [row[2] for row in ROWS if row[1] == group] for group in "ab"}
MEAN, SD = (round(f(VALUES["b"]), 2) for f in (statistics.mean, statistics.stdev))


def table(*rows, header=("id", "group", "marker"), **options):
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    return read(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize("layout", summary_rows.LAYOUTS[:5])
@pytest.mark.parametrize("change", [summary_rows.unchanged, summary_rows.with_summaries])
def test_adding_summary_rows_changes_nothing(layout, change):
    outcomes = Counter(summary_rows.trial(seed, layout, change) for seed in range(15))
    assert outcomes == {"right": 15}


def test_rare_diagnoses_in_the_first_column_are_no_labels():
    outcomes = {summary_rows.trial(seed, "diagnoses", summary_rows.unchanged) for seed in range(15)}
    assert outcomes == {"right"}


@pytest.mark.parametrize("seed", range(40))
def test_renaming_subjects_to_summary_words_changes_nothing(seed):
    assert summary_rows.trial(seed, summary_rows.LAYOUTS[seed % 4], summary_rows.renamed) == "right"


@pytest.mark.parametrize(
    "under",
    [
        [["Gennemsnit", "b", MEAN]],
        [["ＳＤ", "ｂ", "".join(chr(ord(x) + 0xFEE0) for x in str(SD))]],
        [["x̄±s", "b", f"{MEAN}±{SD}"]],
        [["Median", "b", statistics.median(VALUES["b"])]],
        [[], ["", "b", MEAN], ["", "b", SD]],
        [["Statistik"], ["Mittel", "b", MEAN], ["Anzahl", "b", "n=15"]],
        [["Total", "", round(sum(row[2] for row in ROWS), 2)]],
    ],
)
def test_a_summary_in_any_words_is_skipped_and_stated(under):
    found = table(*ROWS, *under)
    assert len(found.column("marker")) == 30
    assert found.notes[-1].code == "summaries_skipped"


@pytest.mark.parametrize("seed", range(12))
def test_a_lone_summary_is_not_read_as_a_subject(seed):
    assert summary_rows.trial(seed, "codes", summary_rows.one_summary) != "wrong"


def test_a_complete_row_that_could_fit_by_chance_is_asked_about_and_not_dropped():
    rows = [[name, group, round(value)] for name, group, value in ROWS]
    mean = round(statistics.mean(row[2] for row in rows[15:]))
    assert [x.rows for x in table(*rows, ["Mean", "b", mean]).survey().doubts] == [(32,)]


@pytest.mark.parametrize("above", [False, True])
def test_a_label_that_comes_once_for_each_group_is_asked_about(above):
    first, second = ["Obergrenze", "a", 21.37], ["Obergrenze", "b", 23.91]
    if above:
        found = table(first, *ROWS[:15], second, *ROWS[15:])
    else:
        found = table(*ROWS[:15], first, *ROWS[15:], second)
    assert [doubt.rows for doubt in found.survey().doubts] == [(2, 18) if above else (17, 33)]


@pytest.mark.parametrize("statistic", [statistics.geometric_mean, statistics.median, sum])
def test_a_label_may_stand_beside_the_numbers(statistic):
    rows = []
    for group, values in VALUES.items():
        rows += [[group, value, ""] for value in values]
        rows.append([group, round(statistic(values), 2), "Kennwert"])
    assert len(table(*rows, header=["group", "marker", "note"]).column("marker")) == 30


def test_a_sum_without_a_label_is_asked_about():
    rows = [row[1:] for row in ROWS] + [["b", round(sum(VALUES["b"]), 2)]]
    assert [x.rows for x in table(*rows, header=["group", "marker"]).survey().doubts] == [(32,)]


def test_a_summary_among_names_shows_itself_by_the_cells_that_it_leaves_empty():
    rows = [
        ["赵钱孙李周"[i % 5] + "伟芳娜敏静强"[i // 5], "男女"[i % 2], *ROWS[i][1:]]
        for i in range(30)
    ]
    found = table(*rows, ["均线", "", "b", MEAN], header=["姓名", "性别", "组", "marker"])
    assert [doubt.rows for doubt in found.survey().doubts] == [(32,)]


NAMES = [f"{a} {b}" for a in ("Roux", "Petit", "Faure", "Leroy", "Simon") for b in "UVWXYZ"]
NAMED = [[name, *row[1:]] for name, row in zip(NAMES, ROWS, strict=True)]


@pytest.mark.parametrize("label", ["Moy.", "평균", "Valeur M"])
def test_an_unknown_label_among_names_is_not_read_as_a_subject(label):
    found = table(*NAMED, [label, "b", MEAN], header=["nom", "group", "marker"]).survey()
    assert found.n_rows == 30 or 32 in found.doubts[0].rows


@pytest.mark.parametrize("last", [["Roux T", "b", MEAN], ["Moy.", "b", 3.21]])
def test_a_relative_at_the_mean_or_an_odd_name_elsewhere_is_a_subject(last):
    assert len(table(*NAMED, last, header=["nom", "group", "marker"]).column("marker")) == 31


def test_a_group_has_one_mean_however_many_last_scores_equal_it():
    scores = [4, 17, 8, 12, 10, 15, 6, 9, 11, 13, 7, 10, 5, 16, 3]
    rows = [["ab"[k], score + k] for k in (0, 1) for score in [*scores, 10, 10, 10]]
    assert len(table(*rows, header=["group", "marker"]).column("marker")) == 36


def test_a_summary_under_a_short_column_leaves_the_subjects_beside_it():
    short = [*VALUES["b"], *(round(f(VALUES["b"]), 4) for f in (statistics.mean, statistics.stdev))]
    long = [*VALUES["a"], 9.21, 14.02, 7.5]
    rows = list(zip_longest(short, long, fillvalue=""))
    found = table(*rows, header=["ill", "well"]).stacked("ill", "well")
    assert found.to_frame()["value"].to_list() == [*VALUES["b"], *long]
    assert found.notes[0].params["rows"] == (17, 18)
    assert len(table(*rows, header=["ill", "well"], as_is=True).stacked("ill", "well")) == 35


@pytest.mark.parametrize("rows", ["3-6", "３－６", "3~4, 6", [3, "4-6"]])
def test_a_range_of_rows_is_skipped_with_the_empty_rows_in_it(rows):
    found = table(*ROWS[:3], [], *ROWS[3:], skip_rows=rows)
    assert (found.preview().rows[:2], found.notes[0].params["n"]) == ((2, 7), 3)


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("9-2", "not_a_row"),
        ("2-", "not_a_row"),
        ("30-40", "no_such_rows"),
        ("2-99999999999", "too_many_skipped"),
    ],
)
def test_an_impossible_range_is_refused(rows, code):
    with pytest.raises(InputError) as refusal:
        table(*ROWS, skip_rows=rows)
    assert refusal.value.code == code


def test_as_is_keeps_every_row():
    assert len(table(*ROWS, ["Mean", "b", MEAN], as_is=True)) == 31


def test_a_word_in_a_remark_or_a_category_drops_nothing():
    remarks = [[*row, "seen"] for row in ROWS] + [["P30", "b", MEAN, "mean"]]
    assert len(table(*remarks, header=["id", "group", "marker", "remark"]).column("marker")) == 31
    operations = [[["Total", "Subtotal", "合计"][i % 3], *row[1:]] for i, row in enumerate(ROWS)]
    assert len(table(*operations).column("marker")) == 30


def test_a_true_total_casts_no_doubt_on_a_category_of_that_name():
    rows = [[["Total", "Partial", "Wedge"][i % 3], *row[1:]] for i, row in enumerate(ROWS)]
    total = ["Total", "", round(sum(row[2] for row in ROWS), 2)]
    assert len(table(*rows, total).column("marker")) == 30


def test_a_run_of_equal_rows_is_no_summary():
    rows = [
        [d, x, x] for d, x, n in [(1, 1, 90), (1, 0, 10), (0, 1, 9), (0, 0, 90)] for _ in range(n)
    ]
    assert len(table(*rows).column("marker")) == 199


@pytest.mark.parametrize(
    "under",
    [
        [["Mean", "b", MEAN + 0.125], ["SD", "b", SD + 0.125]],  # the data were edited since
        [[], ["Cutoff", "b", 12.5], ["Upper", "b", 20.5]],
    ],
)
def test_rows_that_may_be_summaries_are_asked_about(under):
    with pytest.raises(DoubtError) as refusal:
        table(*ROWS, *under).column("marker")
    (doubt,) = refusal.value.doubts
    assert (doubt.code, doubt.rows[-1], len(doubt.rows)) == ("summary_rows", 31 + len(under), 2)
    sizes = [len(table(*ROWS, *under, **x.options).column("marker")) for x in doubt.answers]
    assert sizes == [30, 32]


def test_a_summary_that_no_longer_fits_is_asked_about_beside_one_that_does():
    rows = [*ROWS[:15], ["Mittel", "a", 4.5], *ROWS[15:], ["Mittel", "b", MEAN]]
    assert [doubt.rows for doubt in table(*rows).survey().doubts] == [(17,)]


def test_a_last_subject_with_an_odd_name_is_read_and_pointed_out():
    found = table(*ROWS, ["Total", "b", 3.21])
    assert (len(found.column("marker")), found.notes[0].code) == (31, "odd_subjects")


@pytest.mark.parametrize("units", [["", "", "ng/mL"], ["単位", "(a/b)", "10^9/L"]])
def test_a_row_of_units_and_a_repeated_header_are_skipped(units):
    found = table(units, *ROWS[:9], ["id", "group", "marker"], *ROWS[9:])
    assert found.to_frame()["marker"].to_list() == [row[2] for row in ROWS]
    assert [note.code for note in found.notes] == ["unit_rows", "skipped_rows"]
