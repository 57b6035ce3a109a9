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
_EDGE = 0.2
_COARSE = 0.05  # the share of the subjects that makes a score a grade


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
        # A study in which no cutoff beats chance gets no correction, so its share falls to the
        # studies that barely found one. On the border, half of the resamples find none.
        carried = 1 + 2 * np.mean(fn + tn == 0)
        sensitivity, specificity = carried * sensitivity, carried * specificity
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


def may_overcorrect(tally: Tally, rule: Rule, position: int, one: int = 1) -> bool:
    """Say whether a cutoff for a target often has no optimism at all, whatever the mean is.

    It has none where it stops short of the population's cutoff, because the next step missed the
    target by bad luck. That counts where steps are long: between grades, and along a PPV, which
    changes slowly.
    """
    if not rule.is_quantile:
        return rule.name == "min_ppv"
    around = slice(max(position - 1, 0), position + 2)
    longest_step = np.diff(tally.tp[around] + tally.fp[around]).max()
    return bool(longest_step > max(one, _COARSE * (tally.n_cases + tally.n_controls)))


def _lone_subjects(tally: Tally, ranks: Ints, one: int) -> Floats:
    """Give the shares of these ranks that hold a single case, and a single control."""
    start, end = (np.clip(at, 0, len(tally.scores)) for at in (ranks, ranks + 1))
    held = np.array([tally.tp[end] - tally.tp[start], tally.fp[end] - tally.fp[start]])
    shares: Floats = (held * (held.sum(axis=0) <= one)).mean(axis=1)
    return shares
