"""The study file as it was understood, with the columns that each form might start from."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rocwise.app.forms import WORKFLOWS
from rocwise.app.order import Order
from rocwise.columns import classes, take
from rocwise.core.options import is_number, number
from rocwise.files import Table
from rocwise.files.kinds import ColumnSurvey
from rocwise.files.survey import Survey
from rocwise.text import InputError, Message, format_number
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.option import Group, Kind, Option
from rocwise.workflows.request import options_of
from rocwise.workflows.requests.study_file import StudyFile

MOST_ROWS, MOST_COLUMNS = 200, 100  # that are shown
Row = tuple[int, Sequence[str]]  # its number in the file, and its cells


def table(order: Order) -> dict[str, Any]:
    """Describe the file, each of its columns and its first rows."""
    read = _read(order)
    survey, rows = read.survey(), _rows(read, None)
    problems = [column.problem for column in survey.columns[:MOST_COLUMNS] if column.problem]
    facts = {
        Message("inspect.n_rows"): format_number(survey.n_rows, "count"),
        Message("app.n_columns"): format_number(len(survey.columns), "count"),
        Message("inspect.sheet"): survey.sheet,
        Message("inspect.header_row"): survey.header_row,
        Message("inspect.encoding"): survey.encoding,
    }
    return {
        "facts": [[name.text(order.lang), str(fact)] for name, fact in facts.items() if fact],
        "notes": [note.text(order.lang) for note in (*survey.notes, *problems)],
        "sheet": survey.sheet,
        "sheets": survey.sheets,
        "n_rows": survey.n_rows,
        "columns": [_column(column, order.lang) for column in survey.columns],
        "rows": rows,
        "proposals": _proposals(survey, rows),
    }


def cells(order: Order, numbers: Sequence[int]) -> list[Row]:
    """Give the rows with these numbers."""
    return _rows(_read(order), numbers)


def _read(order: Order) -> Table:
    return read_study(order.made_into(StudyFile), None)


def _rows(read: Table, numbers: Sequence[int] | None) -> list[Row]:
    preview = read.preview(numbers, limit=MOST_ROWS, n_columns=MOST_COLUMNS)
    return list(zip(preview.rows, preview.cells, strict=True))


def _column(column: ColumnSurvey, lang: str) -> dict[str, Any]:
    return {
        "name": column.name,
        "title": f"{column.name} ({column.label})" if column.label else column.name,
        "is_numeric": column.code in ("numbers", "grades"),
        "kind": column.kind.text(lang),
        "n_missing": column.n_missing,
        "labels": column.labels,
        "counts": column.counts,
        "sides": _sides(column),
    }


def _sides(column: ColumnSurvey) -> list[Sequence[str]]:
    """List the labels that say they are positive, negative and, in a test, inconclusive."""
    if column.positive:
        return [[column.positive], [label for label in column.labels if label != column.positive]]
    if len(column.labels) > 2:
        with suppress(InputError):
            found = classes(take(list(column.labels), None, column.name), inconclusive=())
            return [found.positive, found.negative, *filter(None, [found.inconclusive])]
    return []


def _proposals(survey: Survey, rows: Sequence[Row]) -> dict[str, dict[str, Any]]:
    """Propose for an option the column of its own name, or else those that the reader suggests."""
    roles = survey.roles
    markers = roles.markers if roles.command == "roc" else ()
    tests = [c.name for c in survey.columns if c.name != roles.truth and _sides(c)][:1]
    probabilities = _probabilities(survey, rows)
    by_name = {column.name.lower(): [column.name] for column in survey.columns}
    suggested: dict[str, Sequence[str | None]] = {
        "truth": [roles.truth],
        "cluster": [roles.cluster],
        "counts": [roles.counts],
        "scores": markers,
        "tests": tests,
        "test": tests,
        "truths": [column.name for column in survey.columns if column.code == "categories"][:1],
        "multiclass.scores": probabilities if len(probabilities) > 2 else markers[:1],
        "crossval.scores": (probabilities or markers)[:1],
        "risk.scores": probabilities[:1],
    }

    def proposed(option: Option) -> Sequence[str | None] | str | None:
        if option.group not in (Group.MAIN, Group.DESIGN):
            return None
        # An optional column changes the analysis, so its name alone is no reason to use it.
        named = by_name.get(option.name) if option.required else None
        names = named or suggested.get(option.key, suggested.get(option.name, ()))
        return names if option.many else next(iter(names), None)

    return {
        command: {each.name: proposed(each) for each in options_of(cls) if each.kind is Kind.COLUMN}
        for command, cls in WORKFLOWS.items()
    }


def _probabilities(survey: Survey, rows: Sequence[Row]) -> list[str]:
    """List the columns of numbers whose first rows all lie between 0 and 1."""
    found = []
    columns = zip(survey.columns, zip(*(cells for _, cells in rows), strict=True), strict=False)
    for column, texts in columns:
        values = [number(column.name, text) for text in texts if is_number(text)]
        if column.code == "numbers" and values and min(values) >= 0 and max(values) <= 1:
            found.append(column.name)
    return found
