"""A subgroup's scores, and where a common cutoff falls among them."""

from rocwise.core.marker import Marker
from rocwise.core.study import Selection
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.record import record
from rocwise.stats.measures import Cells
from rocwise.stats.patients import Patients
from rocwise.stats.tally import Tally, tally
from rocwise.stats.weighting import Weighting


@record
class Tallied:
    """A group's scores, which may all be of one class."""

    tally: Tally
    patients: Patients | None

    @classmethod
    def of(cls, marker: Marker, rows: Selection) -> "Tallied":
        study = rows.study
        counted = tally(marker.values, rows.cases, rows.controls, marker.scale.sign, study.counts)
        return cls(counted, None if study.patients is None else rows.link(marker.keys))

    @property
    def weighting(self) -> Weighting | None:
        return None if self.patients is None else self.patients.weighting

    def cells(self, common: CurvePoint) -> Cells:
        position = position_in(self.tally, common)
        cells = self.patients.cells(position) if self.patients else self.tally.cells([position])
        return self.weighting.scaled(cells) if self.weighting else cells


def position_in(group: Tally, common: CurvePoint) -> int:
    """No cutoff excludes an infinite score, but "nobody positive" does."""
    return group.position(common.cutoff) if common.tp or common.fp else 0
