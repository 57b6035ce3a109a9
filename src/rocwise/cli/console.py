"""Text in and out of a console that may not speak UTF-8."""

import codecs
import io
import json
import os
import sys
from typing import Any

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


def arguments() -> list[str]:
    """An ASCII locale leaves the bytes of a CJK column name undecoded. A path must stay so."""
    return [
        each
        if os.path.lexists(each)
        else each.encode(errors="surrogateescape").decode(errors="surrogateescape")
        for each in sys.argv[1:]
    ]


def as_json(data: Any) -> str:
    readable = codecs.lookup(getattr(sys.stdout, "encoding", None) or "ascii").name == "utf-8"
    return json.dumps(data, indent=2, allow_nan=False, ensure_ascii=not readable)


def show(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        # Python would try the failed stream again on exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` may stop early
            raise InputError("cli.cannot_print", reason=error.strerror) from error
