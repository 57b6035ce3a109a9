"""Markers, tests and subgroups set against each other."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rocwise.analysis.result import unique
from rocwise.analysis.views import areas, curve_charts, curves, methods, words
from rocwise.analysis.views.words import label, term
from rocwise.present.charts import ForestChart, RocChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text

if TYPE_CHECKING:
    from rocwise.analysis.comparison import Comparison, Pair
    from rocwise.analysis.paired_tests import PairedTests
    from rocwise.analysis.subgrouping import Subgroups


def section(comparison: "Comparison") -> Section:
    own, title = comparison.curves, label("comparison_title")
    alike = all(curve.sample == own[0].sample for curve in own)
    directions = unique(label(curve.direction, name=curve._marker) for curve in own)
    data = words.data_table(own[0].sample, directions) if alike else _data_of_each(comparison)
    return Section(
        title=title,
        answer=list(_answer(comparison)),
        notes=comparison.notes,
        data=data,
        tables=[curves.auc_table(own), _differences(comparison)],
        methods=[
            *(each for curve in own for each in methods.of_curve(curve)),
            *_methods(comparison),
        ],
        charts={
            "roc": partial(_overlay, comparison, title),
            "forest": partial(_forest, comparison),
        },
        reported=["roc", "forest"],
    )


def _data_of_each(comparison: "Comparison") -> Table:
    rows = [
        [label("pair", first=curve.name, second=name), value]
        for curve in comparison.curves
        for name, value in curves.data_table(curve).rows
    ]
    return Table(label("data"), (), rows)


def _area(comparison: "Comparison") -> Text:
    if (span := comparison.span) is None:
        return term("auc")
    return label("partial_over", range=areas.range_name(span.axis, (span.low, span.high)))


def _answer(comparison: "Comparison") -> Iterator[Text]:
    if (joint := comparison.joint) and math.isnan(joint.p_value):
        yield Message("answers.no_joint", n=len(comparison.curves))
    elif joint:
        yield Message(
            "answers.joint_hotelling" if joint.variance_df else "answers.joint",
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
        "answers.clearest_difference" if several else "answers.difference",
        area=_area(comparison),
        first=pair.first,
        second=pair.second,
        difference=words.stated(pair.difference, "index"),
        p=words.p_value(pair.p_holm),
    )


def _pair_name(pair: "Pair") -> Text:
    return label("minus", first=pair.first, second=pair.second)


def _differences(comparison: "Comparison") -> Table:
    several = len(comparison.pairs) > 1
    rows = [
        [
            _pair_name(pair),
            Number(pair.n_cases + pair.n_controls, "count"),
            Number(pair.first_auc, "index"),
            Number(pair.second_auc, "index"),
            words.number(pair.difference, "index"),
            *(Number(p, "p") for p in (pair.p_value, pair.p_holm)[: 1 + several]),
        ]
        for pair in comparison.pairs
    ]
    header: list[Text] = [
        "",
        "n",
        label("first"),
        label("second"),
        label("difference"),
        "p",
        *[label("holm")] * several,
    ]
    title = words.with_level(
        label("differences_title", area=_area(comparison)), comparison._settings.level
    )
    design = "paired" if comparison.paired else "linked" if comparison._linked else "unpaired"
    return Table(title, header, rows, [label(f"footnote_{design}")])


def _methods(comparison: "Comparison") -> Iterator[Message]:
    drawn = methods.resamples(comparison._settings, comparison.curves[0]._patients is not None)
    for pair in comparison.pairs:
        method = pair.difference.method
        if method == "square_and_add" and not comparison.paired:
            method = "unpaired"
        yield methods.sentence(f"difference_{method}", area=_area(comparison), resamples=drawn)
    if comparison.paired:
        yield methods.sentence("paired_rows")
    if len(comparison.pairs) > 1:
        yield methods.sentence("holm")
    if comparison.joint and not math.isnan(comparison.joint.p_value):
        yield methods.sentence(f"joint_{comparison.joint.method}")
    if comparison._few_clusters:
        yield methods.sentence("few_clusters")


def _caption(comparison: "Comparison") -> list[Text]:
    samples = {curve.sample for curve in comparison.curves}
    if len(samples) == 1:
        return words.caption(*samples)
    return [
        label("pair", first=curve.name, second=each)
        for curve in comparison.curves
        for each in words.caption(curve.sample)
    ]


def _overlay(comparison: "Comparison", title: Text) -> RocChart:
    lines = [curve_charts.line(c, curve_charts.with_auc(c.name, c)) for c in comparison.curves]
    lower = unique(
        label("lower", name=c._marker) for c in comparison.curves if c.direction == "lower"
    )
    return RocChart(title, [*_caption(comparison), *lower], lines)


def _forest(comparison: "Comparison") -> ForestChart:
    own = [(curve.name, words.number(curve.auc, "index")) for curve in comparison.curves]
    gaps = [(_pair_name(pair), words.number(pair.difference, "index")) for pair in comparison.pairs]
    panels = [
        ForestChart.Panel(term("auc"), own, 0.5),
        ForestChart.Panel(label("differences_title", area=_area(comparison)), gaps[:15], 0),
    ]
    title = words.with_level(label("forest_title"), comparison._settings.level)
    return ForestChart(title, _caption(comparison), panels[: 1 + (len(gaps) <= 15)])


def subgroups(groups: "Subgroups") -> Section:
    overall, own = groups.overall, list(groups.curves.values())
    title = label("subgroups_title", name=overall.name, by=groups.by)
    shown = curves.section(own[0]) if groups.comparison is None else section(groups.comparison)
    held = [methods.sentence("subgroups_reselect")]
    tables = [
        curves.measure_table(
            label("common_cutoff_title", rule=words.rule_of(common)),
            [common, *(points[index] for points in groups.points.values())],
            curves.HEADLINE,
            curves.provenance([common]) + held * (common.interval == "reselect"),
            names=[label("everyone"), *groups.points],
        )
        for index, common in enumerate(groups.common)
    ]
    described = [*methods.of_curve(overall), *methods.of_points(groups.common, projected=False)]
    described += [each for curve in own for each in methods.of_auc(curve)]
    described.append(methods.sentence("subgroups", by=groups.by))
    used = {point.interval for point in groups.common}
    described += [methods.sentence(f"subgroups_{i}") for i in ("adjusted", "reselect") if i in used]
    charts = dict(shown.charts)
    if groups.comparison is not None:
        described += _methods(groups.comparison)
        charts = {
            "subgroups": partial(_overlay, groups.comparison, title),
            "forest": charts["forest"],
        }
    return replace(
        shown,
        title=title,
        notes=groups.notes,
        data=curves.data_table(overall),
        tables=[*shown.tables, *tables],
        methods=described,
        charts=charts,
        reported=list(charts)[:2],
    )


def paired_tests(both: "PairedTests") -> Section:
    first, second = (test.name for test in both.tests)
    gaps = {name: getattr(both, name) for name in ("sensitivity", "specificity")}
    level, name = (
        both.sensitivity.difference.confidence_level,
        label("minus", first=first, second=second),
    )
    rows: list[list[Cell]] = [
        [
            term(measure),
            Number(gap.n, "count"),
            *(Number(rate, "percent") for rate in (gap.first, gap.second)),
            label("versus", first=gap.only_first, second=gap.only_second),
            words.number(gap.difference, "percent"),
            Number(gap.p_value, "p"),
        ]
        for measure, gap in gaps.items()
    ]
    header: list[Text] = [
        "",
        "n",
        first or "",
        second or "",
        label("discordant"),
        label("difference"),
        "p",
    ]
    panel = ForestChart.Panel(
        name, [(term(m), words.number(g.difference, "percent")) for m, g in gaps.items()], 0
    )
    title = label("tests_title")
    return Section(
        title=title,
        answer=[
            Message(
                "answers.difference",
                area=term(measure),
                first=first,
                second=second,
                difference=words.stated(gap.difference, "percent"),
                p=words.p_value(gap.p_value),
            )
            for measure, gap in gaps.items()
        ],
        notes=both.notes,
        data=words.data_table(both.sample),
        tables=[Table(words.with_level(name, level), header, rows, [label("footnote_discordant")])],
        methods=[
            methods.SOFTWARE,
            *(each for test in both.tests for each in methods.of_sample(test.sample, test.name)),
            methods.sentence("mcnemar", level=level),
            *([methods.sentence("effective_sizes")] if both.sample.n_patients else []),
        ],
        charts={
            "forest": partial(
                ForestChart, words.with_level(title, level), words.caption(both.sample), [panel]
            )
        },
        reported=["forest"],
    )
