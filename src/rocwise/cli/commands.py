"""Every command and its options. Values stay text here: the library checks them, once."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from rocwise.text import LANGUAGES
from rocwise.version import __version__

Parameters = list[click.Parameter]


def one(flag: str, metavar: str, name: str = "", **more: Any) -> click.Option:
    return click.Option([flag, name] if name else [flag], metavar=metavar, **more)


def many(flag: str, metavar: str, name: str = "", **more: Any) -> click.Option:
    return one(flag, metavar, name, multiple=True, **more)


FILE: Parameters = [
    click.Argument(["file"]),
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
    click.Option(["--unstratified", "stratified"], flag_value=False, default=True),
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
    click.Option(["--band"], type=click.Choice(["pointwise", "simultaneous"])),
    click.Option(["--precision-recall"], is_flag=True),
]
OUTPUT: Parameters = [
    click.Option(["--lang"], type=click.Choice(LANGUAGES), default="en"),
    click.Option(["--json", "as_json"], is_flag=True),
    click.Option(["-o", "--output", "outputs"], metavar="FILE", multiple=True),
    many("--kind", "KIND", "kinds"),
]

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
    "explain": ("others.explain", [click.Argument(["term"], nargs=-1)]),
    "inspect": ("inspection.inspect", FILE),
}


def _callback(path: str) -> Callable[..., None]:
    def call(**given: Any) -> None:
        from rocwise.cli.running import execute

        module, job = path.split(".")
        job_function = getattr(import_module(f"rocwise.cli.jobs.{module}"), job)
        execute(job_function, given, click.get_current_context().obj)

    return call


rocwise = click.version_option(__version__, prog_name="rocwise")(
    click.Group(
        "rocwise",
        [
            click.Command(name, callback=_callback(path), params=[*parameters, *OUTPUT])
            for name, (path, parameters) in COMMANDS.items()
        ],
        context_settings={"help_option_names": ["-h", "--help"]},
    )
)
