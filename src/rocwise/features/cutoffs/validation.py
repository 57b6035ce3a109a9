"""Cutoffs from one cohort, applied as preset to another."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from rocwise.core.cohorts import refuse_shared_patients
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.fingerprint import same_subjects
from rocwise.core.marker import Marker
from rocwise.core.result import Result, frozen, unique
from rocwise.core.study import Study
from rocwise.core.weights import weighted
from rocwise.features.cutoffs.asking import Preset
from rocwise.features.cutoffs.choosing import at_preset
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.point import CurvePoint, CutoffPoint, as_row
from rocwise.features.tables.measuring import interval_for
from rocwise.text import InputError, Message


@frozen
class Validation(Result):
    """A marker in a validation cohort, where nothing is chosen. It prints beside the first.

    Attributes
    ----------
    n_cases, n_controls : int
    auc : Estimate
    p_value : float
        Of the AUC against 0.5.
    points : tuple of Point
        The performance at each cutoff of `development`.
    development : Cutoffs
    """

    n_cases: int
    n_controls: int
    auc: Estimate
    p_value: float
    development: Cutoffs = field(repr=False)
    applied: Cutoffs = field(repr=False)

    @classmethod
    def of(cls, development: Cutoffs, curve: CurveData) -> "Validation":
        refuse_shared_patients(development.curve.origin.roster, curve.origin.roster)
        if same_subjects(development.curve.tally, curve.tally):
            raise InputError("cutoffs.same_subjects", name=development.curve.name)
        applied = {point: applied_to(curve, point) for point in development}
        projections = [
            new.at_prevalence(at.prevalence, population=at.population)
            for point, new in applied.items()
            for at in development.projections
            if at.point is point
        ]
        return cls(
            n_cases=curve.sample.n_cases,
            n_controls=curve.sample.n_controls,
            auc=curve.auc,
            p_value=curve.p_value,
            development=development,
            applied=Cutoffs.of(list(applied.values()), projections),
            notes=unique(development.notes, *(point.notes for point in applied.values())),
            lang=development.lang,
        )

    @property
    def points(self) -> tuple[CurvePoint, ...]:
        return self.applied.points

    def _fields(self) -> dict[str, Any]:
        return vars(self.applied.curve.sample) | super()._fields() | self.applied.to_dict()

    def _columns(self) -> Mapping[str, Any]:
        cohorts = {"development": self.development.points, "validation": self.points}
        return as_columns(
            [{"cohort": name, **as_row(point)} for name, own in cohorts.items() for point in own]
        )


def second_cohort(first: CurveData, rows: Any) -> CurveData:
    """Build the same marker's curve on other rows: a table, or a tuple of columns."""
    sources, data = first.origin.sources, rows
    given = [sources.get(role) for role in ("truth", "score", "cluster", "counts", "weights")]
    if isinstance(rows, tuple) and 2 <= len(rows) <= len(given):
        given, data = [*rows, None, None, None][: len(given)], None
    elif None in sources.values():
        raise InputError("cutoffs.validation_needs_columns")
    truth, score, cluster, counts, weights = given
    study = Study.of(truth, data, first.sample.positive, first.sample.negative, cluster, counts)
    name = Message("cutoffs.in_validation", name=first.name).text(first.settings.lang)
    grades: Sequence[Any] = first.scale.grades or first.scale.levels
    marker = Marker.of(study, score, first.scale.direction, grades or None, name)
    study = weighted(study, weights, [marker])
    curve = CurveData.of(marker, study.select(marker.present), first.settings, first.auc_interval)
    return replace(curve, marker_name=first.marker_name)


def applied_to(curve: CurveData, chosen: CutoffPoint) -> CurvePoint:
    """Measure another sample at a point's cutoff, with the intervals of a preset one."""
    interval = interval_for(chosen.interval, chosen=False, clustered=curve.is_clustered)
    cutoff = curve.scale.preset(chosen.cutoff) if curve.scale.has_limits else chosen.cutoff
    point = at_preset(curve, Preset(cutoff), interval, chosen.measured.settings)
    criterion = chosen.criterion
    if isinstance(chosen, CurvePoint) and chosen.chosen:
        criterion = curve.scale.written(cutoff, chosen.curve.tally, curve.tally)
    return replace(
        point, rule=chosen.rule, target=chosen.target, asked=chosen.asked, criterion=criterion
    )
