"""Help and mistakes in typing. Click's own are in English only, and cannot wrap CJK text."""

from collections.abc import Sequence
from itertools import pairwise

import click

from rocwise.cli import console
from rocwise.cli.own import OWN_COMMANDS
from rocwise.present import terminal
from rocwise.present.records import Section, Table
from rocwise.text import LANGUAGES, InputError, Message, Text
from rocwise.workflows import COMMANDS
from rocwise.workflows.option import Group, Kind, Option
from rocwise.workflows.request import Request, option_at_fault, options_of

_HELP: list[Text] = ["-h, --help", Message("cli.help")]


def language(arguments: Sequence[str]) -> str:
    """Find --lang before parsing, so that help and parsing errors use it too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [lang for flag, lang in pairwise(words) if flag == "--lang" and lang in LANGUAGES]
    return asked[-1] if asked else "en"


def main_help(context: click.Context) -> str:
    """Write the help that lists the commands."""
    summaries = {"app": OWN_COMMANDS["app"], **COMMANDS, "run": OWN_COMMANDS["run"]}
    commands: list[list[Text]] = [[name, summary] for name, summary in summaries.items()]
    own: list[list[Text]] = [
        *map(_described, options_of(Request)),
        ["--version", Message("cli.version")],
        _HELP,
    ]
    tables = [Table(Message("cli.commands"), (), commands), Table(Message("cli.options"), (), own)]
    return _page(context, "COMMAND", Message("cli.main"), tables)


def command_help(context: click.Context, summary: Message, options: Sequence[Option]) -> str:
    """Write one command's help, with its options in their groups."""
    groups: dict[Group, list[list[Text]]] = {}
    for option in options:
        if option.flag:
            groups.setdefault(option.group, []).append(_described(option))
    groups[Group.OUTPUT].append(_HELP)
    tables = [Table(group.title, (), rows) for group, rows in groups.items()]
    operands = " ".join(option.metavar for option in options if not option.flag)
    return _page(context, operands, summary, tables)


def _page(context: click.Context, operands: str, summary: Text, tables: Sequence[Table]) -> str:
    title = " ".join(filter(None, [context.command_path, operands, "[OPTIONS]"]))
    page = Section(title=title, answer=[summary], tables=tables)
    return terminal.text([page], language(context.obj), console.width(), full=True)


def flags(option: Option) -> list[str]:
    """List the ways to spell an option."""
    return ["-o", option.flag] if option.flag == "--output" else [option.flag]


def _described(option: Option) -> list[Text]:
    meaning = option.help
    if option.required:
        meaning = Message("cli.required", meaning=meaning)
    elif option.default not in (None, ()) and option.kind is not Kind.SWITCH:
        meaning = Message("cli.by_default", meaning=meaning, default=option.default)
    if option.many:
        meaning = Message("cli.repeatable", meaning=meaning)
    if option.kind is Kind.CHOICE:
        meaning = Message("cli.one_of", meaning=meaning, choices=option.choices)
    return [f"{', '.join(flags(option))} {option.metavar}", meaning]


def mistake(error: click.UsageError) -> Message:
    """Reword what click found wrong with a command line."""
    problem: Text = error.format_message()
    if isinstance(error, click.MissingParameter) and (param := error.param):
        name = param.opts[-1] if isinstance(param, click.Option) else param.metavar
        problem = Message("options.missing_option", option=name)
    elif isinstance(error, click.BadOptionUsage):
        problem = Message("cli.wrong_number_of_values", name=error.option_name)
    elif unknown := getattr(error, "option_name", None) or getattr(error, "command_name", None):
        nearest = getattr(error, "possibilities", None) or ()
        problem = Message("cli.misspelt" if nearest else "cli.unknown", name=unknown, near=nearest)
    return Message(
        "cli.usage", problem=problem, command=getattr(error.ctx, "command_path", "rocwise")
    )


def with_flags(error: InputError, options: Sequence[Option]) -> InputError:
    """Name an option as it was typed: --resamples, where the library says n_resamples."""
    # The reader's errors name both spellings themselves.
    if error.message.key.startswith(("columns.", "files.")):
        return error
    if (option := option_at_fault(error, options)) is None:
        return error
    params = {**error.message.params, "option": option.flag or option.metavar}
    return InputError(error.message.key, **params)
