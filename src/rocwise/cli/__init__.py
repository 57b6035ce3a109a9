"""The command line: parse, call, print. Numeric libraries load only once a command runs."""

import sys
import warnings
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

import click

from rocwise.cli import console
from rocwise.cli.commands import rocwise
from rocwise.text import LANGUAGES, InputError, Message, MissingValuesWarning

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> NoReturn:
    console.tolerate_any_text()
    sys.exit(run(console.arguments()))


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status. A failure is one message, never a traceback."""
    lang = _language(arguments)
    _describe(rocwise, "main", lang)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", MissingValuesWarning)  # every output counts them
            rocwise.main(
                list(arguments) or ["--help"], "rocwise", standalone_mode=False, obj=arguments
            )
    except InputError as error:
        return _fail(error.message, lang)
    except click.UsageError as error:
        return _fail(_usage(error), lang)
    except MemoryError:
        return _fail(Message("cli.out_of_memory"), lang)
    except (click.Abort, KeyboardInterrupt):
        click.echo(Message("cli.interrupted").text(lang), err=True)
        return INTERRUPTED
    return 0


def _fail(message: Message, lang: str) -> int:
    click.echo(Message("cli.error", message=message).text(lang), err=True)
    return BAD_INPUT


def _usage(error: click.UsageError) -> Message:
    command = error.ctx.command_path if error.ctx else "rocwise"
    if isinstance(error, click.MissingParameter) and error.param:
        name = error.param.opts[0] if isinstance(error.param, click.Option) else "FILE"
        return Message("cli.missing_option", name=name, command=command)
    return Message("cli.usage", problem=error.format_message(), command=command)


def _language(arguments: Sequence[str]) -> str:
    """Find --lang before parsing, so that help and parsing errors use it too."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [lang for flag, lang in pairwise(words) if flag == "--lang" and lang in LANGUAGES]
    return asked[-1] if asked else "en"


def _describe(command: click.Command, name: str, lang: str) -> None:
    command.help = command.short_help = Message(f"cli.{name}").text(lang)
    for option in command.params:
        if isinstance(option, click.Option):
            option.help = Message(f"cli.option_{option.name}").text(lang)
    for subname, subcommand in getattr(command, "commands", {}).items():
        _describe(subcommand, subname, lang)
