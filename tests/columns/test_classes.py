import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from rocwise.columns import CASE, CONTROL, INCONCLUSIVE, LEFT_OUT, MISSING, classes, labels, take
from rocwise.text import InputError


def column(values, **options):
    return replace(take(values, None, "truth"), **options)


@pytest.mark.parametrize(
    "pair",
    [
        (True, False),
        (1, -1),
        (1.0, 0.0),
        ("1.0", "０"),
        ("1,0", "0,0"),
        ("1.000e+00", "0E+00"),
        ("阳性", "阴性"),
        ("陽性", "陰性"),
        ("Positive", "negative"),
        ("YES", " no"),
        ("＋", "−"),
    ],
)
def test_labels_that_say_which_is_positive(pair):
    assert classes(column([*pair, *pair[::-1]])).side.tolist() == [1, 0, 0, 1]


@pytest.mark.parametrize(
    "values", [[1, 2], [0, -1], ["cancer", "normal"], [1, 0, -1], ["yes", "no", "-"], ["a"]]
)
def test_other_labels_are_refused_and_listed(values):
    with pytest.raises(InputError, match=r"--test-positive.*test_positive=") as refusal:
        classes(column(values), option="test-positive")
    assert all(f'"{value}"' in str(refusal.value) for value in values)


def test_spellings_are_one_label_whatever_the_row_order():
    cells = ["CANCER", "Cancer ", "ｃａｎｃｅｒ", "Normal", "N/A"]
    for step in (1, -1):
        found = classes(column(cells[::step]), "cancer")
        assert found.side.tolist() == [CASE, CASE, CASE, CONTROL, MISSING][::step]
        assert (found.positive, found.negative) == (("Cancer",), ("Normal",))


@pytest.mark.parametrize("positive", [0, 0.0, "0", False, "false", np.int8(0), [0]])
@pytest.mark.parametrize("values", [[0, 1], [False, True], ["0.0", "1.0"], ["FALSE", "TRUE"]])
def test_a_label_matches_across_types(values, positive):
    assert classes(column(values), positive).side.tolist() == [CASE, CONTROL]


def test_three_groups_need_both_sides():
    truth = column(["a", "b", "c", "d"])
    found = classes(truth, ["a", "b"], "d")
    assert found.side.tolist() == [CASE, CASE, LEFT_OUT, CONTROL]
    assert found.left_out == ("c",)
    for sides, message in [
        (("a", None), "--negative"),
        (("a", "e"), 'no value "e"'),
        (("a", "A"), "only one of"),
    ]:
        with pytest.raises(InputError, match=message):
            classes(truth, *sides)


def test_one_side_or_one_class_can_be_enough():
    assert classes(column(["a", "b"]), negative="a").positive == ("b",)
    assert classes(column([0, 0])).side.tolist() == [CONTROL, CONTROL]
    assert classes(column(["a"]), "a").negative == ()
    assert classes(column([None, None])).side.tolist() == [MISSING, MISSING]


def test_inconclusive_results():
    test = column(["+", "±", "-", "判定保留"])
    assert classes(test, inconclusive=()).side.tolist() == [1, INCONCLUSIVE, 0, INCONCLUSIVE]
    assert classes(column([1, 0, 9]), inconclusive=9).inconclusive == ("9",)
    with pytest.raises(InputError, match="more than two"):
        classes(test)


def test_labelled_values_match_by_label_or_code():
    truth = column([1.0, 2.0], value_labels={"1": "Cancer", "2": "Normal"})
    assert classes(truth, "normal").positive == classes(truth, 2).positive == ("Normal",)
    assert labels(truth).names == ("Cancer", "Normal")
    assert classes(column([0, 1], value_labels={"0": "Yes", "1": "No"})).side.tolist() == [1, 0]


def test_a_code_decides_only_if_its_label_agrees():
    for names in (("Cancer", "Healthy"), ("Healthy", "Cancer"), ("Cancer", "No cancer")):
        with pytest.raises(InputError, match="--positive"):
            classes(column([0, 1], value_labels=dict(zip("01", names, strict=True))))
    agreeing = column([0, 1], value_labels={"0": "No cancer", "1": "Cancer"})
    assert classes(agreeing).positive == ("Cancer",)


def test_each_result_of_a_test_needs_a_side():
    test = column(["+", "++", "-", "±", "++"])
    with pytest.raises(InputError, match=r'"\+\+" \(rows 2, 5\)') as refusal:
        classes(test, "+", "-", inconclusive=())
    (doubt,) = refusal.value.doubts
    assert [answer.options for answer in doubt.answers] == [
        {"test_positive": ["++"]},
        {"test_negative": ["++"]},
        {"inconclusive": ["±", "++"]},
        {"missing": ["++"]},
    ]


def test_identifiers_given_as_truth_are_not_listed():
    with pytest.raises(InputError, match="100 different values") as refusal:
        classes(column([f"MRN{i}" for i in range(100)]))
    assert "MRN" not in str(refusal.value)


@pytest.mark.parametrize("dtype", [bool, np.int64, np.float64])
def test_classes_take_two_bytes_a_row(dtype):
    truth = column((np.arange(10**6) % 2).astype(dtype))
    tracemalloc.start()
    classes(truth)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2.2 * 10**6


def test_groups_are_sorted_and_folded():
    found = labels(column(["b", "10", "B ", "2", "2.0", "NA"]))
    assert (found.names, found.codes.tolist()) == (("2", "10", "b"), [2, 1, 2, 0, 0, -1])


def test_identifiers_are_kept_apart():
    found = labels(column(["01", "1", " １", "a", "A", "", "10", "9"]), exact=True)
    assert found.names == ("01", "1", "9", "10", "A", "a")
    assert found.codes.tolist() == [0, 1, 1, 5, 4, -1, 3, 2]
    for gap in (None, float("nan")):
        assert labels(column([2**60, 2**60 + 1, gap]), exact=True).codes.tolist() == [0, 1, -1]
    for rounded in (1.1e17, "1.10101E+17"):
        with pytest.raises(InputError, match="lose their last digits"):
            labels(column([rounded]), exact=True)
    with pytest.raises(InputError, match="spreadsheet error"):
        labels(column(["a", "#REF!"]), exact=True)


def test_a_mistyped_label_is_pointed_at():
    with pytest.raises(InputError, match=r'row 3 \("cancre"\)'):
        classes(column(["cancer", "normal", "cancre", "cancer", "normal"]), "cancer")
