"""A model's cross-validated results by subgroup."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rocwise.core.result import describe
from rocwise.features.crossval.subgroups import FoldSubgroups
from rocwise.features.crossval.view import charts, pairs
from rocwise.features.crossval.view.cutoff import choice_of, footnote
from rocwise.features.crossval.view.folds import method_of_mean
from rocwise.features.subgroups.view import rates
from rocwise.present.charts import Chart, LineChart, Mark, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import methods, words
from rocwise.views.words import label, term


@describe.register
def _subgroups(found: FoldSubgroups) -> list[Section]:
    title = Message("crossval.subgroups_title", name=found.name, by=found.by)
    labels, caption = found.grouping.labels, words.caption(found.held_out.sample)
    named = [replace(p, first=labels[p.first], second=labels[p.second]) for p in found.pairs]
    aucs = {labels[group]: auc for group, auc in found.aucs.items()}
    answer: list[Text] = []
    tables = [_aucs(found)]
    drawn: dict[str, Callable[[], Chart]] = {"subgroups": partial(_curves, found, title)}
    if named:
        answer.append(pairs.sentence(min(named, key=lambda pair: pair.p_value), len(named)))
        tables.append(replace(pairs.table(named), detail=True))
        drawn["forest"] = partial(pairs.forest, aucs, named, caption)
    if found.common:
        first = found.at_cutoffs[0]
        at = Message("crossval.answer_subgroups_at", rule=found.common[0].asked.label)
        answer += [at, *rates.answer(first, labels)] if first.gaps else []
        tables += _at_cutoffs(found)
        drawn["gaps"] = partial(rates.forest, title, caption, first, labels)
    data = words.data_table(found.held_out.sample)
    described = list(_methods(found))
    return [Section(title, answer, found.notes, data, tables, described, drawn, ["subgroups"])]


def _aucs(found: FoldSubgroups) -> Table:
    rows: list[list[Cell]] = [
        [
            found.grouping.labels[group],
            *(Number(round(n), "count") for n in own.subjects_with_curves),
            words.number(found.aucs[group], "index"),
        ]
        for group, own in found.groups.items()
    ]
    header: list[Text] = ["", term("cases"), term("controls"), Message("crossval.mean")]
    return Table(words.with_level(label("auc_title"), found.held_out.settings.level), header, rows)


def _at_cutoffs(found: FoldSubgroups) -> Iterator[Table]:
    for place, (point, results) in enumerate(zip(found.common, found.at_cutoffs, strict=True)):
        title = Message(
            "subgroups.common_cutoff_title",
            name=point.name,
            criterion=point.criterion,
            rule=point.asked.label,
        )
        level, labels = point.measured.settings.level, found.grouping.labels
        yield from rates.tables(title, results, labels, level, [footnote(point)], detail=place > 0)


def _methods(found: FoldSubgroups) -> Iterator[Text]:
    held_out = found.held_out
    yield methods.SOFTWARE
    yield from methods.of_sample(held_out.sample, found.name)
    yield method_of_mean(held_out)
    yield Message("subgroups.method_subgroups", by=found.by)
    if found.pairs:
        yield from pairs.methods(found.pairs)
    yield from map(choice_of, found.common)
    for results in found.at_cutoffs[:1]:
        yield from rates.methods(results)
    if any(point.drift for point in found.common):
        yield Message("crossval.method_deployed_gaps")


def _curves(found: FoldSubgroups, title: Text) -> LineChart:
    lines = []
    for group, own in found.groups.items():
        at = [results.groups[group] for results in found.at_cutoffs[:1]]
        marks = [Mark(None, 1 - each.specificity.value, each.sensitivity.value) for each in at]
        line = charts.mean_line(found.grouping.labels[group], own, found.aucs[group])
        lines.append(replace(line, marks=marks))
    caption = [*words.caption(found.held_out.sample), Message("crossval.caption_subgroups")]
    if found.common:
        caption.append(Message("crossval.caption_marks", rule=found.common[0].asked.label))
    return roc_chart(title, caption, lines)
