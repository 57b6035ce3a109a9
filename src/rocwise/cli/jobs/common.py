"""Steps that several commands share."""

from collections.abc import Sequence
from typing import Any

import rocwise as rw
from rocwise.analysis.cutoff_table import Cutoffs
from rocwise.analysis.marker import directions
from rocwise.analysis.point import Point
from rocwise.analysis.prevalence import PrevalenceNeeded
from rocwise.analysis.result import Result
from rocwise.cli import console
from rocwise.cli.running import Given

RESAMPLING = ("confidence_level", "n_resamples", "stratified", "rng")


def read(given: Given, columns: Sequence[str] | None, file: str = "file") -> Any:
    reader = rw.read  # loads polars
    console.let_ctrl_c_interrupt()
    return reader(given[file], columns, **given.only("sheet", "encoding", "decimal", "missing"))


def directions_of(given: Given, scores: Sequence[str]) -> list[Any]:
    return directions(dict.fromkeys(given.get("lower", ()), "lower"), scores)


def projected(given: Given, points: Sequence[Point]) -> tuple[list[Result], list[Any]]:
    """Add what --prevalence and --for-ppv ask for. Return the results, and the points as JSON."""
    table = Cutoffs.of(points, given.get("prevalences", ()), given.get("population", 10_000))
    described = table.to_dict()["points"]
    if "for_ppv" not in given:
        return [table], described
    needed = PrevalenceNeeded.of(points, given["for_ppv"])
    for point, prevalence in zip(described, needed.prevalences, strict=True):
        point["for_ppv"] = {"ppv": needed.ppv, "prevalence": prevalence}
    return [table, needed], described
