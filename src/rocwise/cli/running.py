"""What every command does around its job: guard the outputs, then write and print."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rocwise.analysis.result import Result, plain, unique
from rocwise.cli import console, outputs, reproducing
from rocwise.present import saving, terminal
from rocwise.present.progress import progress
from rocwise.text import InputError, Message


class Given(dict[str, Any]):
    """The options that the user gave. Those left out take the library's defaults."""

    def only(self, *names: str) -> dict[str, Any]:
        return {name: self[name] for name in (*names, "lang") if name in self}

    def values_of(self, *names: str) -> list[str]:
        return [self[name] for name in names if name in self]


@dataclass(frozen=True)
class Answer:
    results: Sequence[Result]
    json: Mapping[str, Any] = field(default_factory=dict)  # by default, the first result's own
    preferred_kinds: Sequence[str] = ()  # the first that exists is the default figure
    last_line: str = ""  # printed unwrapped, so that it can be copied


def execute(
    job: Callable[[Given], Answer], options: Mapping[str, Any], arguments: Sequence[str]
) -> None:
    given = Given({name: value for name, value in options.items() if value not in (None, ())})
    if "population" in given and "prevalences" not in given:
        raise InputError("cli.needs_option", name="--population", other="--prevalence")
    lang, paths = given["lang"], given.get("outputs", ())
    inputs = given.values_of("file", "test_file")
    outputs.check(paths, inputs)
    kinds = outputs.kinds(paths, given.get("kinds", ()))
    command = console.decoded(reproducing.command_line(arguments, [*inputs, *paths]))
    with progress(Message("cli.working").text(lang), 1 + len(paths)) as step:
        answer = job(given)
        sections = [section for result in answer.results for section in result.sections()]
        offered = {kind for section in sections for kind in section.charts}
        default = next((kind for kind in answer.preferred_kinds if kind in offered), None)
        files = {}
        for path in paths:  # all are made before any is written
            step()
            kind = kinds.get(path, default)
            files[path] = saving.contents(path, sections, lang, kind=kind, command=command)
    if given["as_json"]:
        notes = unique(*(result.notes for result in answer.results))
        shape = answer.json or answer.results[0].to_dict()
        blocks = [console.as_json(plain({**shape, "notes": notes}, lang))]
    else:
        blocks = [terminal.text(sections, lang, console.width()), answer.last_line]
    with outputs.written(files):
        console.show("\n\n".join(filter(None, blocks)))
