"""Each subgroup's rates, and the gaps between them, in sentences, tables and a figure."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rocwise.core.estimate import Estimate
from rocwise.features.subgroups.gaps import COMPARED, RATES, Gap, GroupRates, GroupResults
from rocwise.present.charts import ForestChart
from rocwise.present.records import Cell, Number, Table
from rocwise.stats.measures import fraction
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label, term


def answer(results: GroupResults, labels: Mapping[str, str]) -> list[Text]:
    return [
        Message(
            "subgroups.answer_gap",
            measure=term(gap.measure),
            first=labels[gap.first],
            second=labels[gap.second],
            first_value=gap.first_value,
            second_value=gap.second_value,
            gap=gap.difference.value,
            level=gap.difference.confidence_level,
            low=gap.difference.low,
            high=gap.difference.high,
        )
        for gap in results.clearest()
    ]


def methods(results: GroupResults) -> list[Text]:
    said: list[Text] = [Message("subgroups.method_gaps")]
    return [*said, Message("subgroups.method_simultaneous")] if len(results.groups) > 2 else said


def _cell(rates: GroupRates, name: str, weighted: bool) -> Number:
    counted = None if weighted else fraction(name, rates.counts)  # weights are not subjects
    return words.number(getattr(rates, name), "percent", counted)


def _rates(
    title: Text,
    results: GroupResults,
    labels: Mapping[str, str],
    level: float,
    footnotes: Sequence[Text],
    aucs: Mapping[str, Estimate] | None,
) -> Table:
    """Give a row to each group: its rates, after its AUC where `aucs` are given."""
    header: list[Text] = [Message("subgroups.group"), *map(term, RATES)]
    rows: list[list[Cell]] = [
        [labels[group], *(_cell(rates, name, results.weighted) for name in RATES)]
        for group, rates in results.groups.items()
    ]
    if aucs is not None:
        header.insert(1, term("auc"))
        for group, row in zip(results.groups, rows, strict=True):
            row.insert(1, words.number(aucs.get(group, Estimate(math.nan)), "index"))
    footnotes = [*footnotes, Message("subgroups.footnote_rates")]
    predictive = range(len(header) - 2, len(header))
    return Table(words.with_level(title, level), header, rows, footnotes, minor_columns=predictive)


def tables(
    title: Text,
    results: GroupResults,
    labels: Mapping[str, str],
    level: float,
    footnotes: Sequence[Text],
    *,
    detail: bool,
    aucs: Mapping[str, Estimate] | None = None,
) -> list[Table]:
    """Give the table of the rates, and that of the gaps among the details."""
    shown = replace(_rates(title, results, labels, level, footnotes, aucs), detail=detail)
    return [shown, _gaps(title, results, labels, level)] if results.gaps else [shown]


def _gaps(title: Text, results: GroupResults, labels: Mapping[str, str], level: float) -> Table:
    def row(gap: Gap) -> list[Cell]:
        named = label("minus", first=labels[gap.first], second=labels[gap.second])
        return [term(gap.measure), named, words.number(gap.difference, "points")]

    few = len(results.groups) <= 5
    return Table(
        words.with_level(Message("subgroups.gaps_title", title=title), level),
        ["", Message("subgroups.group"), Message("subgroups.gap")],
        [row(gap) for gap in (results.gaps if few else results.clearest())],
        methods(results)[1:],
        detail=True,
        group_columns=1,
    )


def forest(
    title: Text, caption: Sequence[Text], results: GroupResults, labels: Mapping[str, str]
) -> ForestChart:
    panels = [
        ForestChart.Panel(
            term(name),
            [
                (labels[g], words.number(getattr(r, name), "percent"))
                for g, r in results.groups.items()
            ],
            None,
        )
        for name in COMPARED
    ]
    return ForestChart(title, caption, panels)
