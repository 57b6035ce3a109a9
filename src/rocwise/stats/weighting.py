"""Sampling weights: as whole numbers for the tally, and as a loss of information for intervals."""

import math

import numpy as np

from rocwise.record import record
from rocwise.stats.measures import Cells, fraction
from rocwise.stats.numerics import Floats, Ints

_TOTAL = 1e13  # that whole weights add up to, at most
_MOST_ROWS = 3  # a cluster of more is not one subject, and its rows do not all agree
_DIVISIBLE = 5040  # so that weights in simple ratios stay in exactly those ratios


def whole_weights(weights: Floats) -> Ints:
    """Turn positive weights into large whole numbers in the same ratios, whatever their scale."""
    ratios = weights / max(weights.min(), weights.max() / _TOTAL)
    scale = _DIVISIBLE * 10.0 ** math.floor(math.log10(_TOTAL / (_DIVISIBLE * ratios.sum())))
    whole: Ints = np.maximum(np.rint(ratios * scale), 1).astype(np.int64)
    return whole


@record
class Weighting:
    """What whole weights stand for, and how heavy a subject who was not sampled may be."""

    unit: float  # turns whole weights into ones that average 1
    heavy: tuple[float, float]  # of a case and of a control, on that scale
    mean: tuple[float, float]
    shares: Floats | float = 1.0  # of a subject that each row is, where repeats list it again

    @classmethod
    def of(cls, cases: Ints, controls: Ints, unit: float, rows_each: float) -> "Weighting":
        """Take each class's weight-weighted mean weight, times the rows that a patient brings.

        If the two classes' weights overlap, they were not sampled by class. A heavy kind of subject
        that one class shows may then be missing from the other by chance, as are the few cases
        among screen-negatives who were rarely verified.
        """
        scale = unit * min(rows_each, _MOST_ROWS)
        weights: list[Floats] = [np.sort(each).astype(float) * scale for each in (cases, controls)]
        heavy = [_heavy(each) for each in weights]
        if all(map(len, weights)) and max(w[0] for w in weights) <= min(w[-1] for w in weights):
            shared = _heavy(np.concatenate(weights))
            heavy = [max(each, shared) for each in heavy]
        mean = [float(each.mean()) if len(each) else 0.0 for each in weights]
        return cls(unit, (heavy[0], heavy[1]), (mean[0], mean[1]))

    def scaled(self, cells: Cells) -> Cells:
        """Put a table of whole weights on the scale where weights average 1."""
        return Cells(*(each * self.unit for each in cells))

    def size_of(self, name: str, by_patient: Cells) -> float:
        """Find how many unweighted subjects would know a proportion as well as these do.

        Its linearised variance is too small where heavy subjects happen to agree, so half a heavy
        subject is first added on each side. Equal weights give the number of subjects.
        """
        hits, rows = fraction(name, by_patient)
        if not (total := float(rows.sum())):
            return 0.0
        case, control = self.heavy
        heavy_hit, both = fraction(name, Cells(case, case, control, control))
        heavy_miss, total = both - heavy_hit, total + both / 2
        share = (float(hits.sum()) + heavy_hit / 2) / total
        squares = float((np.square(hits - share * rows) / self.shares).sum())
        squares += (((1 - share) * heavy_hit) ** 2 + (share * heavy_miss) ** 2) / 2
        return max(float(share * (1 - share) * total**2 / squares) - 1, 1.0)

    def unseen_variance(self, auc: float, totals: tuple[int, int]) -> float:
        """Give the variance that half a heavy subject in each class, ranked at random, adds.

        Only the weight above the class's mean counts, so equal weights add nothing.
        """
        shares = (
            (heavy - mean) / (total * self.unit)
            for heavy, mean, total in zip(self.heavy, self.mean, totals, strict=True)
        )
        return sum(share**2 for share in shares) / 2 * ((auc - 0.5) ** 2 + 1 / 12)

    def kish_sizes(self, totals: tuple[int, int]) -> tuple[float, float]:
        """Count the cases and the controls as if all were heavy: Kish's size, or less."""
        cases, controls = (n * self.unit / h for n, h in zip(totals, self.heavy, strict=True))
        return max(round(cases, 6), 1.0), max(round(controls, 6), 1.0)


def _heavy(weights: Floats) -> float:
    return float(np.square(weights).sum() / weights.sum()) if len(weights) else 1.0
