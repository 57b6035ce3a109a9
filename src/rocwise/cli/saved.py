"""`rocwise run`: saved choices, and what is typed after them."""

import hashlib
from typing import Any

from rocwise.cli import console
from rocwise.present import saving
from rocwise.text import InputError, Message
from rocwise.workflows.choices import MOST_BYTES, Choices


def read_choices(path: str) -> Choices:
    """Read a file of saved choices."""
    try:
        with saving.resolved(path).open("rb") as file:
            return Choices.parse(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise InputError("files.cannot_open", file=path, reason=error.strerror) from None


def with_saved(typed: dict[str, Any], saved: Choices) -> dict[str, Any]:
    """Add the saved options to those typed, and say so if some no longer apply."""
    usable = saved.for_files({name: _checksum(typed.get(name, "-")) for name in saved.rows_of})
    values = {**usable.options, **typed}
    if not saved.options.keys() <= values.keys():
        console.complain(Message("choices.rows_kept").text(values.get("lang", "en")))
    return values


def _checksum(name: str) -> str | None:
    """A pipe has none, since it can be read only once."""
    path = saving.resolved(name)
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None
    except OSError:
        return None  # the reader will say what is wrong
