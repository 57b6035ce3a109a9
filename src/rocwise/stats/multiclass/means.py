"""A weighted mean of AUCs, with an interval from each subject's influence on it."""

import numpy as np

from rocwise.record import record
from rocwise.stats import auc as aucs
from rocwise.stats.multiclass.subjects import Placements, Subjects, correction
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.pivots import Pivot, ScorePivot


@record
class Area:
    """An AUC or a mean of AUCs. To first order, it is a sum of some groups' mean placements."""

    value: float
    influence: Floats  # of one subject in each row
    weights: Floats  # of each group's mean in that sum; they add up to 2
    sizes: Floats  # each group's patients

    def pivot(self, variance: float, df: float) -> Pivot:
        """Give a score pivot, in which the variance at a true area θ follows θ(1 - θ).

        A small group may show no error by luck. So, towards 0.5, the variance grows at least as
        it would if all the further errors were in the group whose subjects count most. For two
        equal groups that do not overlap, that is Newcombe's variance.
        """
        spread = self.value * (1 - self.value)
        if spread and not aucs.usable(variance):  # constant scores
            n = equal_size(self.weights, self.sizes)
            return aucs.newcombe(self.value, n, n, df)
        # A lone subject shows no variance, and is given that of a placement at random.
        slope = float(np.sum(self.weights[self.sizes == 1] ** 2)) / 3
        slope += variance / spread if spread else 0
        steepest = max(slope, float(np.max(self.weights / self.sizes)) / 2)

        def variance_at(true: float) -> float:
            growth = true * (1 - true) - spread
            return slope * spread + growth * (steepest if growth > 0 else slope)

        return ScorePivot(self.value, "influence_score", variance_at, df=df)


def equal_size(weights: Floats, sizes: Floats) -> float:
    """Give the size of two equal groups whose AUC is as precise as a sum of these groups' means."""
    return 2 / float(np.sum(weights**2 / sizes))


def against_the_rest(subjects: Subjects, case_class: int, placed: Placements) -> Area:
    """Give the AUC of one class against all the others together."""
    cases, others = subjects.rows[case_class], subjects.sizes.copy()
    n_cases, others[case_class] = others[case_class], 0
    of_cases = np.einsum("i,ij->j", others, placed.as_case) / others.sum()
    value = min(float(np.average(of_cases, weights=subjects.counts[cases])), 1.0)
    rest = min(np.delete(subjects.patients_each, case_class).sum(), subjects.n_patients)
    sizes = np.array([subjects.patients_each[case_class], rest])
    for_cases, for_controls = correction(sizes)
    influence = (placed.as_control - value) * (for_controls / others.sum())
    influence[cases] = (of_cases - value) * (for_cases / n_cases)
    return Area(value, influence, np.ones(2), sizes)


class Means:
    """The macro and weighted means of areas, which are added one at a time to save memory."""

    def __init__(self, counts: Floats) -> None:
        self.values: list[float] = []
        self._counts = counts
        self._cases: list[Ints] = []
        self._sizes: list[Floats] = []
        self._plain, self._by_size = np.zeros((2, len(counts)))

    def add(self, area: Area, cases: Ints) -> None:
        """Take in one class's AUC against the rest, with the rows of its cases."""
        self.values.append(area.value)
        self._cases.append(cases)
        self._sizes.append(area.sizes)
        self._plain += area.influence
        self._by_size += self._counts[cases].sum() * area.influence

    def macro(self) -> Area:
        """Weigh the areas equally."""
        return self._mean(np.ones(len(self.values)), self._plain)

    def weighted(self) -> Area:
        """Weigh each area by its number of cases, which would itself differ in another sample."""
        n_cases = np.array([self._counts[rows].sum() for rows in self._cases])
        mean = self._mean(n_cases, self._by_size)
        for value, rows in zip(self.values, self._cases, strict=True):
            mean.influence[rows] += (value - mean.value) / n_cases.sum()
        return mean

    def _mean(self, weights: Floats, influence: Floats) -> Area:
        value, total = float(np.average(self.values, weights=weights)), weights.sum()
        return Area(value, influence / total, weights.repeat(2) / total, np.ravel(self._sizes))


def of_label(everyone: Subjects, scores: Floats, cases: Ints, controls: Ints) -> Area:
    """Give the AUC of one label among several, each of which may be known in different rows."""
    rows = np.concatenate([controls, cases])
    known = everyone.only(rows, np.repeat([0, 1], [len(controls), len(cases)]))
    area = against_the_rest(known, 1, known.placements(scores[rows], 1))
    influence = np.zeros(len(scores))
    influence[rows] = area.influence
    return Area(area.value, influence, area.weights, area.sizes)
