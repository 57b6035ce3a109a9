"""Several cutoffs of one curve, side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any

from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, unique
from rocwise.features.cutoffs.point import CurvePoint, as_row
from rocwise.features.tables.point import AtPrevalence
from rocwise.features.tables.projections import described
from rocwise.stats.measures import Cells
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
    by_table: dict[Cells, list[CurvePoint]] = {}
    for point in points:
        if point.chosen:
            by_table.setdefault(point.measured.cells, []).append(point)
    for first, *others in by_table.values():
        if others:
            rules = [point.asked.label for point in (first, *others)]
            yield Message(
                "cutoffs.rows_coincide", name=first.name, rules=rules, criterion=first.criterion
            )
