"""Rows that were pasted twice, tables of frequencies, and groups that are named only once."""

import io
import random

import pytest

import rocwise as rw
from benchmarks.coverage import repeats
from rocwise.columns import DoubtError

SOURCE = random.Random(3)
ROWS = [(i // 20, round(SOURCE.gauss(10 + i // 20, 3), 2)) for i in range(40)]


def table(rows, header=("ill", "marker"), **options):
    text = "\n".join(",".join(map(str, row)) for row in [header, *rows])
    return rw.read(io.BytesIO(text.encode()), ["ill", "marker"], **options)


def doubt_about(data):
    with pytest.raises(DoubtError) as refusal:
        rw.roc("ill", "marker", data=data)
    (doubt,) = refusal.value.doubts
    return doubt


@pytest.mark.parametrize(
    ("rows", "skipped"),
    [
        (ROWS + ROWS[25:33], "42-49"),
        (ROWS * 2, "42-81"),
        (ROWS * 3, "42-121"),
        (ROWS[:15] + ROWS[5:] + ROWS[30:38], "17-26,52-59"),
    ],
)
def test_a_pasted_block_is_asked_about(rows, skipped):
    copies, separate = doubt_about(table(rows)).answers
    assert ",".join(copies.options["skip_rows"]) == skipped
    assert table(rows, **copies.options).to_frame().rows() == ROWS
    assert len(table(rows, **separate.options).column("marker")) == len(rows)


def test_row_numbers_without_a_heading_do_not_hide_a_copy():
    rows = [(i, *row) for i, row in enumerate(ROWS * 2)]
    assert doubt_about(table(rows, ["", "ill", "marker"])).code == "pasted_rows"
    assert len(table(rows, ["id", "ill", "marker"]).column("marker")) == 80


def test_a_table_that_was_doubled_and_sorted_is_asked_about():
    assert doubt_about(table(sorted(ROWS * 2))).code == "doubled_rows"


def test_copies_with_ids_are_clustered_instead():
    rows = [(f"P{i}", *row) for i, row in enumerate(ROWS)] * 2
    assert table(rows, ["patient", "ill", "marker"]).design().cluster is not None


CYCLES = [[(i % 2, i % period) for i in range(n)] for period, n in ((5, 30), (7, 20), (13, 60))]


@pytest.mark.parametrize("rows", [ROWS * 10, *CYCLES, ROWS + ROWS[:1]])
def test_a_pattern_or_a_single_twin_is_no_copy(rows):
    assert len(table(rows).column("marker")) == len(rows)


@pytest.mark.parametrize("design", [repeats.unchanged, repeats.sorted_in_batches])
@pytest.mark.parametrize("kind", repeats.VALUES)
def test_rows_that_are_equal_by_chance_raise_no_question(design, kind):
    assert {design(random.Random(seed), kind) for seed in range(4)} == {"plain"}


def test_a_table_of_frequencies_is_asked_about():
    rows, header = [(0, 1, 30), (0, 2, 10), (1, 1, 5), (1, 2, 15)], ["ill", "marker", "Anzahl"]
    assert doubt_about(table(rows, header)).answers[0].flags == "--counts Anzahl"
    subjects = table([*rows, (1, 2, 44)], header)
    assert rw.roc("ill", "marker", data=subjects).n_cases == 3


def test_a_group_that_is_named_in_its_first_row_only_is_filled_down():
    found = table([("" if i % 20 else ill, value) for i, (ill, value) in enumerate(ROWS)])
    assert (found.to_frame().rows(), found.notes[0].code) == (ROWS, "groups_filled")


def test_classes_that_are_mostly_missing_are_not_filled_down():
    rows = [("" if i % 10 else ill, value) for i, (ill, value) in enumerate(ROWS)]
    assert table(rows).to_frame()["ill"].null_count() == 36
