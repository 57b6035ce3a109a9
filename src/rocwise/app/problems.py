"""An error as the page shows it: beside its field, or as questions about cells."""

import traceback
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from rocwise.app import table
from rocwise.app.order import Order
from rocwise.columns import Doubt, DoubtError
from rocwise.text import InputError, Message
from rocwise.workflows.option import Kind, Option
from rocwise.workflows.output import FigureOptions
from rocwise.workflows.request import option_at_fault, options_of

MOST_ROWS = 6  # shown with a question


def refusal(error: InputError, order: Order) -> dict[str, Any]:
    """Word an error, and name the field that it concerns, if any does."""
    if isinstance(error, DoubtError):
        return {"doubts": _questions(error.doubts, order)}
    message, options = error.message, (*order.options, *options_of(FigureOptions))
    option = option_at_fault(error, options)
    # The reader's errors spell an option as a flag, which the page turns into a link to its field.
    if option and not message.key.startswith(("columns.", "files.")):
        label = option.label.text(order.lang)
        message = Message(message.key, **{**message.params, "option": label})
    option = option or _naming_the_column(error, order)
    return {
        "message": message.text(order.lang),
        "field": option and option.name,
        "is_incomplete": error.message.key == "options.missing_option",
    }


def failure(error: BaseException, lang: str) -> dict[str, Any]:
    """Say where the program failed. The error's own words are left out, as they may quote data."""
    if isinstance(error, MemoryError):
        return {"message": Message("app.worker_died").text(lang)}
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{type(error).__name__}, {PurePath(frame.filename).name}:{frame.lineno}"
    return {"message": Message("app.failed", place=place).text(lang)}


def _naming_the_column(error: InputError, order: Order) -> Option | None:
    params = error.message.params
    column = params.get("column", params.get("name"))
    for option in order.options:
        value = order.values.get(option.name)
        chosen = value if isinstance(value, list) else [value]
        if option.kind is Kind.COLUMN and isinstance(column, str) and column in chosen:
            return option
    return None


def _questions(doubts: Sequence[Doubt], order: Order) -> list[dict[str, Any]]:
    offered = {option.name for option in order.options}
    # The page knows the columns of the study file only.
    shown = [() if doubt.file else doubt.rows[:MOST_ROWS] for doubt in doubts]
    cells = table.cells(order, [row for rows in shown for row in rows]) if any(shown) else []
    return [
        {
            "question": doubt.message.text(order.lang),
            "file": doubt.file,
            "column": doubt.column,
            "rows": [row for row in cells if row[0] in rows],
            "answers": [
                {"label": answer.label.text(order.lang), "options": dict(answer.options)}
                for answer in doubt.answers
                if answer.options.keys() <= offered
            ],
        }
        for doubt, rows in zip(doubts, shown, strict=True)
    ]
