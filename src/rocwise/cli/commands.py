"""Click's commands, made from the requests. Values stay text here: a request checks them."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import click

from rocwise.cli import console, usage
from rocwise.text import InputError, errors_in
from rocwise.version import __version__
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.option import Kind, Option
from rocwise.workflows.output import Output
from rocwise.workflows.request import Options, Request, options_of


def parameter(option: Option, name: str = "") -> click.Parameter:
    """Make an option's flag. Its value is None where the flag is not given."""
    name = name or option.name
    kind = str if option.kind is Kind.FILE else console.decoded
    if not option.flag:
        count = -1 if option.many else 1
        return click.Argument(
            [name], option.required, nargs=count, type=kind, metavar=option.metavar
        )
    if option.kind is Kind.SWITCH:

        def switched(context: click.Context, flag: click.Parameter, given: bool) -> bool | None:
            return not option.default if given else None

        return click.Option([option.flag, name], is_flag=True, callback=switched)

    def counted(context: click.Context, flag: click.Parameter, values: Sequence[Any]) -> Any:
        if option.many or not values:
            return values or None
        if len(set(values)) > 1:  # Click would silently keep the last
            raise InputError("cli.given_twice", name=option.flag)
        return values[0]

    return click.Option(
        [*usage.flags(option), name],
        type=kind,
        nargs=2 if option.kind is Kind.RANGE else 1,
        multiple=True,
        required=option.required,
        callback=counted,
    )


def printing(flags: Sequence[str], text: Callable[[click.Context], str]) -> click.Option:
    """A flag that prints something and ends the run."""

    def show(context: click.Context, option: click.Parameter, given: bool) -> None:
        if given:
            console.show(text(context))
            context.exit()

    return click.Option(flags, is_flag=True, is_eager=True, expose_value=False, callback=show)


def _values(cls: type[Options], given: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    values = {option.name: given[prefix + option.name] for option in options_of(cls)}
    return {name: value for name, value in values.items() if value is not None}


@cache
def _command(name: str) -> click.Command:
    cls = request_type(name)
    every = [*options_of(cls), *options_of(Output)]

    def call(**given: Any) -> None:
        from rocwise.cli.running import execute

        context = click.get_current_context()
        if context.args:
            raise InputError("cli.stray_word", word=context.args[0])
        # --lang may also come before the command.
        given["lang"] = given["lang"] or context.find_root().params["lang"] or "en"
        try:
            with errors_in(given["lang"]):
                execute(cls(**_values(cls, given)), Output(**_values(Output, given, "output_")))
        except InputError as error:
            raise usage.with_flags(error, every) from None

    parameters = [
        *map(parameter, options_of(cls)),
        *(parameter(option, f"output_{option.name}") for option in options_of(Output)),
        printing(["-h", "--help"], lambda context: usage.command_help(context, cls.summary, every)),
    ]
    return click.Command(name, {"allow_extra_args": True}, call, parameters, add_help_option=False)


class _Commands(click.Group):
    """Makes only the command that is run, so that the others cost no time."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            raise click.NoSuchCommand(cmd_name, possibilities=self.list_commands(ctx), ctx=ctx)
        return _command(cmd_name)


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
