"""A table's measures as cells and words."""

from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.present.records import Number
from rocwise.stats.measures import PROPORTIONS, fraction
from rocwise.text import Message, Style, Text
from rocwise.views import words
from rocwise.views.words import term

HEADLINE = ("sensitivity", "specificity", "lr_positive", "lr_negative")
PREDICTIVE_HEADER = (term("ppv"), term("npv"), term("accuracy"), Message("tables.after_negative"))


def style_of(measure: str) -> Style:
    if measure in (*PROPORTIONS, "balanced_accuracy"):
        return "percent"
    return "ratio" if measure in ("lr_positive", "lr_negative", "odds_ratio") else "index"


def measure_cell(point: Point, name: str) -> Number:
    counts = None if point.sample and point.sample.weights else point.counts
    counted = fraction(name, counts) if counts and name in PROPORTIONS else None
    return words.number(point.measured.estimates[name], style_of(name), counted)


def corrected_cell(point: Point, name: str) -> Number:
    corrected = point.measured.estimates[name].corrected
    assert corrected is not None
    return Number(corrected, style_of(name))


def stated_rates(point: Point) -> dict[str, Text]:
    return {
        "sensitivity": words.stated(point.sensitivity, "percent"),
        "specificity": words.stated(point.specificity, "percent"),
    }


def predictive_cells(at: AtPrevalence) -> list[Number]:
    estimates = at.ppv, at.npv, at.accuracy, at.after_negative
    return [words.number(each, "percent") for each in estimates]


def expected_cells(at: AtPrevalence) -> list[Number]:
    return [Number(n, "count") for n in at.people.values()]
