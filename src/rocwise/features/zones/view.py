"""A table of ranges, with their likelihood ratios."""

from collections.abc import Mapping, Sequence
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.core.result import describe
from rocwise.features.cutoffs.view import charts, sentences
from rocwise.features.zones.grey_zone import GreyZone
from rocwise.features.zones.ranges import Range, Ranges
from rocwise.present.charts import ForestChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import term

_ZONES = {
    "rule_out": Message("zones.rule_out"),
    "grey": Message("zones.grey"),
    "rule_in": Message("zones.rule_in"),
}


@describe.register
def _ranges(ranges: Ranges) -> list[Section]:
    curve = ranges.curve
    title = Message("zones.ranges_title", name=curve.name)
    named: dict[Text, Range] = {each.criterion: each for each in ranges}
    section = Section(
        title=title,
        notes=ranges.notes,
        data=curves.data_table(curve),
        tables=[_table(Message("zones.each_range"), curve, named, [])],
        methods=[*methods.of_curve(curve), Message("zones.method_ranges")],
        charts={"ranges": partial(_forest, title, curve, named)},
        reported=["ranges"],
    )
    return [section]


@describe.register
def _grey_zone(zone: GreyZone) -> list[Section]:
    curve, points = zone.rule_out.curve, list(dict.fromkeys([zone.rule_out, zone.rule_in]))
    title = Message("zones.grey_title", name=curve.name)
    named: dict[Text, Range] = {
        words.pair(_ZONES[name], each.criterion): each
        for name, each in zone.zones.items()
        if name != "grey" or len(points) > 1
    }
    section = Section(
        title=title,
        answer=[_answer(zone)],
        notes=zone.notes,
        data=curves.data_table(curve),
        tables=[_table(Message("zones.each_zone"), curve, named, sentences.provenance(points))],
        methods=[*sentences.of_marker(points), Message("zones.method_grey")],
        charts={"grey-zone": partial(charts.dots, curve, points, len(points))},
        reported=["grey-zone"],
    )
    return [section]


def _answer(zone: GreyZone) -> Message:
    (sensitivity, specificity), point = zone.targets, zone.rule_out
    if zone.rule_in is point and point.chosen:
        return Message(
            "zones.answer_none",
            name=point.name,
            criterion=point.criterion,
            sensitivity=sensitivity,
            specificity=specificity,
        )
    return Message(
        "zones.answer",
        name=point.name,
        rule_out=zone.zones["rule_out"].criterion,
        sensitivity=words.stated(point.sensitivity, "percent"),
        rule_in=zone.rule_in.criterion,
        specificity=words.stated(zone.rule_in.specificity, "percent"),
        share=words.stated(zone.share, "percent"),
    )


def _table(
    title: Text, curve: CurveData, named: Mapping[Text, Range], footnotes: Sequence[Text]
) -> Table:
    rows: list[list[Cell]] = [
        [
            name,
            Number(each.n_cases, "count"),
            Number(each.n_controls, "count"),
            words.number(each.share, "percent"),
            words.number(each.likelihood_ratio, "ratio"),
            words.number(each.probability, "percent"),
        ]
        for name, each in named.items()
    ]
    header: list[Text] = [curve.name, term("cases"), term("controls")]
    header += [Message("zones.share"), Message("zones.ratio"), Message("zones.probability")]
    titled = words.with_level(title, curve.settings.level)
    return Table(titled, header, rows, [*footnotes, Message("zones.footnote_prevalence")])


def _forest(title: Text, curve: CurveData, named: Mapping[Text, Range]) -> ForestChart:
    rows = [(name, words.number(each.likelihood_ratio, "ratio")) for name, each in named.items()]
    panel = ForestChart.Panel(Message("zones.ratio"), rows, 1, logarithmic=True)
    return ForestChart(
        words.with_level(title, curve.settings.level), curves.caption(curve), [panel]
    )
