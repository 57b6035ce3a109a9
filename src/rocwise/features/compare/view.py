"""Markers or samples set against each other."""

import math
from collections.abc import Iterator
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.core.result import describe, unique
from rocwise.features.areas.view import range_name
from rocwise.features.compare.comparison import Comparison, Pair
from rocwise.present.charts import ForestChart, LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term

MOST_PAIRS_DRAWN = 15


@describe.register
def _comparison(comparison: Comparison) -> list[Section]:
    return [section(comparison)]


def _curves(comparison: Comparison) -> list[CurveData]:
    return [curve.data for curve in comparison.curves]


def section(comparison: Comparison) -> Section:
    own, title = _curves(comparison), Message("compare.comparison_title")
    alike = all(curve.sample == own[0].sample for curve in own)
    directions = unique(curves.direction(curve) for curve in own)
    data = words.data_table(own[0].sample, directions) if alike else _data_of_each(comparison)
    return Section(
        title=title,
        answer=list(_answer(comparison)),
        notes=comparison.notes,
        data=data,
        tables=[curves.auc_table(own), _differences(comparison)],
        methods=[
            *(each for curve in own for each in methods.of_curve(curve)),
            *methods_of(comparison),
        ],
        charts={
            "roc": partial(overlay, comparison, title),
            "forest": partial(_forest, comparison),
        },
        reported=["roc", "forest"],
    )


def _data_of_each(comparison: Comparison) -> Table:
    rows = [
        [label("pair", first=curve.name, second=name), value]
        for curve in _curves(comparison)
        for name, value in curves.data_table(curve).rows
    ]
    return Table(label("data"), (), rows)


def _area(comparison: Comparison) -> Text:
    if (span := comparison.span) is None:
        return term("auc")
    return Message("compare.partial_over", range=range_name(span.axis, (span.low, span.high)))


def _answer(comparison: Comparison) -> Iterator[Text]:
    if (joint := comparison.joint) and math.isnan(joint.p_value):
        yield Message("compare.answer_no_joint", n=len(comparison.curves))
    elif joint:
        yield Message(
            "compare.answer_joint_hotelling" if joint.variance_df else "compare.answer_joint",
            area=_area(comparison),
            n=len(comparison.curves),
            statistic=joint.statistic,
            df=joint.df,
            variance_df=joint.variance_df,
            p=words.p_value(joint.p_value),
        )
    pair = min(comparison.pairs, key=lambda pair: pair.p_value)
    several = len(comparison.pairs) > 1
    yield Message(
        "compare.answer_clearest_difference" if several else "answers.difference",
        area=_area(comparison),
        first=pair.first,
        second=pair.second,
        difference=words.stated(pair.difference, "index"),
        p=words.p_value(pair.p_holm),
    )


def _pair_name(pair: Pair) -> Text:
    return label("minus", first=pair.first, second=pair.second)


def _differences(comparison: Comparison) -> Table:
    several = len(comparison.pairs) > 1
    header: list[Text] = [
        "",
        "n",
        Message("compare.first"),
        Message("compare.second"),
        label("difference"),
        "p",
    ]
    rows: list[list[Cell]] = [
        [
            _pair_name(pair),
            Number(pair.n_cases + pair.n_controls, "count"),
            Number(pair.first_auc, "index"),
            Number(pair.second_auc, "index"),
            words.number(pair.difference, "index"),
            Number(pair.p_value, "p"),
        ]
        for pair in comparison.pairs
    ]
    if several:
        header.append(Message("compare.holm"))
        for row, pair in zip(rows, comparison.pairs, strict=True):
            row.append(Number(pair.p_holm, "p"))
    title = Message("compare.differences_title", area=_area(comparison))
    title_with_level = words.with_level(title, comparison.settings.level)
    return Table(title_with_level, header, rows, [_design(comparison)])


def _design(comparison: Comparison) -> Message:
    if comparison.paired:
        return Message("compare.footnote_paired")
    return (
        Message("compare.footnote_linked")
        if comparison.linked
        else Message("compare.footnote_unpaired")
    )


def methods_of(comparison: Comparison) -> Iterator[Message]:
    drawn = methods.resamples(comparison.settings, comparison.curves[0].data.is_clustered)
    for pair in comparison.pairs:
        method = pair.difference.method
        if method == "square_and_add" and not comparison.paired:
            method = "unpaired"
        yield Message(
            f"compare.method_difference_{method}", area=_area(comparison), resamples=drawn
        )
    if comparison.paired:
        yield Message("compare.method_paired_rows")
    if len(comparison.pairs) > 1:
        yield Message("compare.method_holm")
    if comparison.joint and not math.isnan(comparison.joint.p_value):
        yield Message(f"compare.method_joint_{comparison.joint.method}")
    if comparison.few_clusters:
        yield Message("compare.method_few_clusters")


def _caption(comparison: Comparison) -> list[Text]:
    samples = {curve.sample for curve in _curves(comparison)}
    if len(samples) == 1:
        return words.caption(*samples)
    return [
        words.pair(curve.name, each)
        for curve in _curves(comparison)
        for each in words.caption(curve.sample)
    ]


def overlay(comparison: Comparison, title: Text) -> LineChart:
    lines = [curves.line(c, curves.with_auc(c.name, c)) for c in _curves(comparison)]
    lower = unique(curves.direction(c.data) for c in comparison.curves if c.direction == "lower")
    return roc_chart(title, [*_caption(comparison), *lower], lines)


def _forest(comparison: Comparison) -> ForestChart:
    own = [(curve.name, words.number(curve.auc, "index")) for curve in _curves(comparison)]
    gaps = [(_pair_name(pair), words.number(pair.difference, "index")) for pair in comparison.pairs]
    panels = [ForestChart.Panel(term("auc"), own, 0.5)]
    if len(gaps) <= MOST_PAIRS_DRAWN:
        panels.append(
            ForestChart.Panel(Message("compare.differences_title", area=_area(comparison)), gaps, 0)
        )
    title = words.with_level(Message("compare.forest_title"), comparison.settings.level)
    return ForestChart(title, _caption(comparison), panels)
