"""Every command and its options. Values stay text here: the library checks them, once."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

import click

from rocwise.cli import console, usage
from rocwise.text import LANGUAGES, InputError, errors_in
from rocwise.version import __version__

Parameters = list[click.Parameter]


def many(flag: str, metavar: str, name: str = "", **more: Any) -> click.Option:
    kind = str if metavar == "FILE" else console.decoded
    names = [flag, name] if name else [flag]
    return click.Option(names, metavar=metavar, type=kind, multiple=True, **more)


def one(flag: str, metavar: str, name: str = "", **more: Any) -> click.Option:
    """An option with one value. Click would silently keep the last of several."""

    def only(context: click.Context, option: click.Parameter, values: Sequence[Any]) -> Any:
        if len(set(values)) > 1:
            raise InputError("cli.given_twice", name=flag)
        return values[0] if values else None

    return many(flag, metavar, name, callback=only, **more)


def printing(flags: Sequence[str], text: Callable[[click.Context], str]) -> click.Option:
    """A flag that prints something and ends the run."""

    def show(context: click.Context, option: click.Parameter, given: bool) -> None:
        if given:
            console.show(text(context))
            context.exit()

    return click.Option(flags, is_flag=True, is_eager=True, expose_value=False, callback=show)


FILE: Parameters = [
    click.Argument(["file"], metavar="FILE"),
    one("--sheet", "NAME"),
    one("--encoding", "NAME"),
    one("--decimal", "MARK"),
    many("--missing", "VALUE"),
]
TRUTH: Parameters = [
    one("--truth", "COL", required=True),
    many("--positive", "LABEL"),
    many("--negative", "LABEL"),
]
DESIGN: Parameters = [one("--cluster", "COL"), one("--counts", "COL")]
LEVEL: Parameters = [one("--confidence-level", "R")]
SEED: Parameters = [one("--seed", "N", "rng")]
INTERVALS: Parameters = [
    one("--interval", "NAME"),
    *LEVEL,
    one("--resamples", "N", "n_resamples"),
    # With flag_value=False and default=True, some versions of click default to False.
    click.Option(["--unstratified", "stratified"], is_flag=True, callback=lambda _, __, on: not on),
    *SEED,
]
POPULATION: Parameters = [one("--population", "N"), one("--for-ppv", "R")]
PREVALENCE: Parameters = [many("--prevalence", "R", "prevalences"), *POPULATION]
CURVE: Parameters = [
    many("--cutoff", "RULE", "cutoffs"),
    many("--min-sensitivity", "R"),
    many("--min-specificity", "R"),
    one("--cost-ratio", "X"),
    *PREVALENCE,
    *INTERVALS,
    one("--auc-interval", "NAME"),
    one("--partial-specificity", "R R", nargs=2),
    one("--partial-sensitivity", "R R", nargs=2),
    one("--band", "KIND"),
    click.Option(["--precision-recall"], is_flag=True),
]
OUTPUT: Parameters = [
    click.Option(["--json", "as_json"], is_flag=True),
    click.Option(["-o", "--output", "outputs"], metavar="FILE", multiple=True),
    many("--kind", "KIND", "kinds"),
]
LANG = one("--lang", "|".join(LANGUAGES))
HELP = printing(["-h", "--help"], usage.help_text)
VERSION = printing(["--version"], lambda _: f"rocwise {__version__}")

COMMANDS: dict[str, tuple[str, Parameters]] = {
    "demo": ("markers.demo", CURVE),
    "roc": (
        "markers.roc",
        [
            *TRUTH,
            many("--score", "COL", "scores", required=True),
            many("--lower", "COL"),
            many("--order", "GRADES"),
            *DESIGN,
            one("--by", "COL"),
            *CURVE,
            *FILE,
        ],
    ),
    "counts": (
        "tables.counts",
        [
            *(one(f"--{cell}", "N", required=True) for cell in ("tp", "fn", "fp", "tn")),
            one("--inconclusive-cases", "N"),
            one("--inconclusive-controls", "N"),
            *PREVALENCE,
            *INTERVALS,
        ],
    ),
    "rates": (
        "tables.rates",
        [
            *(one(f"--{rate}", "R", required=True) for rate in ("sensitivity", "specificity")),
            *PREVALENCE,
        ],
    ),
    "binary": (
        "tables.binary",
        [
            *TRUTH,
            many("--test", "COL", "tests", required=True),
            *(
                many(flag, "LABEL")
                for flag in ("--test-positive", "--test-negative", "--inconclusive")
            ),
            *DESIGN,
            *PREVALENCE,
            *INTERVALS,
            *FILE,
        ],
    ),
    "cv": (
        "others.cv",
        [
            *TRUTH,
            one("--score", "COL", required=True),
            one("--fold", "COL", required=True),
            one("--repeat", "COL"),
            one("--cluster", "COL"),
            one("--test", "FILE", "test_file"),
            many("--lower", "COL"),
            many("--cutoff", "NUMBER", "presets"),
            *PREVALENCE,
            *LEVEL,
            *SEED,
            *FILE,
        ],
    ),
    "sample-size": (
        "others.sample_size",
        [
            *(one(f"--{name}", "R") for name in ("auc", "null-auc", "second-auc", "correlation")),
            one("--controls-per-case", "X"),
            *(
                one(f"--{name}", "R")
                for name in ("power", "sensitivity", "specificity", "margin", "prevalence")
            ),
            *LEVEL,
        ],
    ),
    "explain": (
        "others.explain",
        [click.Argument(["term"], nargs=-1, type=console.decoded, metavar="[TERM]")],
    ),
    "inspect": ("inspection.inspect", FILE),
}


def _command(name: str, path: str, parameters: Parameters) -> click.Command:
    def call(**given: Any) -> None:
        from rocwise.cli.running import execute

        context, (module, job) = click.get_current_context(), path.split(".")
        if context.args:
            raise InputError("cli.stray_word", word=context.args[0])
        # --lang may also come before the command.
        given["lang"] = given["lang"] or context.find_root().params["lang"] or "en"
        try:
            with errors_in(given["lang"]):
                execute(
                    getattr(import_module(f"rocwise.cli.jobs.{module}"), job), given, context.obj
                )
        except InputError as error:
            raise usage.with_flags(error, context.command) from None

    return click.Command(
        name,
        {"allow_extra_args": True},
        call,
        [*parameters, *OUTPUT, LANG, HELP],
        add_help_option=False,
    )


@click.pass_context
def _start(context: click.Context, /, **_: Any) -> None:
    if context.invoked_subcommand is None:
        console.show(usage.help_text(context))


rocwise = click.Group(
    "main",
    [_command(name, *definition) for name, definition in COMMANDS.items()],
    invoke_without_command=True,
    callback=_start,
    params=[LANG, VERSION, HELP],
    add_help_option=False,
)
