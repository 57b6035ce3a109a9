"""Click's parameters, made from options. Values stay text here: a request checks them."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from rocwise.cli import console, usage
from rocwise.text import InputError, Message
from rocwise.workflows.option import Kind, Option


def parameter(option: Option, name: str = "", required: bool = False) -> click.Parameter:
    """Make an option's flag. Its value is None where the flag is not given."""
    name = name or option.name
    kind = str if option.kind is Kind.FILE else console.decoded
    if not option.flag:
        count = -1 if option.many else 1
        return click.Argument([name], required, nargs=count, type=kind, metavar=option.metavar)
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
        required=required,
        callback=counted,
    )


def printing(flags: Sequence[str], text: Callable[[click.Context], str]) -> click.Option:
    """A flag that prints something and ends the run."""

    def show(context: click.Context, option: click.Parameter, given: bool) -> None:
        if given:
            console.show(text(context))
            context.exit()

    return click.Option(flags, is_flag=True, is_eager=True, expose_value=False, callback=show)


def help_flag(summary: Message, options: Sequence[Option]) -> click.Option:
    """Make a command's --help."""
    return printing(["-h", "--help"], lambda context: usage.command_help(context, summary, options))
