"""What prevalence does to a test, in sentences, cells and pictures."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from rocwise.analysis.options import SMALLEST_RATE
from rocwise.analysis.views import words
from rocwise.analysis.views.words import label, term
from rocwise.present import charts as figures
from rocwise.present.records import Number
from rocwise.stats.measures import PROPORTIONS, Cells, fraction, measure, whole_parts
from rocwise.text import Message, Text, format_number

if TYPE_CHECKING:
    from rocwise.analysis.point import Point
    from rocwise.analysis.prevalence import AtPrevalence

Drawing = Callable[["AtPrevalence", list[Text]], figures.Chart]
PREDICTIVE = ("ppv", "npv", "accuracy")
PREDICTIVE_HEADER = (*map(term, PREDICTIVE), label("after_negative"))


def sentence(at: "AtPrevalence") -> Message:
    tp, fp = at.expected["tp"], at.expected["fp"]
    return Message(
        "answers.people",
        prevalence=_prevalence(at),
        population=at.population,
        positive=_people(tp + fp),
        tp=_people(tp),
    )


def _prevalence(at: "AtPrevalence") -> str:
    """Write a stated prevalence as it was typed, and the sample's own rounded."""
    return format_number(
        at.prevalence, "percent" if at.prevalence == at._point.prevalence else "rate"
    )


def _people(expected: float) -> float:
    return round(expected) if expected >= 10 else expected


def predictive_cells(at: "AtPrevalence") -> list[Number]:
    return [words.number(getattr(at, name), "percent") for name in (*PREDICTIVE, "after_negative")]


def expected_cells(at: "AtPrevalence") -> list[Number]:
    return [Number(count, "count") for count in at.expected.values()]


def anatomy(name: str) -> figures.Anatomy:
    numerator, denominator = PROPORTIONS.get(name) or _RATIOS[name]
    return figures.Anatomy(name, words.style_of(name), numerator, denominator)


# A likelihood ratio divides each of its two cells by the size of that cell's class.
_RATIOS = {"lr_positive": (("tp",), ("fp",)), "lr_negative": (("fn",), ("tn",))}


def charts(point: "Point", at: "AtPrevalence | None") -> dict[str, Callable[[], figures.Chart]]:
    """Offer each kind of picture: at a stated prevalence, or else at the sample's own."""

    def draw(kind: Drawing) -> figures.Chart:
        shown = at or point.at_prevalence(point.prevalence or 0.5)
        rates = {name: getattr(point, name).value for name in ("sensitivity", "specificity")}
        caption = [label("caption_rates", **rates), *_source(point)]
        if at is None and point.prevalence is not None:
            caption.append(
                label("caption_own_prevalence" + "_conclusive" * bool(point.inconclusive))
            )
        return kind(shown, caption)

    kinds: dict[str, Drawing] = {
        "icons": _icons,
        "matrix": _expected_matrix,
        "tree": _tree,
        "prevalence": _curves,
        "fagan": _fagan,
    }
    offered: dict[str, Callable[[], figures.Chart]] = {
        name: partial(draw, kind) for name, kind in kinds.items()
    }
    if at is None and point.tp is not None:
        del offered["matrix"]
        return {
            "matrix": partial(_matrix, label("table_title"), _source(point), point._cells),
            **offered,
        }
    return offered


def _source(point: "Point") -> list[Text]:
    said: list[Text] = []
    if point.cutoff is not None:
        rule = words.rule_of(point)
        said.append(label("caption_cutoff", name=point.name, criterion=point.criterion, rule=rule))
    if point.fold_cutoffs:
        said.append(
            Message("crossval.caption_chosen" if point.chosen else "crossval.caption_preset")
        )
    elif point.chosen:
        said.append(label("caption_chosen"))
    said += words.caption(point.sample)
    if point.inconclusive:
        said.append(label("caption_inconclusive", **point.inconclusive))
    return said


def _title(kind: str, at: "AtPrevalence") -> Message:
    return label(f"{kind}_title", population=at.population, prevalence=_prevalence(at))


def _matrix(title: Text, caption: list[Text], cells: Cells) -> figures.MatrixChart:
    panels = [
        (
            anatomy(name),
            Number(float(measure(name, cells)), "percent", fraction=fraction(name, cells)),
        )
        for name in PROPORTIONS
    ]
    return figures.MatrixChart(title, caption, cells._asdict(), panels)


def _expected_matrix(at: "AtPrevalence", caption: list[Text]) -> figures.MatrixChart:
    return _matrix(_title("matrix", at), caption, Cells(**at.expected))


def _icons(at: "AtPrevalence", caption: list[Text]) -> figures.IconChart:
    # The fewest icons that show ten of the rarer class, and one of every cell that has a person.
    rarer = min(at.prevalence, 1 - at.prevalence)
    least = min((n / at.population for n in at.expected.values() if n >= 1), default=1)
    enough = (n for n in (100, 1000) if n * min(rarer / 10, least) > 0.99 or 10 * n > at.population)
    total = next(enough, 10_000)
    icons = whole_parts(at._point._cells.at_prevalence(at.prevalence), total)
    return figures.IconChart(
        _title("icons", at),
        [sentence(at), *caption],
        at.expected,
        {cell: int(count) for cell, count in icons._asdict().items()},
        at.population / total,
    )


def _tree(at: "AtPrevalence", caption: list[Text]) -> figures.TreeChart:
    rates = {name: float(measure(name, Cells(**at.expected))) for name in PROPORTIONS}
    return figures.TreeChart(_title("tree", at), [sentence(at), *caption], at.expected, rates)


def _curves(at: "AtPrevalence", caption: list[Text]) -> figures.PrevalenceChart:
    ends = np.array([min(1e-4, at.prevalence), max(0.999, at.prevalence)])
    first, last = ends / (1 - ends)
    odds = np.geomspace(first, last, 70)
    grid = np.unique(np.r_[odds / (1 + odds), at.prevalence].clip(SMALLEST_RATE, 1 - 1e-16))
    along = [at._point.at_prevalence(prevalence) for prevalence in grid]
    lines = []
    for name in PREDICTIVE:
        here = getattr(at, name)
        value, low, high = np.array(
            [[e.value, e.low, e.high] for e in (getattr(a, name) for a in along)]
        ).T
        ribbon = figures.Ribbon(None, grid, low, high) if here.low <= here.high else None
        mark = figures.Mark(format_number(here.value, "percent"), at.prevalence, here.value)
        lines.append(figures.Line(term(name), grid, value, ribbon=ribbon, marks=[mark]))
    if at.accuracy.confidence_level is not None:
        caption = [*caption, label("caption_bands", level=at.accuracy.confidence_level)]
    return figures.PrevalenceChart(label("prevalence_title"), caption, lines, at.prevalence)


def _fagan(at: "AtPrevalence", caption: list[Text]) -> figures.FaganChart:
    ratios = at._point.lr_positive.value, at._point.lr_negative.value
    after = at.after_positive.value, at.after_negative.value
    return figures.FaganChart(label("fagan_title"), caption, at.prevalence, *ratios, *after)
