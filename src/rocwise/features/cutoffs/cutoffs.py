"""Several cutoffs of one curve, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any

from rocwise.core.curve import CurveData
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, unique
from rocwise.features.cutoffs.point import CurvePoint, as_row
from rocwise.features.cutoffs.rows import Row, rows_of
from rocwise.features.description.description import Description
from rocwise.features.tables.point import AtPrevalence
from rocwise.features.tables.projections import described
from rocwise.text import Message


@frozen
class Cutoffs(Result):
    """Cutoffs side by side. Iterate over it, or index it, for the Points themselves.

    Attributes
    ----------
    points : tuple of Point
    """

    points: tuple[CurvePoint, ...]
    projections: tuple[AtPrevalence, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, points: Sequence[CurvePoint], projections: Sequence[AtPrevalence]) -> "Cutoffs":
        notes = unique(*(point.notes for point in points), _coinciding(points))
        return cls(
            points=tuple(points), projections=tuple(projections), notes=notes, lang=points[0].lang
        )

    @property
    def curve(self) -> CurveData:
        return self.points[0].curve

    @cached_property
    def description(self) -> Description:
        return Description.of(self.curve)

    @property
    def projected_rows(self) -> list[tuple[Row[CurvePoint], AtPrevalence]]:
        """Each row of the table at each stated prevalence, with that row's own intervals."""
        return [
            (row, row.point.at_prevalence(prevalence, population=population))
            for row in rows_of(self.points)
            for prevalence, population in dict.fromkeys(
                (at.prevalence, at.population)
                for at in self.projections
                if at.point.cutoff == row.point.cutoff
            )
        ]

    def __iter__(self) -> Iterator[CurvePoint]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, index: int) -> CurvePoint:
        return self.points[index]

    def _fields(self) -> dict[str, Any]:
        return {"points": [described(point, self.projections) for point in self.points]}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([as_row(point) for point in self.points])


def _coinciding(points: Sequence[CurvePoint]) -> Iterator[Message]:
    for row in rows_of([point for point in points if point.chosen]):
        if len(row.rules) > 1:
            name, criterion = row.point.name, row.point.criterion
            yield Message("cutoffs.rows_coincide", name=name, rules=row.rules, criterion=criterion)
