"""A cutoff on a model's risk, measured as it would do on new subjects."""

from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from typing import Any

from rocwise.core import options
from rocwise.core.estimate import Estimate
from rocwise.core.result import frozen, unique
from rocwise.features.combine.development import Development
from rocwise.features.cutoffs.asking import Asked, ByRule, CutoffOptions
from rocwise.features.cutoffs.choosing import evaluate
from rocwise.features.cutoffs.point import CurvePoint, CutoffPoint
from rocwise.features.tables.measuring import Measured
from rocwise.record import record
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import MEASURES, Cells, measure
from rocwise.text import InputError


@frozen
class ModelPoint(CutoffPoint):
    """A model's cross-validated performance at one cutoff. Its counts are expected numbers.

    Attributes
    ----------
    apparent : Point
        The same cutoff on the rows that the model was fitted to.
    """

    apparent: CurvePoint = field(repr=False)
    development: Development = field(repr=False)

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"apparent": self.apparent}


@record
class _HeldOut(Evidence):
    """A cross-validated table is worth fewer subjects than it holds."""

    inflation: float

    @cached_property
    def sizes(self) -> Mapping[str, float]:
        return {name: size / self.inflation for name, size in super().sizes.items()}


def validated(development: Development, asked: Asked, how: CutoffOptions) -> ModelPoint:
    """Set the cutoff on the fitted risks, and take off the optimism that the folds show."""
    options.choice("interval", how.get("interval") or "score", ["score"])
    curve, folds = development.apparent, development.folds
    apparent = evaluate(curve, asked, {**how, "interval": None})
    settings, position = apparent.measured.settings, curve.tally.position(apparent.cutoff)
    optimism = 0.0, 0.0  # calling everyone positive, or nobody, does as well on new subjects
    if 0 < position < len(curve.tally.scores):
        optimism = folds.optimism(asked.rule if isinstance(asked, ByRule) else asked.cutoff)
    by_patient = curve.patients.cells(position) if curve.patients else None
    level, seed = settings.level, settings.plan.seed
    corrected = Evidence(apparent.measured.cells, by_patient, level, seed).corrected(optimism)
    cells = Cells(*(round(float(count), 9) for count in corrected))
    evidence = _HeldOut(cells, by_patient, level, seed, folds.inflation)
    estimates = {
        name: Estimate.within(float(measure(name, cells)), evidence.score(name), level)
        for name in MEASURES
    }
    of_cutoff = (note for note in apparent.notes if note not in curve.notes)
    return ModelPoint(
        rule=apparent.rule,
        name=apparent.name,
        target=apparent.target,
        chosen=apparent.chosen,
        cutoff=apparent.cutoff,
        criterion=apparent.criterion,
        sample=apparent.sample,
        asked=asked,
        measured=Measured(cells, estimates, settings, "score", evidence.jeffreys),
        apparent=apparent,
        development=development,
        notes=unique(development.notes(), of_cutoff),
        lang=settings.lang,
    )


def as_risk(rule: Any) -> Any:
    """Read "30%" as 0.3, and refuse a number that is no risk, such as a single marker's cutoff."""
    if isinstance(rule, str) and rule.strip().endswith(("%", "％")):
        return options.rate("cutoff", rule, ends=True)
    if options.is_number(rule) and not 0 <= (value := options.number("cutoff", rule)) <= 1:
        raise InputError("combine.cutoff_is_a_risk", option="cutoff", value=value)
    return rule
