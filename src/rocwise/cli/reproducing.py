"""The command that a report shows. Reports are shared, so it names none of the user's folders."""

import shlex
from collections.abc import Sequence
from pathlib import PurePath


def command_line(arguments: Sequence[str], paths: Sequence[str]) -> str:
    """Join `arguments`, with each absolute one of `paths` reduced to its file name."""
    short = {path: path for path in paths if not _is_absolute(path)}
    for number, path in enumerate(paths, 1):
        name = PurePath(path).name
        # Two files of one name must not become one file.
        name = f"{number}/{name}" if name in short.values() else name
        short.setdefault(path, f"./{name}" if name.startswith("-") else name)
    # An option and its value may be one word.
    spelt = {
        flag + path: flag + name
        for flag in ("", "-o", "--output=", "--test=")
        for path, name in short.items()
    }
    return shlex.join(["rocwise", *(spelt.get(word, word) for word in arguments)])


def _is_absolute(path: str) -> bool:
    return bool(PurePath(path).anchor) or path.startswith("~")
