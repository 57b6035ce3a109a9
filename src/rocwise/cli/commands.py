"""Click's commands, made from the requests."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from rocwise.cli import console, usage
from rocwise.cli.own import OWN_COMMANDS, AppRequest, RunRequest
from rocwise.cli.parameters import help_flag, parameter, printing
from rocwise.text import InputError, errors_in
from rocwise.version import __version__
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.option import Option
from rocwise.workflows.output import Output
from rocwise.workflows.request import Options, Request, options_of

if TYPE_CHECKING:
    from rocwise.workflows.choices import Choices


def _typed(cls: type[Options], given: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    values = {option.name: given[prefix + option.name] for option in options_of(cls)}
    return {name: value for name, value in values.items() if value is not None}


def _language(context: click.Context | None) -> dict[str, str]:
    """Find --lang, which may also come before the command."""
    if context is None:
        return {}
    lang = context.params["lang"]
    return {"lang": lang} if lang else _language(context.parent)


@contextmanager
def _reported(lang: str, options: Sequence[Option]) -> Iterator[None]:
    try:
        with errors_in(lang):
            yield
    except InputError as error:
        raise usage.with_flags(error, options) from None


def _workflow(name: str, saved: "Choices | None" = None) -> click.Command:
    """Make a workflow's command. What is typed takes the place of what was saved."""
    cls = request_type(name)
    every = [*options_of(cls), *options_of(Output)]

    def is_required(option: Option) -> bool:
        if saved is None:
            return option.required
        return option.name in saved.files or (option.required and option.name not in saved.options)

    @click.pass_context
    def call(context: click.Context, /, **given: Any) -> None:
        from rocwise.cli import running

        if context.args:
            raise InputError("cli.stray_word", word=context.args[0])
        values = _typed(cls, given) | _language(context)
        output = _typed(Output, given, "output_")
        if saved:
            from rocwise.cli.saved import with_saved

            values, output = with_saved(values, saved), {**saved.figures, **output}
        with _reported(values.get("lang", "en"), every):
            running.execute(cls.of(values), Output.of(output))

    parameters = [
        *(parameter(option, required=is_required(option)) for option in options_of(cls)),
        *(parameter(option, f"output_{option.name}") for option in options_of(Output)),
        help_flag(COMMANDS[name], every),
    ]
    return click.Command(name, {"allow_extra_args": True}, call, parameters, add_help_option=False)


@click.pass_context
def _app(context: click.Context, /, **given: Any) -> None:
    from rocwise.cli import launching

    values = given | _language(context)
    with _reported(values["lang"] or "en", options_of(AppRequest)):
        launching.launch(AppRequest.of(values), lang_is_stated=bool(values["lang"]))


@click.pass_context
def _run(context: click.Context, /, choices: str, **_: Any) -> None:
    from rocwise.cli.saved import read_choices

    saved = read_choices(choices)
    command = _workflow(saved.command, saved)
    with command.make_context(choices, context.args, parent=context) as inner:
        command.invoke(inner)


def _own(name: str) -> click.Command:
    options = options_of(RunRequest if name == "run" else AppRequest)
    parameters = [
        *(parameter(option, required=option.required) for option in options),
        help_flag(OWN_COMMANDS[name], options),
    ]
    if name == "run":  # all that follows the file of choices belongs to the saved command
        settings = {"allow_extra_args": True, "allow_interspersed_args": False}
        return click.Command(name, settings, _run, parameters, add_help_option=False)
    return click.Command(name, None, _app, parameters, add_help_option=False)


class _Commands(click.Group):
    """Makes only the command that is run, so that the others cost no time."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS, *OWN_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in OWN_COMMANDS:
            return _own(cmd_name)
        if cmd_name in COMMANDS:
            return _workflow(cmd_name)
        raise click.NoSuchCommand(cmd_name, possibilities=self.list_commands(ctx), ctx=ctx)


@click.pass_context
def _start(context: click.Context, /, **_: Any) -> None:
    if context.invoked_subcommand is None:
        console.show(usage.main_help(context))


rocwise = _Commands(
    "main",
    invoke_without_command=True,
    callback=_start,
    params=[
        *map(parameter, options_of(Request)),
        printing(["--version"], lambda _: f"rocwise {__version__}"),
        printing(["-h", "--help"], usage.main_help),
    ],
    add_help_option=False,
)
