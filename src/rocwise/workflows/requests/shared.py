"""Sets of options that several commands take. Each gives the library's keywords for them."""

import re
from collections.abc import Sequence
from typing import Any, TypedDict, get_args

from rocwise.core.defaults import CONFIDENCE_LEVEL, N_RESAMPLES, POPULATION, SEED, Interval
from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import Request, declared


class ClassKeywords(TypedDict):
    positive: Any
    negative: Any


class DesignKeywords(TypedDict):
    cluster: str | None
    counts: str | None


class ResamplingKeywords(TypedDict):
    confidence_level: float
    n_resamples: int
    stratified: bool
    rng: int
    lang: str


@declared
class Classes(Request):
    positive: tuple[str, ...] = option(
        Kind.LABEL, "options.positive", default=(), many=True, of="truth"
    )
    negative: tuple[str, ...] = option(
        Kind.LABEL, "options.negative", default=(), many=True, of="truth"
    )

    def classes(self) -> ClassKeywords:
        return {"positive": self.positive or None, "negative": self.negative or None}


@declared
class Outcome(Classes):
    truth: str = option(Kind.COLUMN, "options.truth")


@declared
class Directions(Request):
    lower: tuple[str, ...] = option(
        Kind.COLUMN, "options.lower", default=(), many=True, of="scores"
    )


@declared
class Grades(Request):
    order: tuple[str, ...] = option(
        Kind.TEXT, "options.order", default=(), many=True, metavar="GRADES", group=Group.DESIGN
    )

    def grades(self) -> Sequence[Any]:
        """Each --order lists the grades of one scale, unless each names a single grade."""
        scales = [re.split("[,，、]", grades) for grades in self.order]
        return scales if all(len(scale) > 1 for scale in scales) else self.order


@declared
class Groups(Request):
    by: tuple[str, ...] = option(
        Kind.COLUMN, "options.by", default=(), many=True, group=Group.DESIGN
    )


@declared
class Clusters(Request):
    cluster: str | None = option(Kind.COLUMN, "options.cluster", default=None, group=Group.DESIGN)


@declared
class Design(Clusters):
    counts: str | None = option(Kind.COLUMN, "options.counts", default=None, group=Group.DESIGN)

    def design(self) -> DesignKeywords:
        return {"cluster": self.cluster, "counts": self.counts}


@declared
class Level(Request):
    confidence_level: float = option(
        Kind.RATE, "options.confidence_level", default=CONFIDENCE_LEVEL, group=Group.INTERVALS
    )


@declared
class Seed(Level):
    rng: int = option(Kind.WHOLE, "options.rng", default=SEED, flag="--seed", group=Group.INTERVALS)


@declared
class Resampling(Seed):
    n_resamples: int = option(
        Kind.WHOLE,
        "options.n_resamples",
        default=N_RESAMPLES,
        flag="--resamples",
        group=Group.INTERVALS,
    )
    stratified: bool = option(
        Kind.SWITCH,
        "options.stratified",
        default=True,
        flag="--unstratified",
        group=Group.INTERVALS,
    )

    def resampling(self) -> ResamplingKeywords:
        return {
            "confidence_level": self.confidence_level,
            "n_resamples": self.n_resamples,
            "stratified": self.stratified,
            "rng": self.rng,
            "lang": self.lang,
        }


@declared
class TableIntervals(Resampling):
    interval: Interval | None = option(
        Kind.CHOICE,
        "options.interval",
        default=None,
        choices=get_args(Interval),
        group=Group.INTERVALS,
    )


@declared
class Prevalences(Request):
    prevalences: tuple[float, ...] = option(
        Kind.RATE,
        "options.prevalences",
        default=(),
        flag="--prevalence",
        many=True,
        group=Group.PREVALENCE,
    )
    population: int = option(
        Kind.WHOLE,
        "options.population",
        default=POPULATION,
        needs="prevalences",
        group=Group.PREVALENCE,
    )
    for_ppv: float | None = option(
        Kind.RATE, "options.for_ppv", default=None, group=Group.PREVALENCE
    )
