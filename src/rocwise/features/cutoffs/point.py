"""The kinds of Point that have a cutoff."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from rocwise.core.curve import CurveData
from rocwise.core.result import frozen
from rocwise.features.cutoffs.asking import Asked
from rocwise.features.tables.point import Point
from rocwise.stats.measures import Cells


@frozen
class CutoffPoint(Point):
    """A score's performance at one cutoff."""

    name: str
    cutoff: float
    criterion: str
    asked: Asked = field(repr=False)

    @property
    def cost(self) -> Mapping[str, float] | None:
        """The "ratio" and "prevalence" of the cost rule."""
        return self.asked.cost

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | ({"cost": self.cost} if self.cost else {})


@frozen
class CurvePoint(CutoffPoint):
    """A cutoff on one marker's curve."""

    curve: CurveData = field(repr=False)


def as_row(point: Point) -> dict[str, Any]:
    """Give a point's row of a data frame."""
    names = "rule", "target", "chosen", "cutoff", "criterion", *Cells._fields, "prevalence"
    about = {name: getattr(point, name) for name in names}
    return {**about, **point.measured.estimates, "interval": point.interval}
