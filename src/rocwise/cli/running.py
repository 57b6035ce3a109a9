"""What every command does around its job: guard the outputs, then write and print."""

from rocwise import workflows
from rocwise.cli import console, outputs
from rocwise.present import saving, terminal
from rocwise.present.progress import progress
from rocwise.text import Message
from rocwise.workflows.option import Kind
from rocwise.workflows.output import Output
from rocwise.workflows.request import Request


def execute(request: Request, output: Output) -> None:
    """Run a request, write its files and print its answer."""
    lang, paths, look = request.lang, output.outputs, output.look()
    inputs = [value for option, value in request.given().items() if option.kind is Kind.FILE]
    outputs.check(paths, inputs)
    kinds = outputs.kinds(paths, output.kinds)
    command = _command(request, output) if paths else None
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
        more = Message("cli.more_in_full")
        printed = terminal.text(sections, lang, console.width(), output.full, more)
        blocks = [printed, answer.last_line]
    with saving.written(files):
        console.show("\n\n".join(filter(None, blocks)))


def _command(request: Request, output: Output) -> str:
    from rocwise.workflows.reproducing import command_line

    return console.decoded(command_line(request, output))
