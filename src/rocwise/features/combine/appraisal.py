"""All that is reported of a model's development cohort, at some cutoffs."""

from collections.abc import Sequence
from functools import cached_property

from rocwise.core.defaults import POPULATION
from rocwise.core.result import unique
from rocwise.features.combine import held_out
from rocwise.features.combine.development import Development
from rocwise.features.combine.effects import equation
from rocwise.features.combine.points import ModelPoint, validated
from rocwise.features.combine.singles import Single, by_levels
from rocwise.features.cutoffs.asking import USUAL, Asked, ByRule
from rocwise.features.cutoffs.choosing import evaluate
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.record import record
from rocwise.stats.rules import Rule
from rocwise.text import Message

YOUDEN = ByRule(Rule("youden"))
YOUDEN_FIRST = (YOUDEN, *(each for each in USUAL if each != YOUDEN))


@record
class Appraisal:
    """The model beside its markers. Each part is computed when it is first asked for."""

    development: Development
    asked: Sequence[Asked] = YOUDEN_FIRST
    prevalences: Sequence[float] = ()  # at which the predictive values are also shown
    population: int = POPULATION

    @cached_property
    def singles(self) -> tuple[Single, ...]:
        """Each marker on its own."""
        return tuple(Single(self.development, at) for at in range(len(self.development.places)))

    @cached_property
    def best(self) -> Single:
        """The marker with the highest AUC."""
        return max(self.singles, key=lambda each: (each.curve.auc.value, each.predictor.name))

    @cached_property
    def points(self) -> tuple[ModelPoint, ...]:
        """The model at each cutoff."""
        return tuple(validated(self.development, each, {}) for each in self.asked)

    @cached_property
    def single_points(self) -> tuple[CurvePoint, ...]:
        """Each marker at the cutoff that the model's first rule gives it, or else Youden's."""
        rule = next((each for each in self.asked if isinstance(each, ByRule)), YOUDEN)
        return tuple(by_levels(evaluate(each.curve, rule, {})) for each in self.singles)

    @cached_property
    def calibration(self) -> Calibration:
        """The calibration of the held-out risks."""
        return held_out.calibration(self.development)

    @cached_property
    def decision_curve(self) -> DecisionCurve:
        """The net benefit of the held-out risks, beside that of the best marker."""
        return held_out.decision_curve(self.development, self.best)

    @cached_property
    def added_value(self) -> dict[str, held_out.AddedValue]:
        """What the model adds to each marker."""
        return held_out.added_value(self.development, self.singles)

    @property
    def headline(self) -> int:
        """How many cutoffs lead the output: Youden's alone, unless others were asked for."""
        return 1 if self.asked == YOUDEN_FIRST else len(self.asked)

    @property
    def equation(self) -> str:
        """The model, written out."""
        return equation(self.development.regression, self.development.cohort.predictors)

    @property
    def notes(self) -> tuple[Message, ...]:
        """The notes of the fit, of the cutoffs and of the calibration."""
        return unique(*(each.notes for each in self.points), self.calibration.notes)
