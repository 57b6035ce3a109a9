"""A request as a command line or as Python. Reports are shared, so neither names a folder."""

import os
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any

from rocwise.text.shell import joined
from rocwise.workflows.option import Kind, Option, Source
from rocwise.workflows.request import Options, Request


def command_line(request: Request, output: Options | None = None) -> str:
    """Write the command that does the same."""
    given = [*request.given().items(), *(output.given().items() if output else ())]
    names = _file_names(given)
    words = [word for option, value in given for word in _words(option, value, names)]
    return joined(["rocwise", request.command, *words])


def python_code(request: Request, saved_as: str) -> str:
    """Write a program that does the same, and saves the answer."""
    given, cls = list(request.given().items()), type(request)
    names = _file_names(given)
    lines = [
        "from rocwise.workflows import run",
        f"from {cls.__module__} import {cls.__name__}",
        "",
        f"request = {cls.__name__}(",
        *(f"    {option.name}={_literal(option, value, names)}," for option, value in given),
        ")",
        "answer = run(request)",
        "print(answer)",
        f"answer.save({saved_as!r})",
    ]
    return "\n".join(lines)


def _words(option: Option, value: Any, names: dict[str, str]) -> Iterator[str]:
    for each in value if option.many else [value]:
        if option.flag:
            yield option.flag
        if option.kind is Kind.FILE:
            yield names[_path(each)]
        elif option.kind is not Kind.SWITCH:
            yield from map(_written, each if option.kind is Kind.RANGE else [each])


def _written(value: Any) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _literal(option: Option, value: Any, names: dict[str, str]) -> str:
    if option.kind is Kind.FILE:
        return repr(names[_path(value)])
    return repr(list(value) if option.many else value)


def _path(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "-"))


def _file_names(given: Sequence[tuple[Option, Any]]) -> dict[str, str]:
    """Reduce each absolute path to its file's name."""
    paths = [
        _path(each)
        for option, value in given
        if option.kind is Kind.FILE
        for each in (value if option.many else [value])
    ]
    names = {path: path for path in paths if not (PurePath(path).anchor or path.startswith("~"))}
    for number, path in enumerate(paths, 1):
        name = PurePath(path).name
        if name in names.values():  # two files of one name must not become one file
            name = f"{number}/{name}"
        names.setdefault(path, f"./{name}" if name.startswith("-") else name)
    return names
