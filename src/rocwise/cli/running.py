"""What every command does around its job: guard the outputs, then write and print."""

import hashlib
from typing import Any

from rocwise import workflows
from rocwise.cli import console, outputs
from rocwise.present import saving, terminal
from rocwise.present.outline import outline
from rocwise.present.progress import progress
from rocwise.text import InputError, Message
from rocwise.workflows.choices import MOST_BYTES, Choices
from rocwise.workflows.option import Kind
from rocwise.workflows.output import Output
from rocwise.workflows.reproducing import command_line
from rocwise.workflows.request import Request


def execute(request: Request, output: Output) -> None:
    """Run a request, write its files and print its answer."""
    lang, paths, look = request.lang, output.outputs, output.look()
    inputs = [value for option, value in request.given().items() if option.kind is Kind.FILE]
    outputs.check(paths, inputs)
    kinds = outputs.kinds(paths, output.kinds)
    command = console.decoded(command_line(request, output))
    if inputs:
        console.let_ctrl_c_interrupt()
    with progress(Message("cli.working").text(lang), 1 + len(paths)) as step:
        answer, files = workflows.run(request), {}
        sections = answer.sections() if paths or not output.as_json else []
        for path in paths:  # all are made before any is written
            step()
            kind = kinds.get(path) or answer.usual_figure()
            files[path] = saving.contents(
                path, sections, lang, kind=kind, command=command, look=look
            )
    if output.as_json:
        blocks = [console.as_json(answer.to_dict())]
    else:
        blocks = [terminal.text(sections, lang, console.width(), output.full), answer.last_line]
        if not output.full and outline(sections).details:
            blocks[0] += "\n" + Message("cli.more_in_full").text(lang)
    with saving.written(files):
        console.show("\n\n".join(filter(None, blocks)))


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
