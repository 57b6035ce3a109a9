"""`inspect`: how a file was understood."""

from pathlib import PurePath
from typing import Any

from rocwise.core.result import Result, frozen, unique
from rocwise.files.kinds import ColumnSurvey
from rocwise.files.survey import Survey
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, say
from rocwise.text.shell import joined
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.requests.inspect import InspectRequest

_MOST_SHOWN = 200  # columns; the JSON has them all


@frozen
class Inspection(Result):
    """A survey, laid out for a person to read."""

    survey: Survey

    def sections(self) -> list[Section]:
        survey = self.survey
        facts: dict[Message, Any] = {
            Message("inspect.format"): survey.format,
            Message("inspect.encoding"): survey.encoding,
            Message("inspect.delimiter"): survey.delimiter and repr(survey.delimiter),
            Message("inspect.sheet"): survey.sheet,
            Message("inspect.header_row"): survey.header_row and Number(survey.header_row, "count"),
            Message("inspect.n_rows"): Number(survey.n_rows, "count"),
        }
        header = [
            Message("inspect.name"),
            Message("inspect.kind"),
            Message("inspect.missing"),
            Message("inspect.labels"),
        ]
        rows = [_row(column) for column in survey.columns[:_MOST_SHOWN]]
        stated = [[name, fact] for name, fact in facts.items() if fact]
        return [
            Section(
                title=Message("inspect.title", file=PurePath(survey.file).name),
                notes=self.notes,
                data=Table(Message("inspect.file"), (), stated),
                tables=[Table(Message("inspect.columns"), header, rows)],
            )
        ]


def _row(column: ColumnSurvey) -> list[Cell]:
    sizes = zip(column.labels, column.counts, strict=True)
    labels = ", ".join(f"{label} ({n:,})" for label, n in sizes)
    return [column.name, column.kind, Number(column.n_missing, "count"), labels]


def _notes(survey: Survey) -> tuple[Message, ...]:
    shown = survey.columns[:_MOST_SHOWN]
    problems = [column.problem for column in shown if column.problem]
    questions = [doubt.with_answers() for doubt in survey.doubts[:_MOST_SHOWN]]
    notes = unique(survey.notes, *(column.notes for column in shown), problems, questions)
    if len(shown) < len(survey.columns):
        return *notes, Message("files.columns_shown", n=len(shown), total=len(survey.columns))
    return notes


def run(request: InspectRequest) -> Answer:
    """Describe the file, and end with a command to try on it."""
    survey, lang = read_study(request, None).survey(), request.lang
    command, suggestion = None, ""
    if survey.command:
        language = [] if lang == "en" else ["--lang", lang]
        command = joined(["rocwise", *survey.command, *language])
        advice = Message("inspect.try" if survey.roles.positive else "inspect.try_naming")
        suggestion = f"{advice.text(lang)}\n{say(command, lang)}"
    shown = Inspection(survey=survey, notes=_notes(survey), lang=lang)
    return Answer.of(request, [shown], vars(survey) | {"command": command}, last_line=suggestion)
