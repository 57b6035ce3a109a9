"""The markers of one study, with their cutoffs, as one table."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, unique
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.point import as_row
from rocwise.features.cutoffs.validation import Validation


@frozen
class Overview(Result):
    """The table that a paper prints: a row for each marker and cutoff.

    Attributes
    ----------
    markers : tuple of Cutoffs
    """

    markers: tuple[Cutoffs, ...]
    validations: Mapping[Cutoffs, Validation] = field(repr=False)

    @classmethod
    def of(cls, results: Sequence[Cutoffs | Validation]) -> "Overview":
        validations = {each.development: each for each in results if isinstance(each, Validation)}
        markers = (each.development if isinstance(each, Validation) else each for each in results)
        return cls(
            markers=tuple(dict.fromkeys(markers)),
            validations=validations,
            notes=unique(*(each.notes for each in results)),
            lang=results[0].lang,
        )

    def cohorts(self, marker: Cutoffs) -> list[Cutoffs]:
        """Give a marker's cutoffs, and after them the same in any validation cohort."""
        validation = self.validations.get(marker)
        return [marker, validation.applied] if validation else [marker]

    @property
    def all_cohorts(self) -> list[Cutoffs]:
        return [cohort for marker in self.markers for cohort in self.cohorts(marker)]

    def leading(self, count: int) -> list[Cutoffs]:
        """Pick the markers that have the highest AUCs, in their own order."""
        best = sorted(self.markers, key=lambda marker: -marker.curve.auc.value)[:count]
        return [marker for marker in self.markers if marker in best]

    def _fields(self) -> dict[str, Any]:
        markers = []
        for each in self.markers:
            curve, validation = each.curve, self.validations.get(each)
            about = {"name": curve.name, "auc": curve.auc, "p_value": curve.p_value}
            markers.append(
                about | each.to_dict() | ({"validation": validation} if validation else {})
            )
        return {"markers": markers}

    def _columns(self) -> Mapping[str, Any]:
        return as_columns(
            [
                {"name": point.name, "auc": point.curve.auc, "p_value": point.curve.p_value}
                | as_row(point)
                for cohort in self.all_cohorts
                for point in cohort
            ]
        )
