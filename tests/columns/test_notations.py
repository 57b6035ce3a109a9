"""What laboratories write around a number."""

from dataclasses import replace

import pytest

from rocwise.columns import DoubtError, scores, take
from rocwise.text import InputError


def read(cells):
    return scores(take(cells, None, "marker"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["7.2 µg/L", "3.1 μg/L", "4 ug/L"], [7.2, 3.1, 4]),
        (["7.2↑ mg/L", "3.1 mg/L", "1.5 ↓mg/L"], [7.2, 3.1, 1.5]),
        (["7,2 +", "3,1", "1,5 -"], [7.2, 3.1, 1.5]),
        (["7.2 MG/DL", "3.1 mg/dL", "1.5 mg/dl"], [7.2, 3.1, 1.5]),
        (["7.2 10⁹/L", "3.1 10⁹/L"], [7.2, 3.1]),
        (["1:40", "neg."], [40, 0]),
        (["7.2 H", "3.1 N", "1.5 L"], [7.2, 3.1, 1.5]),
        (["7.2(+)", "1.1（±）", "0.2 (-)"], [7.2, 1.1, 0.2]),
        (["×160", "x40", "neg"], [160, 40, 0]),
        (["1:1,280", "1:160(+)", "(-)"], [1280, 160, 0]),
    ],
)
def test_flags_units_and_titres_are_set_aside(cells, values):
    assert read(cells).values.tolist() == values


def test_a_titres_limit_may_follow_its_colon():
    found = read(["1:<40", "1:80", "1:≥1280"])
    assert (found.below, found.values[1], found.above) == (40, 80, 1280)


@pytest.mark.parametrize("grades", [("-", "+-", "+1", "+2"), ("阴性", "弱阳性", "+", "++")])
def test_grades_are_put_in_order(grades):
    assert read(grades[::-1]).grades == grades


def test_a_plus_in_brackets_is_not_tied_with_a_bare_one():
    with pytest.raises(InputError, match="--order"):
        read(["negativ", "(+)", "+", "++"])


def test_8_and_9_beyond_a_rating_scale_are_asked_about():
    column = replace(take([0, 1, 2, 3, 4, 8, 8, 9], None, "rating"), may_hold_codes=True)
    with pytest.raises(DoubtError, match="--missing 9 --missing 8"):
        scores(column)


@pytest.mark.parametrize("units", [("mU/L", "MU/L"), ("g/L", "G/l"), ("mM", "mm")])
def test_units_that_differ_by_their_case_are_refused(units):
    with pytest.raises(InputError) as refusal:
        scores(take([f"2.5 {units[0]}", f"<1 {units[0]}", f"4.1{units[1]} H"], None, "marker"))
    assert refusal.value.code == "mixed_units"
