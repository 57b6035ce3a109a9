"""Help and mistakes in typing. Click's own are in English only, and cannot wrap CJK text."""

from collections.abc import Sequence
from itertools import pairwise

import click

from rocwise.cli import console
from rocwise.present import terminal
from rocwise.present.records import Section, Table
from rocwise.text import LANGUAGES, InputError, Message, Text


def language(arguments: Sequence[str]) -> str:
    """Find --lang before parsing, so that help and parsing errors use it too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [lang for flag, lang in pairwise(words) if flag == "--lang" and lang in LANGUAGES]
    return asked[-1] if asked else "en"


def help_text(context: click.Context) -> str:
    command = context.command
    commands = [[name, Message(f"cli.{name}")] for name in getattr(command, "commands", ())]
    options = [_described(each) for each in command.params if isinstance(each, click.Option)]
    operands = [each.metavar or "" for each in command.params if isinstance(each, click.Argument)]
    line = [context.command_path, *["COMMAND"] * bool(commands), *operands, "[OPTIONS]"]
    tables = {"commands": commands, "options": options}
    page = Section(
        title=" ".join(line),
        answer=[Message(f"cli.{command.name}")],
        tables=[Table(Message(f"cli.{name}"), (), rows) for name, rows in tables.items() if rows],
    )
    return terminal.text([page], language(context.obj), console.width())


def _described(option: click.Option) -> list[Text]:
    meaning = Message(f"cli.option_{option.name}")
    return [
        f"{', '.join(option.opts)} {option.metavar or ''}",
        Message("cli.required", meaning=meaning) if option.required else meaning,
    ]


def mistake(error: click.UsageError) -> Message:
    """Reword what click found wrong with a command line."""
    problem: Text = error.format_message()
    if isinstance(error, click.MissingParameter) and (param := error.param):
        name = param.opts[0] if isinstance(param, click.Option) else param.metavar
        problem = Message("cli.missing_option", name=name)
    elif isinstance(error, click.BadOptionUsage):
        problem = Message("cli.wrong_number_of_values", name=error.option_name)
    elif unknown := getattr(error, "option_name", None) or getattr(error, "command_name", None):
        nearest = getattr(error, "possibilities", None) or ()
        problem = Message("cli.misspelt" if nearest else "cli.unknown", name=unknown, near=nearest)
    return Message(
        "cli.usage", problem=problem, command=getattr(error.ctx, "command_path", "rocwise")
    )


def with_flags(error: InputError, command: click.Command) -> InputError:
    """Name an option as it was typed: --resamples, where the library says n_resamples."""
    if not error.message.key.startswith("errors."):  # the reader's errors name both spellings
        return error
    params = dict(error.message.params)
    for option in command.params:
        flag = option.opts[-1]
        if params.get("option") in (option.name, flag.lstrip("-").replace("-", "_")):
            params["option"] = flag
    return InputError(error.message.key, **params)
