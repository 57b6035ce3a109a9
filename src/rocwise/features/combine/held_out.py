"""Calibration and net benefit of held-out risks, with intervals widened for cross-validation."""

from dataclasses import dataclass, replace

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.features.combine.development import Development
from rocwise.features.combine.singles import Single, added_p_values
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import METHOD, DecisionCurve
from rocwise.stats.differences import joint_p
from rocwise.stats.numerics import student, z_value
from rocwise.stats.risk.net_benefit import gain


@dataclass(frozen=True)
class AddedValue:
    """What the combination adds to one marker alone."""

    marker: str
    p_value: float  # that the other markers add nothing
    threshold: float  # the whole percent nearest to the sample's prevalence
    net_benefit_gain: Estimate


def calibration(development: Development) -> Calibration:
    """Judge the held-out risks. The tests of fit assume that nothing was fitted, so they go."""
    level, rows = development.settings.level, development.held_out(development.folds.risks)
    found = Calibration.of(development.cohort.name, rows, _widened_level(development))

    def at_level(estimate: Estimate) -> Estimate:
        return replace(estimate, confidence_level=level, se=None)

    return replace(
        found,
        intercept=at_level(found.intercept),
        slope=at_level(found.slope),
        observed_over_expected=at_level(found.observed_over_expected),
        brier=at_level(found.brier),
        groups=tuple(replace(each, observed=at_level(each.observed)) for each in found.groups),
        hosmer_lemeshow=None,
        spiegelhalter=None,
        level=level,
        sample=development.cohort.rows.sample,
        notes=tuple(note for note in found.notes if note.code != "reversed_risks"),
        lang=development.settings.lang,
    )


def decision_curve(development: Development, rival: Single) -> DecisionCurve:
    """Set the model's net benefit beside that of one marker's own model."""
    models = {
        development.cohort.name: development.held_out(development.folds.risks),
        rival.predictor.name: development.held_out(rival.risks),
    }
    found, settings = DecisionCurve.of(models, _widened_level(development)), development.settings
    sample = development.cohort.rows.sample
    return replace(found, level=settings.level, sample=sample, lang=settings.lang)


def added_value(development: Development, singles: tuple[Single, ...]) -> dict[str, AddedValue]:
    """Compare the model with each marker. Net benefit is taken near the prevalence."""
    rows, level = development.held_out(development.folds.risks), _widened_level(development)
    threshold = min(max(round(rows.n_cases / rows.size, 2), 0.01), 0.99)
    found = {}
    for single, p_value in zip(singles, added_p_values(development), strict=True):
        value, low, high = np.ravel(gain(rows, single.risks, np.array([threshold]), level)).tolist()
        estimate = Estimate(value, low, high, METHOD, development.settings.level)
        name = single.predictor.name
        found[name] = AddedValue(name, p_value, threshold, estimate)
    return found


def _widened_level(development: Development) -> float:
    """Find the level whose intervals are as wide as the inflated variance makes those asked for."""
    df = development.held_out(development.folds.risks).df
    reach = student(z_value(development.settings.level), df) * development.folds.inflation**0.5
    return 1 - joint_p(reach**2, 1, df)
