"""A summary shows itself by arithmetic, and a word alone drops no subject."""

import io
import random
import statistics
from collections import Counter

import pytest

from benchmarks.coverage import summary_rows
from rocwise.columns import DoubtError
from rocwise.files import read

SOURCE = random.Random(1)
ROWS = [[f"P{i}", "ab"[i // 15], round(SOURCE.gauss(10 + i // 15, 3), 2)] for i in range(30)]
VALUES = {group: [row[2] for row in ROWS if row[1] == group] for group in "ab"}
MEAN, SD = (round(f(VALUES["b"]), 2) for f in (statistics.mean, statistics.stdev))


def table(*rows, header=("id", "group", "marker"), **options):
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    return read(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize("layout", summary_rows.LAYOUTS)
@pytest.mark.parametrize("change", [summary_rows.unchanged, summary_rows.with_summaries])
def test_adding_summary_rows_changes_nothing(layout, change):
    outcomes = Counter(summary_rows.trial(seed, layout, change) for seed in range(15))
    assert outcomes == {"right": 15}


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


def test_as_is_keeps_every_row():
    assert len(table(*ROWS, ["Mean", "b", MEAN], as_is=True)) == 31


def test_a_word_in_a_remark_or_a_category_drops_nothing():
    remarks = [[*row, "seen"] for row in ROWS] + [["P30", "b", MEAN, "mean"]]
    assert len(table(*remarks, header=["id", "group", "marker", "remark"]).column("marker")) == 31
    operations = [[["Total", "Subtotal", "合计"][i % 3], *row[1:]] for i, row in enumerate(ROWS)]
    assert len(table(*operations).column("marker")) == 30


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
