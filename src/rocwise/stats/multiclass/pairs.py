"""The AUC of each pair of classes, on the subjects of those two alone."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocwise.record import record
from rocwise.stats import auc as aucs
from rocwise.stats.multiclass.means import Area, Means, against_the_rest
from rocwise.stats.multiclass.subjects import Subjects, correction
from rocwise.stats.numerics import Floats
from rocwise.stats.pivots import Pivot


@record
class PairTable:
    """For each class and each row, the share of their pairs that are in the right order."""

    subjects: Subjects
    placements: Floats
    one_marker: bool  # or else a pair's AUC is the mean of two, one by each class's score

    @cached_property
    def aucs(self) -> Floats:
        """The symmetric table of the pairs' AUCs. Its diagonal means nothing."""
        classes, counts = self.subjects.classes, self.subjects.counts
        sums = np.array([np.bincount(classes, each * counts) for each in self.placements])
        means: Floats = np.clip(sums / self.subjects.sizes, 0, 1)
        return (means + means.T) / 2

    @cached_property
    def _scales(self) -> Floats:
        """What turns a residual in each class into its influence on the class's mean."""
        return correction(self.subjects.patients_each) / self.subjects.sizes

    def pivot(self, first: int, second: int) -> tuple[Pivot, float]:
        """Give one pair's pivot and its variance."""
        subjects, value = self.subjects, float(self.aucs[first, second])
        influence = [
            (self.placements[other, subjects.rows[own]] - value) * self._scales[own]
            for own, other in ((first, second), (second, first))
        ]
        rows = np.concatenate([subjects.rows[first], subjects.rows[second]])
        area = Area(
            value, np.concatenate(influence), np.ones(2), subjects.patients_each[[first, second]]
        )
        variance, df = subjects.variance(area.influence, rows), subjects.df(rows)
        if not self.one_marker:
            return area.pivot(variance, df), variance
        n1, n0 = area.sizes.tolist()
        return aucs.pivot(value, variance, n1, n0, df), variance

    def mean(self) -> Area:
        """Average the pairs, with equal weights."""
        classes, n = self.subjects.classes, len(self.aucs)
        n_pairs, rows = n * (n - 1) / 2, np.arange(len(classes))
        sums = self.placements.sum(axis=0) - self.placements[classes, rows]
        expected = self.aucs.sum(axis=1) - self.aucs.diagonal()
        influence = (sums - expected[classes]) * self._scales[classes] / n_pairs
        value = float(self.aucs[np.triu_indices(n, 1)].mean())
        return Area(value, influence, np.full(n, 2 / n), self.subjects.patients_each)


class ByClass(NamedTuple):
    """What follows from a score for each class."""

    pairs: PairTable  # Hand and Till's
    means: Means  # of each class against the rest
    one_way: Floats  # the AUC of each class against each other, by its own score alone


def of_probabilities(subjects: Subjects, scores: Iterable[Floats]) -> ByClass:
    """Compare the classes, given the scores for each in turn. The subjects are sorted by class."""
    placements = np.zeros((len(subjects.rows), len(subjects.classes)))
    means, one_way = Means(subjects.counts), []
    for own, (rows, column) in enumerate(zip(subjects.rows, scores, strict=True)):
        placed = subjects.placements(column, own)
        means.add(against_the_rest(subjects, own, placed), rows)
        one_way.append(np.average(placed.as_case, axis=1, weights=subjects.counts[rows]))
        placements[own] += placed.as_control
        placements[:, rows[0] : rows[-1] + 1] += placed.as_case
    placements /= 2  # a pair is judged by the scores for each of its two classes
    return ByClass(PairTable(subjects, placements, one_marker=False), means, np.array(one_way))


def of_stages(subjects: Subjects, scores: Floats) -> PairTable:
    """Give the pairs for one marker, whose score should be higher in the later class."""
    placements = np.empty((len(subjects.rows), len(scores)))
    for stage in range(len(placements)):
        below = subjects.placements(scores, stage).as_control
        placements[stage] = np.where(subjects.classes < stage, below, 1 - below)
    return PairTable(subjects, placements, one_marker=True)
