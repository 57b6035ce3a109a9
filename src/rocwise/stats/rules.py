"""A rule picks the cutoff with the least loss. No loss falls as errors of either kind rise."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from rocwise.stats.numerics import Ints
from rocwise.stats.tally import Tally

RuleName = Literal["topleft", "youden", "cost", "min_sensitivity", "min_specificity"]


@dataclass(frozen=True)
class Rule:
    name: RuleName
    target: float | None = None
    miss_weight: Fraction = Fraction(1)  # of the miss rate, against the false-positive rate

    def loss(self, tp: Any, fp: Any, n_cases: Any, n_controls: Any) -> Any:
        """Whole-numbered, so that it is exact on Python integers."""
        fn = n_cases - tp
        if self.name == "min_sensitivity":
            return np.where(tp / n_cases >= self.target, fp * (n_cases + 1) + fn, np.inf)
        if self.name == "min_specificity":
            reached = (n_controls - fp) / n_controls >= self.target
            return np.where(reached, fn * (n_controls + 1) + fp, np.inf)
        misses, alarms = fn * n_controls, fp * n_cases
        if self.name == "topleft":
            return misses * misses + alarms * alarms
        return misses * self.miss_weight.numerator + alarms * self.miss_weight.denominator


def best_positions(tally: Tally, rule: Rule) -> Ints:
    """List all equally good positions, the most sensitive last."""
    sizes = tally.n_cases, tally.n_controls
    shortlists = []
    for start, tp, fp in tally.blocks():
        loss = rule.loss(tp, fp, *sizes)
        near_best = (loss <= loss.min() * (1 + 1e-12)) & (loss < np.inf)
        near_best[0] &= start == 0  # it was the last of the block before
        shortlists.append(start + np.flatnonzero(near_best))
    positions = np.concatenate(shortlists)
    # Floats only draw up the shortlist; ties are decided on unbounded integers.
    exact = rule.loss(
        tally.tp[positions].astype(object), tally.fp[positions].astype(object), *sizes
    )
    best: Ints = positions[exact == exact.min()]
    return best
