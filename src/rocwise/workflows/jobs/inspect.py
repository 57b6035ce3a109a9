"""`inspect`: how a file was understood."""

from pathlib import PurePath
from typing import Any

from rocwise.core.result import Result, frozen, unique
from rocwise.files import Survey
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, say
from rocwise.workflows.answer import Answer
from rocwise.workflows.jobs.study_file import read_study
from rocwise.workflows.reproducing import joined
from rocwise.workflows.requests.inspect import InspectRequest


def _word(name: str, /, **params: object) -> Message:
    return Message(f"inspect.{name}", **params)


@frozen
class Inspection(Result):
    survey: Survey

    def sections(self) -> list[Section]:
        survey = self.survey
        facts: dict[str, Any] = {
            "format": survey.format,
            "encoding": survey.encoding,
            "delimiter": survey.delimiter and repr(survey.delimiter),
            "sheet": survey.sheet,
            "header_row": survey.header_row and Number(survey.header_row, "count"),
            "n_rows": Number(survey.n_rows, "count"),
        }
        rows: list[list[Cell]] = [
            [column.name, column.kind, Number(column.n_missing, "count"), ", ".join(column.labels)]
            for column in survey.columns
        ]
        header = [_word(name) for name in ("name", "kind", "missing", "labels")]
        return [
            Section(
                title=_word("title", file=PurePath(survey.file).name),
                notes=self.notes,
                data=Table(_word("file"), (), [[_word(k), v] for k, v in facts.items() if v]),
                tables=[Table(_word("columns"), header, rows)],
            )
        ]


def run(request: InspectRequest) -> Answer:
    survey, lang = read_study(request, None).survey(), request.lang
    problems = [column.problem for column in survey.columns if column.problem]
    notes = unique(survey.notes, *(column.notes for column in survey.columns), problems)
    command = (
        joined(["rocwise", *survey.command, *["--lang", lang] * (lang != "en")])
        if survey.command
        else None
    )
    advice = _word("try_naming" if "LABEL" in survey.command else "try")
    suggestion = f"{advice.text(lang)}\n{say(command, lang)}" if command else ""
    shown = Inspection(survey=survey, notes=notes, lang=lang)
    return Answer.of(request, [shown], vars(survey) | {"command": command}, last_line=suggestion)
