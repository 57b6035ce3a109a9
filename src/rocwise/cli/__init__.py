"""The command line: parse, call, print. Numeric libraries load only once a command runs."""

import warnings
from collections.abc import Sequence

import click

from rocwise.cli import console, usage
from rocwise.cli.commands import rocwise
from rocwise.text import InputError, Message, MissingValuesWarning
from rocwise.text.shell import uncoded

BAD_INPUT, INTERRUPTED = 2, 130


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status. A failure is one message, never a traceback."""
    arguments = [uncoded(word) for word in arguments]
    lang = usage.language(arguments)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", MissingValuesWarning)  # every output counts them
            rocwise.main(list(arguments), "rocwise", standalone_mode=False, obj=arguments)
    except InputError as error:
        return _fail(error.message, lang)
    except click.UsageError as error:
        return _fail(usage.mistake(error), lang)
    except MemoryError:
        return _fail(Message("cli.out_of_memory"), lang)
    except (click.Abort, KeyboardInterrupt):
        console.complain(Message("cli.interrupted").text(lang))
        return INTERRUPTED
    return 0


def _fail(message: Message, lang: str) -> int:
    console.complain(Message("cli.error", message=message).text(lang))
    return BAD_INPUT
