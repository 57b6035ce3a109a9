"""`inspect`: how a file was understood."""

import shlex
from pathlib import PurePath
from typing import Any

from rocwise.analysis.result import Result, result, unique
from rocwise.cli.jobs.common import read
from rocwise.cli.running import Answer, Given
from rocwise.files import Survey
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, say


def _word(name: str, /, **params: object) -> Message:
    return Message(f"cli.inspect_{name}", **params)


@result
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


def inspect(given: Given) -> Answer:
    survey, lang = read(given, None).survey(), given["lang"]
    problems = [column.problem for column in survey.columns if column.problem]
    notes = unique(survey.notes, *(column.notes for column in survey.columns), problems)
    command = (
        shlex.join(["rocwise", *survey.command, *["--lang", lang] * (lang != "en")])
        if survey.command
        else None
    )
    advice = _word("try_naming" if "LABEL" in survey.command else "try")
    suggestion = f"{advice.text(lang)}\n{say(command, lang)}" if command else ""
    shown = Inspection(survey=survey, notes=notes, lang=lang)
    return Answer([shown], vars(survey) | {"command": command}, last_line=suggestion)
