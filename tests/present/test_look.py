"""The options of figures are understood as users mean them, or refused."""

import doctest

import pytest

from rocwise.present import breaking, look, progress
from rocwise.present.charts import lines
from rocwise.present.figures import export, plotting
from rocwise.present.look import Look
from rocwise.text import InputError


@pytest.mark.parametrize(
    "size",
    ["4x3", (4, 3), [4.0, 3.0], "4 X 3 in", "101.6x76.2", "10.16×7.62cm", "4inx76.2mm",
     "1200x900", "1200*900px", "４ｘ３"],
)  # fmt: skip
def test_a_size_is_read_in_its_unit_or_the_likely_one(size):
    assert Look(size=size).inches == pytest.approx((4, 3))


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"size": "large"}, "bad_size"),
        ({"size": 4}, "bad_size"),
        ({"size": (4, 3, 2)}, "bad_size"),
        ({"size": (-4, 3)}, "bad_size"),
        ({"size": (float("nan"), 3)}, "bad_size"),
        ({"size": "0x3"}, "size_out_of_range"),
        ({"size": "89x89in"}, "size_out_of_range"),
        ({"size": "9" * 400 + "x3"}, "size_out_of_range"),
        ({"size": "20x20", "dpi": 1200}, "too_many_pixels"),
        ({"dpi": 0}, "bad_dpi"),
        ({"dpi": "300"}, "bad_dpi"),
        ({"dpi": float("nan")}, "bad_dpi"),
        ({"colours": "red,reddish"}, "bad_colour"),
        ({"colours": [None]}, "bad_colour"),
        ({"colours": "none"}, "bad_colour"),
        ({"font": 12}, "font_not_a_name"),
        ({"band": "no"}, "not_a_switch"),
    ],
)
def test_what_cannot_be_drawn_is_refused(options, code):
    with pytest.raises(InputError) as caught:
        Look(**options)
    assert caught.value.code == code
    assert str(caught.value)


@pytest.mark.parametrize(
    "colours", ["red, #00f", ["red", "blue"], ("red,blue",), [(1, 0, 0), "0000ff"]]
)
def test_colours_may_be_listed_in_several_ways(colours):
    assert Look(colours=colours).colours == ("#ff0000", "#0000ff")


@pytest.mark.parametrize("module", [breaking, export, lines, look, plotting, progress])
def test_the_examples_in_docstrings_run(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted > 0
    assert outcome.failed == 0
