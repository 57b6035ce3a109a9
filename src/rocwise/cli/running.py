"""What every command does around its job: guard the outputs, then print and write."""

import os
import shlex
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rocwise.analysis.result import Result, plain, unique
from rocwise.cli import console
from rocwise.present import saving, terminal
from rocwise.present.progress import progress
from rocwise.text import InputError, Message


class Given(dict[str, Any]):
    """The options that the user gave. Those left out take the library's defaults."""

    def only(self, *names: str) -> dict[str, Any]:
        return {name: self[name] for name in (*names, "lang") if name in self}


@dataclass(frozen=True)
class Answer:
    results: Sequence[Result]
    json: Mapping[str, Any] = field(default_factory=dict)  # by default, the first result's own
    kind: str | None = None  # the figure to write by default
    last_line: str = ""  # printed unwrapped, so that it can be copied


def execute(
    job: Callable[[Given], Answer], options: Mapping[str, Any], arguments: Sequence[str]
) -> None:
    given = Given({name: value for name, value in options.items() if value not in (None, ())})
    lang, outputs = given["lang"], given.get("outputs", ())
    _check_outputs(outputs, [given[name] for name in ("file", "test_file") if name in given])
    kinds = _kinds(outputs, given.get("kinds", ()))
    command = shlex.join(["rocwise", *arguments])
    with progress(Message("cli.working").text(lang), 1 + len(outputs)) as step:
        answer = job(given)
        sections = [section for result in answer.results for section in result.sections()]
        files = {}
        for path in outputs:  # all are made before any is written, so a failure leaves none
            step()
            kind = kinds.get(path, answer.kind)
            files[path] = saving.contents(path, sections, lang, kind=kind, command=command)
    for path, contents in files.items():
        saving.write(path, contents)
    if given["as_json"]:
        notes = unique(*(result.notes for result in answer.results))
        shape = answer.json or answer.results[0].to_dict()
        console.show(console.as_json(plain({**shape, "notes": notes}, lang)))
    else:
        width = min(max(shutil.get_terminal_size().columns, 60), 100)
        console.show(
            "\n\n".join(filter(None, [terminal.text(sections, lang, width), answer.last_line]))
        )


def _check_outputs(outputs: Sequence[str], inputs: Sequence[str]) -> None:
    for index, path in enumerate(outputs):
        target = Path(path).expanduser()
        for source in inputs:
            with suppress(OSError):  # a file that does not exist is no other file
                read = os.fstat(0) if source == "-" else Path(source).expanduser().stat()
                if os.path.samestat(read, target.stat()):
                    raise InputError("cli.overwrites_input", path=path)
        saving.check_target(path)
        if os.path.realpath(path) in map(os.path.realpath, outputs[:index]):
            raise InputError("cli.repeated_output", path=path)


def _kinds(outputs: Sequence[str], kinds: Sequence[str]) -> dict[str, str]:
    figures = [path for path in outputs if Path(path).suffix.lower() in saving.FIGURES]
    if kinds and not (figures and len(kinds) in (1, len(figures))):
        raise InputError("cli.kinds_unmatched")
    return dict(zip(figures, [*kinds] * len(figures), strict=False))
