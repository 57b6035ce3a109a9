"""What every command does around its job: guard the outputs, then write and print."""

from rocwise import workflows
from rocwise.cli import console, outputs
from rocwise.present import saving
from rocwise.present.progress import progress
from rocwise.text import Message
from rocwise.workflows.option import Kind
from rocwise.workflows.output import Output
from rocwise.workflows.reproducing import command_line
from rocwise.workflows.request import Request


def execute(request: Request, output: Output) -> None:
    lang, paths, look = request.lang, output.outputs, output.look()
    inputs = [value for option, value in request.given().items() if option.kind is Kind.FILE]
    outputs.check(paths, inputs)
    kinds = outputs.kinds(paths, output.kinds)
    command = console.decoded(command_line(request, output))
    if inputs:
        console.let_ctrl_c_interrupt()
    with progress(Message("cli.working").text(lang), 1 + len(paths)) as step:
        answer, files = workflows.run(request), {}
        sections = answer.sections() if paths else []
        for path in paths:  # all are made before any is written
            step()
            files[path] = saving.contents(
                path, sections, lang, kind=kinds.get(path), command=command, look=look
            )
    if output.as_json:
        blocks = [console.as_json(answer.to_dict())]
    else:
        blocks = [answer.text(width=console.width(), full=output.full), answer.last_line]
    with saving.written(files):
        console.show("\n\n".join(filter(None, blocks)))
