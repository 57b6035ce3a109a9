"""Each workflow's form, described for the page, which builds it."""

from typing import Any

from rocwise.text import Message
from rocwise.text.messages import catalogue
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.option import Group, Kind, Option
from rocwise.workflows.output import FigureOptions
from rocwise.workflows.request import Options, options_of
from rocwise.workflows.requests.study_file import StudyFile

# The example, the glossary and the table of data stand for these.
ELSEWHERE = ("demo", "explain", "inspect")
# A form offers these options the columns with few values first, and any other those of numbers.
OF_GROUPS = ("truths", "by", "strata")
WORKFLOWS = {command: request_type(command) for command in COMMANDS if command not in ELSEWHERE}
READING = [option.name for option in options_of(StudyFile)]
FILE_OPTIONS = {
    option.name
    for request in WORKFLOWS.values()
    for option in options_of(request)
    if option.kind is Kind.FILE
}


def forms(lang: str) -> dict[str, Any]:
    """Describe the workflows, and the options of figures, in one language."""
    workflows = {
        command: {
            "title": _word_or(f"title_{command.replace('-', '_')}", command, lang),
            "summary": COMMANDS[request.command].text(lang),
            "needs_file": issubclass(request, StudyFile),
            "goals": _goals(request, lang),
            "fields": _fields(request, lang),
        }
        for command, request in WORKFLOWS.items()
    }
    return {
        "workflows": workflows,
        "figure_fields": _fields(FigureOptions, lang),
        "reading": READING,
    }


def _goals(cls: type[Options], lang: str) -> list[tuple[str, str]]:
    keys = dict.fromkeys(goal for option in options_of(cls) for goal in option.goals)
    return [(key, Message(key).text(lang)) for key in keys]


def _fields(cls: type[Options], lang: str) -> list[dict[str, Any]]:
    return [_field(each, lang) for each in options_of(cls) if each.group is not Group.OUTPUT]


def _field(option: Option, lang: str) -> dict[str, Any]:
    # A switch's help says what its flag does, which is the opposite of its label if it starts on.
    is_negated = option.kind is Kind.SWITCH and option.default
    return {
        "name": option.name,
        "key": option.key,
        "kind": option.kind.name.lower(),
        "flag": option.flag,
        "label": option.label.text(lang),
        "help": "" if is_negated else option.help.text(lang),
        "group": None if option.group is Group.MAIN else option.group.title.text(lang),
        "group_code": option.group.name.lower(),
        "is_reading": option.name in READING,
        "required": option.required,
        "default": None if option.required else option.default,
        "many": option.many,
        "choices": [[each, _word_or(f"choice_{each}", each, lang)] for each in option.choices],
        "is_for_a_column": option.metavar.startswith("COL="),
        "is_for_a_label": option.metavar == "LABEL",
        "is_of_groups": option.name in OF_GROUPS,
        "of": option.of,
        "goals": option.goals,
        "instead_of": option.instead_of,
    }


def _word_or(code: str, name: str, lang: str) -> str:
    """A workflow or a choice that has no title of its own here goes by its name in the command."""
    return Message(f"app.{code}").text(lang) if code in catalogue("app") else name
