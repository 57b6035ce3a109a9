"""Subjects in several classes, and where each stands among the subjects of another class."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.patients import degrees_of_freedom

ALL = slice(None)


class Placements(NamedTuple):
    """The share of its pairs in which the case is higher, for each row. A tie counts half."""

    as_control: Floats  # of every row, against the cases
    as_case: Floats  # of the cases' rows, against each class in turn


@record
class Subjects:
    """Rows that miss nothing. Every class has some."""

    classes: Ints  # numbered from 0
    counts: Floats  # how many subjects each row stands for
    patients: Ints | None

    @cached_property
    def sizes(self) -> Floats:
        """The number of subjects in each class."""
        return np.bincount(self.classes, self.counts).astype(float)

    @cached_property
    def rows(self) -> list[Ints]:
        """The rows of each class."""
        order = self.classes.argsort(kind="stable")
        return np.split(order, np.bincount(self.classes).cumsum()[:-1])

    @cached_property
    def patients_each(self) -> Floats:
        """The number of patients in each class."""
        return np.array([self._n_patients(rows) for rows in self.rows])

    @cached_property
    def n_patients(self) -> float:
        """Without clusters, each subject is a patient."""
        return self._n_patients(ALL)

    def _n_patients(self, rows: Ints | slice) -> float:
        if self.patients is None:
            return float(self.counts[rows].sum())
        return float(len(np.unique(self.patients[rows])))

    def df(self, rows: Ints | slice = ALL) -> float:
        """Give degrees of freedom, which are finite only for a few large clusters."""
        return degrees_of_freedom(self._n_patients(rows), float(self.counts[rows].sum()))

    def only(self, rows: Ints, classes: Ints) -> "Subjects":
        """Take some rows, and put them in new classes."""
        patients = None if self.patients is None else self.patients[rows]
        return Subjects(classes, self.counts[rows], patients)

    def variance(self, influence: Floats, rows: Ints | slice = ALL) -> float:
        """Sum the squares of how much each patient moves an estimate."""
        weighted = influence * self.counts[rows]
        if self.patients is None:
            return float(np.einsum("i,i", weighted, influence))
        return float(np.square(np.bincount(self.patients[rows], weighted)).sum())

    def placements(self, scores: Floats, case_class: int) -> Placements:
        """Set one class against each of the others, with a single sort.

        The cases' distinct scores cut the scale into cells: the odd ones are those scores, and
        the even ones lie between them. A table of classes by cells then gives every placement.
        """
        cases, order = self.rows[case_class], scores.argsort()
        ordered, cuts = scores.take(order), np.unique(scores[cases])
        edges = np.column_stack([ordered.searchsorted(cuts), ordered.searchsorted(cuts, "right")])
        n_cells, cell = edges.size + 1, np.empty(len(scores), np.intp)
        cell[order] = np.arange(n_cells).repeat(np.diff(edges.ravel(), prepend=0, append=len(cell)))
        table = np.bincount(self.classes * n_cells + cell, self.counts, len(self.sizes) * n_cells)
        table = table.reshape(-1, n_cells)
        below = (table.cumsum(axis=1) - table / 2) / self.sizes[:, None]
        return Placements((1 - below[case_class]).take(cell), below.take(cell[cases], axis=1))


def correction(sizes: Floats) -> Floats:
    """Make up, in a residual, for the mean of its group having been estimated."""
    return np.sqrt(sizes / np.maximum(sizes - 1, 1))
