"""The ROC curve at one time, and how far the measures at a cutoff on it can be trusted."""

import math
from collections.abc import Mapping

import numpy as np

from rocwise.record import record
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import PROPORTIONS, Cells, fraction
from rocwise.stats.numerics import Floats
from rocwise.stats.optimism import optimism
from rocwise.stats.resampling import Plan
from rocwise.stats.reselection import reselect
from rocwise.stats.rules import Rule
from rocwise.stats.survival.follow_up import FollowUp, Horizon
from rocwise.stats.tally import Tally, tally

EXACT_BITS = 52  # whole numbers below 2**52 are exact as floats too


@record
class WeightedEvidence(Evidence):
    """A 2x2 table of weights, whose proportions each rest on an effective number of subjects."""

    effective_sizes: Mapping[str, float]

    @property
    def sizes(self) -> Mapping[str, float]:
        """The number of independent, equally weighted subjects behind each proportion."""
        return self.effective_sizes


@record
class WeightedCurve:
    """A marker's curve at one time. Its tally counts tiny parts of a subject, so ties are exact."""

    follow_up: FollowUp
    horizon: Horizon
    scores: Floats
    tally: Tally

    @classmethod
    def of(cls, follow_up: FollowUp, time: float, scores: Floats, sign: int) -> "WeightedCurve":
        """Tally the weighted cases and controls.

        Parameters
        ----------
        follow_up : FollowUp
            The rows' times and outcomes.
        time : float
            A time in the usable range.
        scores : array
            Each row's marker.
        sign : int
            1 where high scores are suspicious, and -1 where low ones are.

        Examples
        --------
        >>> follow_up = FollowUp.of(np.array([1.0, 2, 3, 4]), np.array([1, 0, 1, 0]))
        >>> counted = WeightedCurve.of(follow_up, 3, np.array([9.0, 7, 2, 4]), 1).tally
        >>> (counted.tp / counted.n_cases).round(2).tolist()
        [0.0, 0.4, 0.4, 1.0]
        """
        horizon = follow_up.horizon(time)
        parts = 2.0 ** (EXACT_BITS - math.ceil(math.log2(follow_up.count.sum())))
        weights = np.rint((horizon.case_weight + horizon.control_weight) * parts) * follow_up.count
        cases, controls = horizon.case_weight > 0, horizon.control_weight > 0
        counted = tally(scores, cases, controls, sign, weights.astype(np.int64))
        return cls(follow_up, horizon, scores, counted)

    def evidence(self, position: int, level: float, seed: int) -> WeightedEvidence:
        """Give the table at a `position` of the tally, for intervals at this `level` and `seed`."""
        sign, (_, cases, controls) = self.tally.sign, self.horizon
        positive = (sign * self.scores >= sign * self.tally.score(position - 1)) & (position > 0)
        by_row = Cells(
            *(each * side for each in (cases, controls) for side in (positive, ~positive))
        )
        sizes = {name: self._size(*fraction(name, by_row)) for name in PROPORTIONS}
        # A sample may lack the heavier class on one side of the cutoff, so allow for its weight.
        count = self.follow_up.count
        of_case, of_control = (count @ each**2 / (count @ each) for each in (cases, controls))
        for name, own, other in (("ppv", of_case, of_control), ("npv", of_control, of_case)):
            part, whole = (count @ each for each in fraction(name, by_row))
            if whole:
                sizes[name] = min(sizes[name], whole**2 / ((whole - part) * own + part * other))
        cells = Cells(*map(float, self.tally.cells(position)))
        return WeightedEvidence(cells, None, level, seed, sizes)

    def optimism(self, rule: Rule, evidence: Evidence, plan: Plan) -> tuple[float, float]:
        """Estimate how much choosing the cutoff flatters its sensitivity and specificity.

        The `rule` is applied again in resamples of a plain study that has the same curve, and as
        many subjects as the `evidence` is worth.
        """
        tp, fp = (
            np.rint(totals / totals[-1] * max(round(evidence.sizes[name]), 1)).astype(np.int64)
            for totals, name in ((self.tally.tp, "sensitivity"), (self.tally.fp, "specificity"))
        )
        kept = np.r_[True, np.diff(tp + fp) > 0]
        plain = Tally(self.tally.scores[kept[1:]], tp[kept], fp[kept], self.tally.sign)
        return optimism(plain, rule, reselect(plain, None, rule, plan))

    def _size(self, part: Floats, whole: Floats) -> float:
        """Find the sample size at which a plain proportion would vary as much as this one."""
        follow_up, total = self.follow_up, float(whole @ self.follow_up.count)
        if not total:
            return 0.0
        share = float(part @ follow_up.count) / total
        leverage = (part - share * whole) / total
        influence = leverage + follow_up.censoring_influence(leverage, self.horizon.n_steps)
        variance = follow_up.covariance(influence, influence)
        if not variance > 1e-28:
            return follow_up.effective_size(whole)
        # The variance at one cutoff can be small by luck; the weights alone set a limit.
        most = total**2 / float(np.square(whole) @ follow_up.count)
        return min(share * (1 - share) / variance, most)
