"""Steps that several jobs share."""

from collections.abc import Sequence
from typing import Any

from rocwise.columns.spelling import find_name
from rocwise.core.marker import directions
from rocwise.core.result import Result
from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.features.tables.projections import PrevalenceNeeded, Projections, described
from rocwise.record import record
from rocwise.text import InputError
from rocwise.workflows.answer import Answer
from rocwise.workflows.requests.shared import Prevalences


def directions_of(lower: Sequence[str], scores: Sequence[str]) -> list[Any]:
    return directions(dict.fromkeys(lower, "lower"), scores)


def cutoffs_by_marker(cutoffs: Sequence[str], scores: Sequence[str]) -> list[list[str]]:
    """Give each marker its rules. COL=NUMBER is for that marker, and all else for every one."""
    own: list[list[str]] = [[] for _ in scores]
    for given in cutoffs:
        column, _, cutoff = given.rpartition("=")
        if not column:
            for each in own:
                each.append(given)
        elif (place := find_name(column, scores)) is not None:
            own[place].append(cutoff)
        else:
            raise InputError("options.cutoff_for_unknown", name=column, names=scores)
    return own


@record
class Projected:
    """What --prevalence and --for-ppv add to some points."""

    points: Sequence[Point]
    at_prevalence: Sequence[AtPrevalence]
    needed: Sequence[PrevalenceNeeded]  # one, if it was asked for

    @classmethod
    def of(cls, request: Prevalences, points: Sequence[Point]) -> "Projected":
        at_prevalence = [
            point.at_prevalence(prevalence, population=request.population)
            for point in points
            for prevalence in request.prevalences
        ]
        needed = [] if request.for_ppv is None else [PrevalenceNeeded.of(points, request.for_ppv)]
        return cls(points, at_prevalence, needed)

    def results(self) -> list[Result]:
        """Show each point on its own."""
        each = [
            Projections.of(point, [at for at in self.at_prevalence if at.point is point])
            for point in self.points
        ]
        return [*each, *self.needed]

    def json(self) -> list[dict[str, Any]]:
        points = [described(point, self.at_prevalence) for point in self.points]
        for needed in self.needed:
            for point, prevalence in zip(points, needed.prevalences, strict=True):
                point["for_ppv"] = {"ppv": needed.ppv, "prevalence": prevalence}
        return points


def point_answer(request: Prevalences, point: Point) -> Answer:
    projected = Projected.of(request, [point])
    return Answer.of(request, projected.results(), {"points": projected.json()})
