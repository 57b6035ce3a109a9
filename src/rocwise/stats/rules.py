"""A rule picks the cutoff with the least loss. No loss falls as errors of either kind rise."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from rocwise.stats.numerics import Ints
from rocwise.stats.tally import Tally

RuleName = Literal[
    "topleft", "youden", "cost", "f1", "mcc", "min_sensitivity", "min_specificity", "min_ppv"
]


@dataclass(frozen=True)
class Rule:
    name: RuleName
    target: float | None = None
    miss_weight: Fraction = Fraction(1)  # of the miss rate, against the false-positive rate
    prevalence: float | None = None  # at which a PPV is to be reached; by default the sample's

    @property
    def is_quantile(self) -> bool:
        """Whether the cutoff is a quantile of one class's scores."""
        return self.name in ("min_sensitivity", "min_specificity")

    def loss(self, tp: Any, fp: Any, n_cases: Any, n_controls: Any) -> Any:
        """A whole number or one quotient of two, so that ties are exact on Python integers."""
        fn = n_cases - tp
        match self.name:
            case "min_sensitivity":
                return np.where(tp / n_cases >= self.target, fp * (n_cases + 1) + fn, np.inf)
            case "min_specificity":
                reached = (n_controls - fp) / n_controls >= self.target
                return np.where(reached, fn * (n_controls + 1) + fp, np.inf)
            case "min_ppv":
                reached = self._reaches_ppv(tp, fp, n_cases, n_controls)
                return np.where(reached, fn * (n_controls + 1) + fp, np.inf)
            case "f1":
                return (fn + fp) / (n_cases + tp + fp)
            case "mcc":  # its square, with its sign, ranks alike and needs no root
                lead, positive = tp * n_controls - fp * n_cases, tp + fp
                margins = n_cases * n_controls * positive * (n_cases + n_controls - positive)
                return 1 - lead * abs(lead) / (margins + (margins == 0))
        misses, alarms = fn * n_controls, fp * n_cases
        if self.name == "topleft":
            return misses * misses + alarms * alarms
        return misses * self.miss_weight.numerator + alarms * self.miss_weight.denominator

    def _reaches_ppv(self, tp: Any, fp: Any, n_cases: Any, n_controls: Any) -> Any:
        """Calling nobody positive counts as reaching it, so that some cutoff always does."""
        assert self.target is not None
        if self.prevalence is not None:
            tp, fp = tp / n_cases * self.prevalence, fp / n_controls * (1 - self.prevalence)
        return tp >= self.target * (1 - 1e-14) * (tp + fp)


def best_positions(tally: Tally, rule: Rule) -> Ints:
    """List all equally good positions, the most sensitive last."""
    sizes = tally.n_cases, tally.n_controls
    shortlists = []
    for start, tp, fp in tally.blocks():
        loss = rule.loss(tp, fp, *sizes)
        least = max(loss.min(), 0)  # rounding can take a perfect MCC's loss below 0
        near_best = (loss <= least * (1 + 1e-12)) & (loss < np.inf)
        near_best[0] &= start == 0  # it was the last of the block before
        shortlists.append(start + np.flatnonzero(near_best))
    positions = np.concatenate(shortlists)
    # Floats only draw up the shortlist; ties are decided on unbounded integers.
    exact = rule.loss(
        tally.tp[positions].astype(object), tally.fp[positions].astype(object), *sizes
    )
    best: Ints = positions[exact == exact.min()]
    return best
