"""One marker's, or one test's, subgroups set against each other."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rocwise.core.result import describe
from rocwise.features.compare import view as comparisons
from rocwise.features.compare.comparison import Comparison
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.rows import rows_of
from rocwise.features.cutoffs.view import sentences
from rocwise.features.subgroups.gaps import GroupResults
from rocwise.features.subgroups.subgroups import Subgroups
from rocwise.features.subgroups.view import rates
from rocwise.features.subgroups.yes_no import SubgroupResults
from rocwise.present.charts import Chart, LineChart, Mark, roc_chart
from rocwise.present.records import Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words


@describe.register
def _subgroups(groups: Subgroups) -> list[Section]:
    overall, own = groups.overall.data, [curve.data for curve in groups.curves.values()]
    title = Message("subgroups.title", name=overall.name, by=groups.by)
    answer: list[Text] = []
    tables = [curves.auc_table(own, detail=bool(groups.common))]
    described: list[Text] = [*methods.of_curve(overall), *sentences.methods_of(groups.common)]
    described += [each for curve in own for each in methods.of_auc(curve)]
    described.append(Message("subgroups.method_subgroups", by=groups.by))
    charts: dict[str, Callable[[], Chart]] = {"subgroups": partial(_curves, groups, title)}
    if groups.comparison is not None:
        compared = comparisons.section(groups.comparison)
        answer += [words.pair(overall.name, compared.answer[0]), *compared.answer[1:]]
        tables += [replace(table, detail=True) for table in compared.tables[1:]]
        described += comparisons.methods_of(groups.comparison)
        charts["forest"] = partial(_forest, groups.comparison, title)
    if groups.common:
        first, results = groups.common[0], groups.at_cutoffs[0]
        if gaps := rates.answer(results, groups.labels):
            at = Message("subgroups.answer_at", name=overall.name, criterion=first.criterion)
            answer += [at, *gaps]
        tables += _at_cutoffs(groups)
        described += [*_held(groups.common), *rates.methods(results)]
        if any(point.interval == "adjusted" for point in groups.common):
            described.append(Message("subgroups.method_subgroups_adjusted"))
        caption = [sentences.caption(first), *words.caption(overall.sample)]
        charts["gaps"] = partial(rates.forest, title, caption, results, groups.labels)
    data = curves.data_table(overall)
    return [Section(title, answer, groups.notes, data, tables, described, charts, ["subgroups"])]


@describe.register
def _subgroup_results(result: SubgroupResults) -> list[Section]:
    title = Message("subgroups.title", name=result.name, by=result.by)
    results, sample = GroupResults(result.groups, result.gaps), result.sample
    section = Section(
        title=title,
        answer=rates.answer(results, result.labels),
        notes=result.notes,
        data=words.data_table(sample),
        tables=rates.tables(title, results, result.labels, result.level, (), detail=False),
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(sample, result.name),
            *rates.methods(results),
        ],
        charts={
            "gaps": partial(rates.forest, title, words.caption(sample), results, result.labels)
        },
        reported=["gaps"],
    )
    return [section]


def _at_cutoffs(groups: Subgroups) -> list[Table]:
    """The first cutoff's table is shown, and the others' are folded."""
    by_cutoff = dict(zip((point.cutoff for point in groups.common), groups.at_cutoffs, strict=True))
    aucs, tables = {name: curve.auc for name, curve in groups.curves.items()}, []
    for place, row in enumerate(rows_of(groups.common)):
        point = row.point
        title = Message(
            "subgroups.common_cutoff_title",
            name=point.name,
            criterion=point.criterion,
            rule=sentences.rules(row),
        )
        level = point.measured.settings.level
        tables += rates.tables(
            title,
            by_cutoff[point.cutoff],
            groups.labels,
            level,
            [*sentences.provenance([point]), *_held([point])],
            detail=place > 0,
            aucs=aucs,
        )
    return tables


def _held(points: Sequence[CurvePoint]) -> list[Text]:
    reselected = any(point.interval == "reselect" for point in points)
    return [Message("subgroups.method_subgroups_reselect")] if reselected else []


def _curves(groups: Subgroups, title: Text) -> LineChart:
    overall, lines = groups.overall.data, []
    for name, curve in groups.curves.items():
        marks = [
            Mark(None, 1 - point.specificity.value, point.sensitivity.value)
            for point in groups.points.get(name, ())[:1]
        ]
        named = curves.with_auc(f"{overall.name}, {curve.name}", curve.data)
        lines.append(curves.line(curve.data, named, marks))
    caption = curves.caption_of([curve.data for curve in groups.curves.values()])
    for point in groups.common[:1]:
        caption.append(
            Message("subgroups.caption_marks", name=point.name, criterion=point.criterion)
        )
    return roc_chart(title, caption, lines)


def _forest(comparison: Comparison, title: Text) -> Chart:
    chart = comparisons.section(comparison).charts["forest"]()
    return replace(chart, title=words.pair(title, chart.title))
