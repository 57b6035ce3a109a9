"""Cutoffs on a time-dependent curve."""

from dataclasses import dataclass

from rocwise.core.estimate import Estimate
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.features.cutoffs.asking import Asked, Preset
from rocwise.stats.measures import measure
from rocwise.stats.rules import best_positions
from rocwise.stats.survival.cutoffs import WeightedCurve

MEASURES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")


@dataclass(frozen=True)
class TimePoint:
    """How a cutoff tells those who have the event by a time from the rest.

    Attributes
    ----------
    rule : str
        "youden", "topleft", "min_sensitivity", "min_specificity" or "preset".
    target : float or None
        The sensitivity or specificity that the cutoff had to reach.
    cutoff : float
    criterion : str
        When the test is positive, such as "≥ 2.25".
    sensitivity, specificity, ppv, npv, lr_positive, lr_negative : Estimate
        The PPV is the risk of the event by that time among those who test positive. At a chosen
        cutoff the intervals allow for the choice, and `corrected` is the value to expect anew.
    """

    rule: str
    target: float | None
    cutoff: float
    criterion: str
    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate
    npv: Estimate
    lr_positive: Estimate
    lr_negative: Estimate


def point_on(curve: WeightedCurve, scale: Scale, asked: Asked, settings: Settings) -> TimePoint:
    """Find the cutoff that is `asked` for on a `curve`, and measure the test that it makes."""
    tally, level = curve.tally, settings.level
    if isinstance(asked, Preset):
        cutoff, criterion = asked.cutoff, scale.criterion(asked.cutoff)
        evidence = curve.evidence(tally.position(cutoff), level, settings.plan.seed)
        estimates = [
            Estimate.within(measure(name, evidence.cells), evidence.score(name), level)
            for name in MEASURES
        ]
        return TimePoint(asked.name, None, cutoff, criterion, *estimates)

    position = int(best_positions(tally, asked.rule)[-1])
    evidence = curve.evidence(position, level, settings.plan.seed)
    # Calling everyone positive, or nobody, does exactly as well on new subjects.
    inner = 0 < position < len(tally.scores)
    optimism = curve.optimism(asked.rule, evidence, settings.plan) if inner else (0.0, 0.0)
    corrected = evidence.corrected(optimism)
    draws = evidence.draws(corrected)
    estimates = [
        Estimate.within(
            measure(name, evidence.cells),
            evidence.over(draws, name, "adjusted"),
            level,
            corrected=float(measure(name, corrected)),
        )
        for name in MEASURES
    ]
    cutoff, criterion = float(tally.cutoff(position)), scale.chosen(tally, position)
    return TimePoint(asked.name, asked.target, cutoff, criterion, *estimates)
