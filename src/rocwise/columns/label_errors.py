"""What to say, or ask, when a column's labels cannot be put on their sides."""

from typing import Any

import numpy as np

from rocwise.columns.column import Column
from rocwise.columns.distinct import Label, first_row, rows_holding
from rocwise.columns.doubts import Doubt, DoubtError, Reading
from rocwise.columns.spelling import listed, spell
from rocwise.text import InputError, Message, Text

_MOST_CLASSES = 30  # more look like identifiers, which a message must not list


def absent_label(column: Column, labels: list[Label], wanted: Any) -> InputError:
    """The error for a label that no row has."""
    values = _values(column, labels)
    return InputError(
        "columns.absent_label", column=column.title, values=values, label=spell(wanted)
    )


def too_many_classes(
    column: Column, labels: list[Label], unnamed: list[Label], option: str
) -> InputError:
    """The error for three or more labels, of which the user named one side at most."""
    other = option.replace("positive", "negative")
    return InputError(
        "columns.sides_unknown",
        more=Message("columns.try_multiclass") if option == "positive" else "",
        column=column.title,
        values=_values(column, labels),
        hint=_rarest(column, unnamed),
        option=option,
        keyword=option.replace("-", "_"),
        other_option=other,
        other_keyword=other.replace("-", "_"),
    )


def which_is_positive(column: Column, labels: list[Label], option: str) -> DoubtError:
    """Ask about labels that do not say it."""
    keyword = option.replace("-", "_")
    values = _values(column, labels)
    question = Message("columns.positive_unknown", column=column.title, values=values)
    answers = tuple(
        Reading(Message("columns.means_positive", label=label.name), {keyword: [label.name]})
        for label in labels
    )
    advice = Message("columns.name_it", option=option, keyword=keyword)
    return column.ask([Doubt(question, column.title, (), answers, advice)])


def unnamed_results(column: Column, unnamed: list[Label], unsure: list[str]) -> DoubtError:
    """Ask about a test's results that have no side: leaving them out would bias its accuracy."""
    doubts = []
    for label in unnamed[:_MOST_CLASSES]:
        name, rows = label.name, column.row_numbers(np.flatnonzero(rows_holding(column, label)))
        where = {"column": column.title, "n": len(rows), "rows": listed(rows)}
        question = Message("columns.unnamed_result", label=name, **where)
        answers = (
            Reading(Message("columns.means_positive", label=name), {"test_positive": [name]}),
            Reading(Message("columns.means_negative", label=name), {"test_negative": [name]}),
            Reading(Message("columns.means_unsure", label=name), {"inconclusive": [*unsure, name]}),
            Reading(Message("columns.means_missing"), {"missing": [name]}),
        )
        doubts.append(Doubt(question, column.title, rows, answers))
    return column.ask(doubts)


def _rarest(column: Column, labels: list[Label]) -> Text:
    """Where a typing mistake is likeliest to be."""
    if len(labels) > _MOST_CLASSES:
        return ""
    sizes = {label: int(np.count_nonzero(rows_holding(column, label))) for label in labels}
    rarest = min(labels, key=sizes.__getitem__)
    if sizes[rarest] > 3:  # a group, not a slip
        return ""
    return Message("columns.rarest", cell=column.cell(first_row(column, rarest)))


def _values(column: Column, labels: list[Label]) -> Message:
    names = [label.name for label in labels if not label.means_missing]
    if not 0 < len(names) <= _MOST_CLASSES:
        return Message("columns.many_values", n=len(names))
    if column.guessed_encoding and not "".join(names).isascii():
        encoding = column.guessed_encoding
        return Message("columns.values_read_as", values=listed(names), encoding=encoding)
    return Message("columns.these_values", values=listed(names))
