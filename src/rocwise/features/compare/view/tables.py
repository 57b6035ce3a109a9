"""The tables of a comparison."""

import math
from collections.abc import Sequence

from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.findings import Pair
from rocwise.features.compare.view import sentences
from rocwise.present.records import Cell, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label

MOST_PAIRS_LISTED = 30


def clearest(comparison: Comparison) -> Sequence[Pair]:
    """List all the pairs or, if they are many, those that differ most clearly."""
    if len(comparison.pairs) <= MOST_PAIRS_LISTED:
        return comparison.pairs
    return sorted(comparison.pairs, key=lambda pair: pair.p_value)[:MOST_PAIRS_LISTED]


def differences(comparison: Comparison) -> Table:
    """Lay out a row for each pair, with its test statistic."""
    pairs, style = clearest(comparison), sentences.style(comparison)
    uses_t = any(pair.df is not None for pair in pairs)
    columns: dict[Text, list[Cell]] = {
        "": [sentences.pair_name(pair) for pair in pairs],
        "n": [Number(pair.n_cases + pair.n_controls, "count") for pair in pairs],
        Message("compare.first"): [Number(pair.first_auc, style) for pair in pairs],
        Message("compare.second"): [Number(pair.second_auc, style) for pair in pairs],
        label("difference"): [words.number(pair.difference, style) for pair in pairs],
        "t" if uses_t else "z": [_statistic(pair.statistic) for pair in pairs],
    }
    if uses_t:
        columns[Message("compare.df")] = [Number(pair.df or math.inf, "count") for pair in pairs]
    columns["P"] = [Number(pair.p_value, "p") for pair in pairs]
    footnotes = [_design(comparison)]
    if len(pairs) > 1:
        columns[Message("compare.holm")] = [Number(pair.p_holm, "p") for pair in pairs]
        footnotes.append(Message("compare.footnote_holm"))
    if len(pairs) < len(comparison.pairs):
        footnotes.append(
            Message("compare.footnote_clearest", shown=len(pairs), n=len(comparison.pairs))
        )
    title = Message("compare.differences_title", area=sentences.compared(comparison))
    rows = list(zip(*columns.values(), strict=True))
    return Table(words.with_level(title, comparison.settings.level), list(columns), rows, footnotes)


def _statistic(value: float) -> Number:
    return Number(value, "index", shown=f"{value:.2f}")


def _design(comparison: Comparison) -> Message:
    if comparison.paired:
        return Message("compare.footnote_paired")
    return Message("compare.footnote_linked" if comparison.linked else "compare.footnote_unpaired")


def partial_aucs(comparison: Comparison) -> Table:
    """Lay out each curve's own partial area."""
    rows: list[list[Cell]] = [
        [area.curve.name, words.number(area.raw, "index"), words.number(area.standardised, "index")]
        for area in comparison.partial_aucs
    ]
    title = sentences.own_title(comparison)
    header: list[Text] = ["", Message("areas.raw"), Message("areas.standardised")]
    return Table(words.with_level(title, comparison.settings.level), header, rows, detail=True)


def curve_tests(comparison: Comparison) -> Table:
    """Lay out Venkatraman's test of each pair."""
    tests = list(comparison.curve_tests)
    if len(tests) > MOST_PAIRS_LISTED:
        tests = sorted(tests, key=lambda test: test.p_value)[:MOST_PAIRS_LISTED]
    header: list[Text] = ["", "E", "P"]
    rows: list[list[Cell]] = [
        [
            Message("compare.both", first=test.first, second=test.second),
            Number(test.statistic, "score"),
            Number(test.p_value, "p"),
        ]
        for test in tests
    ]
    if len(tests) > 1:
        header.append(Message("compare.holm"))
        for row, test in zip(rows, tests, strict=True):
            row.append(Number(test.p_holm, "p"))
    footnotes = [Message("compare.footnote_curves")]
    return Table(Message("compare.curves_title"), header, rows, footnotes, detail=len(tests) == 1)
