"""A model's cohorts, under the names that its tables and figures give them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rocwise.core.result import unique
from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.cohort import Cohort
from rocwise.features.combine.validation import ModelValidation
from rocwise.features.cutoffs.point import CutoffPoint
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.record import record
from rocwise.text import Message, Text
from rocwise.views import words

COMBINATION = Message("combine.combination")
DEVELOPMENT, VALIDATION = Message("combine.development"), Message("combine.validation")
CROSS_VALIDATED, APPARENT = Message("combine.cross_validated"), Message("combine.apparent")


@record
class Paper:
    """A model and, if it has one, its validation."""

    appraisal: Appraisal
    checked: ModelValidation | None

    @property
    def cohort(self) -> Cohort:
        """The development cohort."""
        return self.appraisal.development.cohort

    @property
    def cohorts(self) -> dict[Message, Cohort]:
        """Each cohort, by name."""
        return {DEVELOPMENT: self.cohort} | (
            {VALIDATION: self.checked.cohort} if self.checked else {}
        )

    @property
    def notes(self) -> tuple[Message, ...]:
        """The notes of both cohorts. Those of the second say whose they are."""
        own = self.appraisal.notes
        if self.checked is None:
            return own
        of_file = self.cohort.rows.study.notes
        more = (words.pair(VALIDATION, note) for note in self.checked.notes if note not in of_file)
        return unique(own, more)

    @property
    def leading_points(self) -> dict[Message, Sequence[CutoffPoint]]:
        """The cutoffs of the main table, as measured in each cohort."""
        found: dict[Message, Sequence[CutoffPoint]] = {CROSS_VALIDATED: self.appraisal.points}
        if self.checked:
            found[VALIDATION] = self.checked.points
        return {cohort: points[: self.appraisal.headline] for cohort, points in found.items()}

    @property
    def calibrations(self) -> dict[Message, Calibration]:
        """The calibration in each cohort."""
        own = {CROSS_VALIDATED: self.appraisal.calibration}
        return own | ({VALIDATION: self.checked.calibration} if self.checked else {})

    @property
    def decision_curves(self) -> list[tuple[Text, DecisionCurve]]:
        """The decision curve in each cohort, with its name."""
        found = {CROSS_VALIDATED: self.appraisal.decision_curve}
        found |= {VALIDATION: self.checked.decision_curve} if self.checked else {}
        return [(name, _named_briefly(curve)) for name, curve in found.items()]


def measured_in(cohort: Text, name: Text) -> Message:
    """Add to a name whether it is cross-validated, apparent, or from the validation cohort."""
    if cohort == APPARENT:
        return Message("combine.when_apparent", name=name)
    if cohort == VALIDATION:
        return Message("combine.in_validation", name=name)
    return Message("combine.when_cross_validated", name=name)


def _named_briefly(curve: DecisionCurve) -> DecisionCurve:
    """The model's own name lists all its markers, which is too long for a heading."""
    (_, own), rival = curve.models.items()
    short: Any = COMBINATION
    pairs = tuple(replace(pair, first=short) for pair in curve.pairs)
    return replace(curve, models=dict([(short, own), rival]), pairs=pairs)
