"""Allow for the luck that it took for a rule to find any cutoff at all.

A rule that finds none calls nobody positive, or everyone. Where that is the usual outcome, the
studies that do report a cutoff are flukes, and an interval must hold among those alone.
"""

import math
from typing import NamedTuple

import numpy as np

from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import boundary, two_sided, z_value
from rocwise.stats.proportions import likelihood_floor
from rocwise.stats.rules import Rule
from rocwise.stats.tally import Tally

RAREST_FLUKE = 0.001  # allowing for still rarer ones would leave intervals that say nothing
# How often an empty cell would hold at least this many, if half a subject is to be expected.
_UNSEEN_ERRORS = {1: 0.39, 2: 0.09}


class Unfound(NamedTuple):
    """How often a repeat of the study would find no cutoff, by whom it would call positive."""

    nobody: float = 0.0
    everyone: float = 0.0


def unfound(
    tally: Tally, rule: Rule, position: int, reselected: Cells, level: float, one: int = 1
) -> Unfound:
    """Estimate how narrowly a rule found its cutoff.

    Parameters
    ----------
    tally, rule, position
        The sample, the rule, and the position that it chose.
    reselected : Cells
        Each resample's table at its own cutoff.
    level : float
        The confidence level. A chance within one of its tails counts as 0.
    one : int
        The most that a single subject adds to the tally.

    Examples
    --------
    >>> tally = Tally(np.array([3.0, 2, 1]), np.array([0, 1, 1, 2]), np.array([0, 0, 9, 9]), 1)
    >>> unfound(tally, Rule("min_ppv", 0.5), 1, tally.cells([0, 1, 1, 1]), 0.95)
    Unfound(nobody=0.25, everyone=0.0)
    """
    n_ranks, sizes = len(tally.scores), (tally.n_cases, tally.n_controls)
    if not 0 < position < n_ranks:
        return Unfound()
    nobody = float(np.mean(reselected.tp + reselected.fp == 0))
    everyone = float(np.mean(reselected.fn + reselected.tn == 0))
    # No resample puts a control into a top grade that held none, or a case into such a bottom
    # grade. So where that grade alone makes the cutoff, those errors are tried too.
    tp, fn, fp, tn = map(int, tally.cells(position))
    for errors, chance in _UNSEEN_ERRORS.items():
        if position == 1 and not fp:
            spoiled = rule.loss(tp, min(errors * one, tn), *sizes)
            if spoiled > rule.loss(0, 0, *sizes):
                nobody = max(nobody, chance)
        if position == n_ranks - 1 and not fn:
            spoiled = rule.loss(max(tp - errors * one, 0), fp, *sizes)
            if spoiled >= rule.loss(*sizes, *sizes):
                everyone = max(everyone, chance)
    return Unfound(*(each if each > (1 - level) / 2 else 0.0 for each in (nobody, everyone)))


def without_luck(evidence: Evidence, chances: Unfound) -> list[Cells]:
    """Give the worst plausible tables, if the rule might well have found no cutoff.

    Parameters
    ----------
    evidence : Evidence
        The table at the cutoff.
    chances : Unfound
        Where the rule might call nobody positive, the PPV is in doubt. Where everyone, the NPV is.

    Examples
    --------
    >>> evidence = Evidence(Cells(tp=2, fn=8, fp=0, tn=990), None, 0.95, seed=0)
    >>> [round(worst.tp, 1) for worst in without_luck(evidence, Unfound(nobody=0.13))]
    [0.4]
    """
    tp, fn, fp, tn = evidence.cells
    level, tables = evidence.level, []
    if chances.nobody and tp + fp:
        size = evidence.sizes["ppv"]
        tables.append(_worst_positives(evidence.cells, size, chances.nobody, level))
    if chances.everyone and fn + tn:
        mirrored, size = Cells(*reversed(evidence.cells)), evidence.sizes["npv"]
        tables.append(Cells(*reversed(_worst_positives(mirrored, size, chances.everyone, level))))
    return tables


def _worst_positives(cells: Cells, size: float, chance_unfound: float, level: float) -> Cells:
    """Split the positives anew, at the lower limit of their PPV. They are worth `size` subjects."""
    tp, fn, fp, tn = cells
    cases, controls = tp + fn, fp + tn
    ppv = likelihood_floor(tp / (tp + fp), size, _deviate(chance_unfound, level))
    # It also took luck that so few are positive, the more so the commoner controls are. With equal
    # classes this adds z² subjects, about the upper limit of a count of zero.
    unseen = 2 * z_value(level) ** 2 * controls / (cases + controls)
    positives = (tp + fp) * (1 + unseen / size)
    found, alarms = min(ppv * positives, cases), (1 - ppv) * positives
    # The alarms may outnumber the controls: in a cohort, having so few controls was luck too.
    return Cells(found, cases - found, alarms, max(controls - alarms, 0))


def _deviate(chance_unfound: float, level: float) -> float:
    """Count the standard errors down to a limit that holds, given that a cutoff was found.

    The share of resamples that found none says how narrowly the sample did.
    """
    margin = z_value(1 - 2 * chance_unfound) if chance_unfound < 0.5 else 0.0

    def plausible(z: float) -> bool:
        chance_found = math.erfc((z - margin) / math.sqrt(2)) / 2
        return two_sided(z) > (1 - level) * max(chance_found, RAREST_FLUKE)

    return boundary(plausible, 0, 37)
