"""A test at several prevalences, and the prevalence that tests need."""

from collections.abc import Sequence
from dataclasses import field
from typing import Any

from rocwise.core import options
from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.result import Result, frozen
from rocwise.features.tables.point import AtPrevalence, Point


@frozen
class Projections(Result):
    """One test, and what it does at each of some prevalences."""

    point: Point
    at_prevalence: tuple[AtPrevalence, ...]

    @classmethod
    def of(cls, point: Point, at_prevalence: Sequence[AtPrevalence]) -> "Projections":
        return cls(
            point=point, at_prevalence=tuple(at_prevalence), notes=point.notes, lang=point.lang
        )

    def _fields(self) -> dict[str, Any]:
        return {"points": [described(self.point, self.at_prevalence)]}


def described(point: Point, projections: Sequence[AtPrevalence]) -> dict[str, Any]:
    """Give a point's JSON, with those of the projections that are its own."""
    own = [each.to_dict() for each in projections if each.point is point]
    return {**point.to_dict(), "at_prevalence": own}


@frozen
class PrevalenceNeeded(Result):
    """The lowest prevalence at which each of several Points reaches a PPV."""

    ppv: float
    prevalences: tuple[Estimate, ...]
    points: Sequence[Point] = field(repr=False)

    @classmethod
    def of(cls, points: Sequence[Point], ppv: Rate) -> "PrevalenceNeeded":
        return cls(
            ppv=options.rate("ppv", ppv),
            prevalences=tuple(point.prevalence_for(ppv=ppv) for point in points),
            points=points,
            lang=points[0].lang,
        )
