"""How much better a test looks at a cutoff chosen on its own data than it will on new subjects."""

import math

import numpy as np

from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.reselection import Reselection
from rocwise.stats.rules import Rule
from rocwise.stats.tally import Tally

# A resample holds the sample's noise and as much again of its own. The cutoff exploits their sum,
# which is √2 times as large, but only the resample's half of that gain is seen: 1/√2 of the whole.
_UNSEEN = math.sqrt(2)
# Of each subject beside the cutoff; set by simulation.
_EDGE = 0.25


def optimism(tally: Tally, rule: Rule, again: Reselection, one: int = 1) -> tuple[float, float]:
    """Estimate the optimism of sensitivity and of specificity at the cutoff that `rule` chooses.

    It starts from Efron's (1983) bootstrap estimate: each resample's rates at its own cutoff, less
    the sample's rates there. That alone finds only half to two thirds of the optimism.
    `one` is the most that a single subject adds to the tally.
    """
    # Halve the gap in ranks, not in scores, so that the scale of the scores does not matter.
    ends = again.last_positive + 1 + again.first_negative
    ends[again.last_positive < 0] = 0
    ends[again.first_negative == len(tally.scores)] = 2 * len(tally.scores)
    sample, (tp, fn, fp, tn) = tally.cells(np.stack([ends // 2, (ends + 1) // 2])), again.cells
    sensitivity = _UNSEEN * np.mean(tp / (tp + fn) - sample.tp / tally.n_cases)
    specificity = _UNSEEN * np.mean(tn / (tn + fp) - sample.tn / tally.n_controls)
    if rule.name == "youden":
        # The cutoff runs just past a case and stops just short of a control. Both are in the
        # sample that judges the resample, and new subjects will not sit so well.
        above, below = (
            _lone_subjects(tally, at, one) for at in (again.last_positive, again.first_negative)
        )
        cases, controls = _EDGE * (above - below)
        sensitivity, specificity = (
            sensitivity + cases / tally.n_cases,
            specificity - controls / tally.n_controls,
        )
    return float(sensitivity), float(specificity)


def _lone_subjects(tally: Tally, ranks: Ints, one: int) -> Floats:
    """Give the shares of these ranks that hold a single case, and a single control."""
    start, end = (np.clip(at, 0, len(tally.scores)) for at in (ranks, ranks + 1))
    held = np.array([tally.tp[end] - tally.tp[start], tally.fp[end] - tally.fp[start]])
    shares: Floats = (held * (held.sum(axis=0) <= one)).mean(axis=1)
    return shares
