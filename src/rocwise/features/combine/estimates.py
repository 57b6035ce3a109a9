"""A model's numbers, as the attributes that users read."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any

from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen
from rocwise.core.study import Sample
from rocwise.features.combine.appraisal import Appraisal
from rocwise.features.combine.held_out import AddedValue
from rocwise.features.combine.points import ModelPoint
from rocwise.features.curve.curve import Curve
from rocwise.features.risk.assessment import risk_fields
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.stats.logistic.size import SizesNeeded


@frozen
class ModelEstimates(Result):
    """A term is named after its marker: "albumin", "ln(bilirubin)", or "sex=m" for a level."""

    appraisal: Appraisal = field(repr=False)

    @property
    def name(self) -> str:
        """The markers' names, joined by plus signs."""
        return self.appraisal.development.cohort.name

    @property
    def sample(self) -> Sample:
        """Who was read, dropped and analysed."""
        return self.appraisal.development.cohort.rows.sample

    @property
    def n_cases(self) -> int:
        """How many cases were analysed."""
        return self.sample.n_cases

    @property
    def n_controls(self) -> int:
        """How many controls were analysed."""
        return self.sample.n_controls

    @property
    def auc(self) -> Estimate:
        """The cross-validated AUC: what to expect in new subjects."""
        return self.appraisal.development.auc

    @property
    def p_value(self) -> float:
        """The p-value of the cross-validated AUC against 0.5."""
        return self.appraisal.development.p_value

    @property
    def apparent_auc(self) -> Estimate:
        """The AUC on the rows that the model was fitted to, which flatters it."""
        return self.appraisal.development.apparent.auc

    @property
    def intercept(self) -> Estimate:
        """The log odds where every term is 0."""
        return self.appraisal.development.effects.intercept

    @property
    def coefficients(self) -> Mapping[str, Estimate]:
        """Each term's change in the log odds, adjusted for the other terms."""
        return self.appraisal.development.effects.coefficients

    @property
    def odds_ratios(self) -> Mapping[str, Estimate]:
        """Each term's adjusted odds ratio, for one unit or against the reference level."""
        return self.appraisal.development.effects.odds_ratios

    @property
    def unadjusted_odds_ratios(self) -> Mapping[str, Estimate]:
        """Each term's odds ratio in a model of its marker alone."""
        singles = self.appraisal.singles
        return {term: ratio for each in singles for term, ratio in each.effects.odds_ratios.items()}

    @property
    def p_values(self) -> Mapping[str, float]:
        """For each term, the p-value that it adds nothing to the others."""
        return self.appraisal.development.effects.p_values

    @property
    def firth(self) -> bool:
        """Whether the classes were separated, so that Firth's method was used."""
        return self.appraisal.development.regression.firth

    @property
    def equation(self) -> str:
        """The model written out, with enough digits to reproduce its risks."""
        return self.appraisal.equation

    @property
    def points(self) -> tuple[ModelPoint, ...]:
        """The cross-validated performance at the cutoffs that the model's tables show."""
        return self.appraisal.points

    @property
    def calibration(self) -> Calibration:
        """The cross-validated calibration. The apparent slope is always about 1."""
        return self.appraisal.calibration

    @property
    def decision_curve(self) -> DecisionCurve:
        """The cross-validated net benefit, beside that of the best single marker."""
        return self.appraisal.decision_curve

    @property
    def markers(self) -> Mapping[str, Curve]:
        """Each marker's own curve on the same rows, pointing as its unadjusted odds ratio does."""
        return {each.predictor.name: Curve.of(each.curve) for each in self.appraisal.singles}

    @property
    def added_value(self) -> Mapping[str, AddedValue]:
        """For each marker, the `p_value` and `net_benefit_gain` of adding the others to it."""
        return self.appraisal.added_value

    @property
    def sizes_needed(self) -> SizesNeeded:
        """The subjects that Riley's criteria ask for: `overall_risk`, `shrinkage`, `optimism`."""
        return self.appraisal.development.sizes_needed

    def _fields(self) -> dict[str, Any]:
        development = self.appraisal.development
        of_terms = "intercept", "coefficients", "odds_ratios", "unadjusted_odds_ratios", "p_values"
        names = *of_terms, "firth", "equation", "auc", "p_value", "apparent_auc", "points"
        markers = [
            {
                "name": point.name,
                "direction": point.curve.scale.direction,
                "auc": point.curve.auc,
                "points": [point],
                "added_value": self.added_value[point.name],
            }
            for point in self.appraisal.single_points
        ]
        return {
            "name": self.name,
            **vars(self.sample),
            **{name: getattr(self, name) for name in names},
            **risk_fields(self.calibration, self.decision_curve, self.name),
            "markers": markers,
            "sizes_needed": self.sizes_needed._asdict(),
            "n_folds": development.folds.n_folds,
            "n_repeats": development.folds.n_repeats,
            "seed": development.settings.plan.seed,
        }

    def _columns(self) -> Mapping[str, Any]:
        adjusted, alone = self.odds_ratios, self.unadjusted_odds_ratios
        rows = [
            {
                "term": term,
                "coefficient": coefficient,
                "se": coefficient.se,
                "p_value": self.p_values[term],
                "odds_ratio": adjusted[term],
                "unadjusted_odds_ratio": alone[term],
            }
            for term, coefficient in self.coefficients.items()
        ]
        return as_columns(rows)
