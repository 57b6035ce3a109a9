"""The command line: parse, call, print. Numeric libraries load only once a command runs."""

import gc
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from rocwise.cli import console, usage
from rocwise.cli.commands import rocwise
from rocwise.text import InputError, Message, MissingValuesWarning
from rocwise.text.shell import uncoded

BAD_INPUT, INTERRUPTED = 2, 130


def main() -> NoReturn:
    """Run the process's command line, and exit."""
    console.tolerate_any_text()
    # No job has large matrices, and OpenBLAS's idle threads spin while the rest is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Most of a small job is imports, whose objects the collector would search again and again.
    gc.set_threshold(500_000)
    status = run(sys.argv[1:])
    gc.freeze()  # and once more on the way out
    sys.exit(status)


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
