"""A finished model on a second cohort, where nothing is fitted or chosen."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Unpack

from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import estimate_columns
from rocwise.core.result import Result, frozen, public, unique
from rocwise.core.study import Sample
from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.characteristics import other_ranges
from rocwise.features.combine.cohort import Cohort
from rocwise.features.combine.points import as_risk
from rocwise.features.combine.singles import by_levels
from rocwise.features.cutoffs.asking import CutoffOptions, one_asked
from rocwise.features.cutoffs.choosing import evaluate
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.validation import Validation, applied_to
from rocwise.features.risk.assessment import risk_fields
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.stats.logistic.model import Regression, uncertain
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import Message


@frozen
class ModelValidation(Result):
    """A model's performance in a validation cohort. It prints beside the development cohort's.

    Attributes
    ----------
    auc : Estimate
    points : tuple of Point
        The performance at each of the model's own cutoffs.
    calibration : Calibration
    sample : Sample
        Who of the validation cohort was read, dropped and analysed.
    """

    auc: Estimate
    points: tuple[CurvePoint, ...]
    calibration: Calibration
    sample: Sample = field(repr=False)
    appraisal: Appraisal = field(repr=False)
    cohort: Cohort = field(repr=False)
    curve: CurveData = field(repr=False)

    @classmethod
    def of(cls, appraisal: Appraisal, cohort: Cohort) -> "ModelValidation":
        """Apply a model to the cohort's rows."""
        regression, settings = appraisal.development.regression, appraisal.development.settings
        curve, sample = cohort.curve(regression, settings), cohort.rows.sample
        curve = replace(curve, notes=cohort.notes)  # a risk has no direction to reverse
        cutoffs = Cutoffs.of([point.apparent for point in appraisal.points], [])
        points = Validation.of(cutoffs, curve).points
        found = Calibration.of(cohort.name, _risks(regression, cohort), settings.level)
        notes = [*cohort.notes, *other_ranges(appraisal.development.cohort, cohort), *found.notes]
        if curve.auc.high < 0.5:
            notes.append(Message("combine.reversed"))
        return cls(
            auc=curve.auc,
            points=points,
            calibration=replace(found, sample=sample, lang=settings.lang),
            sample=sample,
            appraisal=appraisal,
            cohort=cohort,
            curve=curve,
            notes=unique(notes),
            lang=settings.lang,
        )

    @property
    def n_cases(self) -> int:
        """How many cases were analysed."""
        return self.sample.n_cases

    @property
    def n_controls(self) -> int:
        """How many controls were analysed."""
        return self.sample.n_controls

    @cached_property
    def single_points(self) -> tuple[CurvePoint, ...]:
        """Each marker alone, at its cutoff from the development cohort."""
        pairs = zip(self.appraisal.singles, self.appraisal.single_points, strict=True)
        return tuple(
            by_levels(applied_to(each.curve_in(self.cohort), point)) for each, point in pairs
        )

    @cached_property
    def decision_curve(self) -> DecisionCurve:
        """The model's net benefit, beside that of the development cohort's best marker."""
        development, best = self.appraisal.development, self.appraisal.best
        models = {
            self.cohort.name: _risks(development.regression, self.cohort),
            best.predictor.name: _risks(best.regression, self.cohort, best.terms),
        }
        found = DecisionCurve.of(models, development.settings.level)
        return replace(found, sample=self.sample, lang=self.lang)

    @public
    def at(self, rule: str | float | None = None, **options: Unpack[CutoffOptions]) -> CurvePoint:
        """Choose a cutoff in the development cohort, and measure it in this one.

        Parameters
        ----------
        rule : {"topleft", "youden", "cost"} or float, optional
            How to choose the cutoff; by default, closest to the top-left corner. A number is a
            risk that was fixed in advance.
        $cutoff_options

        Returns
        -------
        Point
            Every measure, with the intervals of a preset cutoff.

        Examples
        --------
        >>> rows = {"ill": [1, 1, 1, 1, 0, 0, 0, 0], "a": [5, 3, 6, 2, 1, 4, 2, 3]}
        >>> rows["b"] = [2, 7, 1, 3, 4, 3, 1, 2]
        >>> model = rw.combine("ill", ["a", "b"], data=rows)
        >>> checked = model.validate({"ill": [1, 1, 0], "a": [7, 1, 1], "b": [5, 1, 2]})
        >>> checked.at("youden").counts
        Cells(tp=1, fn=1, fp=0, tn=1)
        """
        chosen_on = self.appraisal.development.apparent
        asked = one_asked(chosen_on.scale, chosen_on.sample, as_risk(rule), options)
        return applied_to(self.curve, evaluate(chosen_on, asked, options))

    def _fields(self) -> dict[str, Any]:
        markers = [
            {"name": point.name, "auc": point.curve.auc, "points": [point]}
            for point in self.single_points
        ]
        return {
            **vars(self.sample),
            "auc": self.auc,
            "p_value": self.curve.p_value,
            "points": self.points,
            **risk_fields(self.calibration, self.decision_curve, self.cohort.name),
            "markers": markers,
        }

    def _columns(self) -> Mapping[str, Any]:
        return estimate_columns({"auc": self.auc, **self.calibration.estimates})


def _risks(regression: Regression, cohort: Cohort, terms: range | slice = slice(None)) -> RiskRows:
    rows = cohort.observations
    risks = uncertain(regression.predict(rows.values[:, terms]))
    return RiskRows.of(risks, rows.is_case, rows.count, rows.patient)
