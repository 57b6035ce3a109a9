"""Text in and out of a console that may not speak UTF-8."""

import codecs
import io
import json
import os
import shutil
import signal
import sys
from contextlib import suppress
from typing import Any, TextIO

from rocwise.text import InputError

_ASCII = {"≥": ">=", "≤": "<=", "∞": "inf", "±": "+/-", "χ": "chi", "²": "2", "×": "x", "√": "sqrt"}
_ASCII |= dict.fromkeys("–—−─", "-") | {"═": "=", "～": "~", "“": '"', "”": '"'}


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(_ASCII.get(char, char) for char in error.object[error.start : error.end])
    return text.encode("ascii", "backslashreplace").decode(), error.end


def tolerate_any_text() -> None:
    """Spell out what the console cannot show, such as ≥ in cp932, instead of failing."""
    codecs.register_error("rocwise", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="rocwise")


def decoded(word: str) -> str:
    """An ASCII locale leaves the bytes of a CJK column name undecoded. Only a path must stay so."""
    return word.encode(errors="surrogateescape").decode(errors="surrogateescape")


def let_ctrl_c_interrupt() -> None:
    """Importing polars makes Ctrl-C wait for a blocked read or write to end. Undo that."""
    import polars  # noqa: F401

    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)


def as_json(data: Any) -> str:
    """Write strict JSON, escaped if the console could not show it."""
    readable = codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name == "utf-8"
    return json.dumps(data, indent=2, allow_nan=False, ensure_ascii=not readable)


def width() -> int:
    """Give the width to print at, in cells."""
    return min(max(shutil.get_terminal_size().columns, 60), 100)


def show(text: str) -> None:
    """Print on standard output."""
    try:
        _print(text, sys.stdout)
    except BrokenPipeError:
        pass  # a reader such as `head` may stop early
    except OSError as error:
        raise InputError("cli.cannot_print", reason=error.strerror) from error


def complain(text: str) -> None:
    """Print on standard error, if that can be done."""
    with suppress(OSError):
        _print(text, sys.stderr)


def _print(text: str, stream: TextIO | None) -> None:
    if stream is None:  # closed before the program began
        return
    try:
        print(text, file=stream, flush=True)
    except OSError:
        # Python would try the failed stream again on exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
