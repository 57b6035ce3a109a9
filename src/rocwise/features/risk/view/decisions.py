"""Net benefit, against treating everyone and treating no one."""

from collections.abc import Iterator

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.features.risk.decision import BenefitPair, DecisionCurve
from rocwise.features.risk.thresholds import RARE
from rocwise.features.risk.view.calibrations import MOST_WITH_INTERVALS, titled, weighting
from rocwise.present.charts import Axis, Line, LineChart, Ribbon
from rocwise.present.records import Cell, Column, Listing, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label

THRESHOLD, NET_BENEFIT = Message("risk.threshold"), Message("risk.net_benefit")
TREAT_ALL, TREAT_NONE = Message("risk.treat_all"), Message("risk.treat_none")


def answer(found: DecisionCurve) -> list[Text]:
    """Say over which thresholds each model beat both fixed policies."""
    said: list[Text] = []
    for name in found.models:
        if ends := found.useful_range(name):
            key = "risk.answer_useful" if found.clearly_useful(name) else "risk.answer_unclear"
            said.append(Message(key, name=name, low=ends[0], high=ends[1]))
        else:
            said.append(Message("risk.answer_not_useful", name=name))
    return said


def tables(found: DecisionCurve) -> list[Table]:
    """Tabulate each model at a few thresholds and, if there are several, their differences."""
    subjects = 1000 if found.prevalence < RARE else 1

    def cell(estimate: Estimate) -> Number:
        value, low, high = (subjects * x for x in (estimate.value, estimate.low, estimate.high))
        return Number(value, "index", low, high, words.method_name(estimate))

    def title(name: Text) -> Text:
        scaled = name if subjects == 1 else Message("risk.per_thousand", title=name)
        return words.with_level(scaled, found.level)

    benefits: list[list[Cell]] = []
    differences: list[list[Cell]] = []
    for place in found.tabulated:
        threshold = Number(float(found.thresholds[place]), "rate")
        own = [found.estimate(each, place) for each in found.models.values()]
        gaps = [found.estimate(pair.difference, place) for pair in found.pairs]
        everyone = Number(subjects * float(found.treat_all[place]), "index")
        benefits.append([threshold, everyone, *map(cell, own)])
        differences.append([threshold, *map(cell, gaps)])
    footnotes = [Message("risk.footnote_benefit"), *_weighting(found)]
    listed = [Table(title(NET_BENEFIT), [THRESHOLD, TREAT_ALL, *found.models], benefits, footnotes)]
    if found.pairs:
        header = [THRESHOLD, *map(_pair_name, found.pairs)]
        named = title(Message("risk.differences_title"))
        listed.append(Table(named, header, differences, detail=len(found.pairs) > 1))
    return listed


def listing(found: DecisionCurve) -> Listing:
    """List every threshold, for a workbook."""

    def columns() -> list[Column]:
        gaps = [(_pair_name(pair), pair.difference) for pair in found.pairs]
        listed = [Column(THRESHOLD, found.thresholds, "percent")]
        listed.append(Column(TREAT_ALL, found.treat_all, "index"))
        for name, benefit in [*found.models.items(), *gaps]:
            listed.append(Column(name, benefit.value, "index"))
            listed.append(Column(label("lower_limit", name=name), benefit.low, "index"))
            listed.append(Column(label("upper_limit", name=name), benefit.high, "index"))
        return listed

    return Listing(Message("risk.every_threshold"), columns, _weighting(found))


def methods(found: DecisionCurve) -> Iterator[Text]:
    """Describe how net benefit was judged."""
    yield Message("risk.method_benefit")
    yield Message("risk.method_benefit_intervals", level=found.level)
    if found.pairs:
        yield Message("risk.method_differences")
    yield from _weighting(found)
    if found.clustered:
        yield Message("risk.method_clusters")


def chart(found: DecisionCurve) -> LineChart:
    """Draw the thresholds at which any model still does some good."""
    x, band = found.thresholds, label("band_pointwise", level=found.level)
    full = len(found.models) <= MOST_WITH_INTERVALS
    lines = [
        Line(name, x, each.value, ribbon=Ribbon(band, x, each.low, each.high) if full else None)
        for name, each in found.models.items()
    ]
    lines.append(Line(TREAT_ALL, x, found.treat_all, "reference"))
    lines.append(Line(TREAT_NONE, x, np.zeros_like(x), "reference"))
    helpful = np.any([each.value > 0.05 * found.prevalence for each in found.models.values()], 0)
    last = max(1.2 * x[helpful].max(initial=0), 2 * found.prevalence, x[found.tabulated[-1]])
    return LineChart(
        titled(Message("risk.decision_title"), list(found.models)),
        [*words.caption(found.sample), *_weighting(found)],
        Axis(Message("risk.threshold_axis"), "percent", (0, min(float(last), 1))),
        Axis(NET_BENEFIT, "number", (-0.2 * found.prevalence, 1.15 * found.prevalence)),
        lines,
    )


def _weighting(found: DecisionCurve) -> list[Text]:
    return weighting(found.prevalence if found.prevalence_stated else None)


def _pair_name(pair: BenefitPair) -> Text:
    return label("minus", first=pair.first, second=pair.second)
