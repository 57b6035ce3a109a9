"""Rows that are no subject's, and tables that are not laid out as one."""

import pandas as pd
import pytest

from rocwise.files import read
from rocwise.text import InputError

pytestmark = pytest.mark.usefixtures("either_reader")

HEADER = ["name", "ID", "disease", "marker"]
ROWS = [["Li", f"P{i}", i % 2, i + 0.5] for i in range(10)]
PAIRS = [(i % 2, i + 0.5) for i in range(10)]


def codes(path):
    return [note.code for note in read(path).notes]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    "under",
    [
        [["病例组均值", None, 1, 5.5], ["对照组均值", None, 0, 4.5]],
        [[None, "Cases mean", 1, 5.5], [None, "Cases SD", 1, 3.16]],
        [[None, "集計", 1, 27.5]],
    ],
)
def test_summaries_of_groups_are_not_subjects(save, pairs, name, under):
    path = save(name, [HEADER, *ROWS, *under])
    assert pairs(path) == PAIRS
    assert codes(path) == ["summaries_skipped"]


def test_a_subtotal_does_not_take_the_next_subject_with_it(save, pairs):
    rows = [HEADER, *ROWS[:5], ["A 汇总", None, 2, 12.5], ["Wu", "P10", 0, 3], *ROWS[5:]]
    with pytest.raises(InputError, match=r"--skip-rows 7 \(They are summaries"):
        pairs(save("a.csv", rows))
    assert pairs(save("a.csv", rows), skip_rows=7) == [*PAIRS[:5], (0, 3), *PAIRS[5:]]


@pytest.mark.parametrize(
    "odd",
    [["Wu", None], ["Wu", "#N/A"], ["Chan Wai Sum", None], ["李平均", None], ["Wu", "P5_avg"]],
)
@pytest.mark.parametrize("place", [5, 10])
def test_a_subject_with_an_odd_name_or_no_id_is_read(save, pairs, odd, place):
    path = save("a.csv", [HEADER, *ROWS[:place], [*odd, 1, 7.35], *ROWS[place:]])
    assert pairs(path) == [*PAIRS[:place], (1, 7.35), *PAIRS[place:]]
    assert set(codes(path)) <= {"odd_subjects"}


def test_a_comment_that_ends_in_a_summary_word_is_a_subjects(save, pairs):
    rows = [[*row, "above average" if i == 4 else f"visit {i}"] for i, row in enumerate(ROWS)]
    assert pairs(save("a.csv", [[*HEADER, "comment"], *rows])) == PAIRS


def test_a_group_without_ids_is_not_lost_under_a_subtotal(save, pairs):
    controls = [["Wu", None, 0, i] for i in range(3)]
    path = save("a.csv", [HEADER, *ROWS, ["合计", None, 5, 50], *controls])
    with pytest.raises(InputError, match=r"--as-is --skip-rows 12 \(They are subjects"):
        pairs(path)
    assert pairs(path, as_is=True, skip_rows=[12]) == [*PAIRS, *((0, i) for i in range(3))]


@pytest.mark.parametrize(
    ("header", "first"),
    [
        (["disease", "marker", None], [None, "pre", "post"]),
        (["disease", "marker", "age"], ["no", "ND", None]),
        (["disease", "marker", "age"], ["yes", "4O.7", None]),
    ],
)
def test_words_in_the_first_row_are_refused(save, pairs, header, first):
    with pytest.raises(InputError, match=rf'row 2 \("{first[1]}"\)'):
        pairs(save("a.csv", [header, first, ["no", 1, 2], ["no", 3, 4]]))


def test_two_rows_of_names_from_pandas(tmp_path, pairs):
    columns = pd.MultiIndex.from_arrays([["patient", "patient", "result", "result"], HEADER])
    pd.DataFrame(ROWS, columns=columns).to_csv(tmp_path / "a.csv")
    assert pairs(tmp_path / "a.csv", named=False) == PAIRS


@pytest.mark.parametrize(
    ("rows", "delimiter", "code"),
    [
        ([HEADER, *([i, *row] for i, row in enumerate(ROWS))], "\t", "short_header"),
        # Read as they stand, these would give "disease" the values of "sex".
        (
            [
                ["sex", "disease", "marker", "note"],
                *([i, 1, 0, 2, "x" * (i == 3)] for i in range(20)),
            ],
            "\t",
            "short_header",
        ),
        ([HEADER, *ROWS, ["Wu", "P10", 7]], " ", "too_few_fields"),
        ([[",".join(map(str, row))] for row in [HEADER, *ROWS]], ",", "one_column"),
        ([row[1:] for row in ROWS], ",", "no_header"),
    ],
)
def test_a_misshapen_table_is_refused_with_the_cause(save, pairs, rows, delimiter, code):
    with pytest.raises(InputError) as refusal:
        pairs(save("a.csv", rows, delimiter=delimiter))
    assert refusal.value.code == code
