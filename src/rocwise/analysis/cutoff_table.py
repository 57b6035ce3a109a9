"""Several Points side by side."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rocwise.analysis.options import Rate
from rocwise.analysis.point import Point
from rocwise.analysis.prevalence import AtPrevalence
from rocwise.analysis.result import Result, as_columns, result, unique
from rocwise.analysis.views import curves, points, words
from rocwise.present.records import Section
from rocwise.stats.measures import MEASURES, Cells
from rocwise.text import Message


@result
class Cutoffs(Result):
    """Points side by side. Iterate over it, or index it, for the Points themselves."""

    points: tuple[Point, ...]
    _projections: tuple[AtPrevalence, ...] = ()

    @classmethod
    def of(cls, points: Sequence[Point], prevalences: Sequence[Rate], population: int) -> "Cutoffs":
        projections = [
            point.at_prevalence(each, population=population)
            for point in points
            for each in prevalences
        ]
        return cls.joining(points, projections)

    @classmethod
    def joining(cls, points: Sequence[Point], projections: Sequence[AtPrevalence]) -> "Cutoffs":
        notes = unique(*(point.notes for point in points), _coinciding(points))
        return cls(
            points=tuple(points), notes=notes, lang=points[0].lang, _projections=tuple(projections)
        )

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: int) -> Point:
        return self.points[index]

    def sections(self) -> list[Section]:
        if (curve := self.points[0]._curve) is None:
            return [points.section(self.points[0], self._projections)]
        return [curves.section(curve, self.points, self._projections, self.notes)]

    def _fields(self) -> dict[str, Any]:
        def described(point: Point) -> dict[str, Any]:
            own = [each for each in self._projections if each._point is point]
            return {**point._fields(), "at_prevalence": own}

        return {"points": [described(point) for point in self.points], "notes": self.notes}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([point_row(point) for point in self.points])


def point_row(point: Point) -> dict[str, Any]:
    names = "rule", "target", "chosen", "cutoff", "criterion", *Cells._fields, "prevalence"
    return {name: getattr(point, name) for name in (*names, *MEASURES, "interval")}


def _coinciding(points: Sequence[Point]) -> Iterator[Message]:
    by_table: dict[Cells, list[Point]] = {}
    for point in points:
        if point.chosen:
            by_table.setdefault(point._cells, []).append(point)
    for first, *others in by_table.values():
        if others:
            rules = [words.rule_of(point) for point in (first, *others)]
            yield Message(
                "notes.rows_coincide", name=first.name, rules=rules, criterion=first.criterion
            )
