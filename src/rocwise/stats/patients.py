"""Rows linked to the patients they came from: weights on the same ranks as the tally's."""

import math

import numpy as np

from rocwise.record import record
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.tally import running_total
from rocwise.stats.weighting import Weighting

ENOUGH_PATIENTS = 30  # for their variance to count as known


@record
class Rows:
    """The rows of one class, in order of rank."""

    patient: Ints
    rank: Ints
    count: Ints

    def by_patient(self, values: Floats | Bools | int, n_patients: int) -> Floats:
        """Add up each patient's values, of which there is one for each row."""
        return np.bincount(self.patient, self.count * values, n_patients).astype(float, copy=False)

    def merged(self, n_patients: int) -> "Rows":
        """Join a patient's equal scores, so that rows and their counts give the same resamples."""
        keys, places = np.unique(self.rank * n_patients + self.patient, return_inverse=True)
        rank, patient = np.divmod(keys, n_patients)
        return Rows(patient, rank, np.bincount(places, self.count).astype(np.int64))


@record
class Patients:
    """The rows of both classes, and whose they are."""

    cases: Rows
    controls: Rows
    frequency: Ints  # how many identical patients each one stands for
    weighting: Weighting | None = None  # where the rows' counts are sampling weights

    @property
    def n_rows(self) -> int:
        """The number of rows, after merging."""
        return len(self.cases.rank) + len(self.controls.rank)

    def cells(self, position: int) -> Cells:
        """Give each patient's own 2x2 table."""
        size = len(self.frequency)
        return Cells(
            *(
                rows.by_patient(side, size)
                for rows in (self.cases, self.controls)
                for side in (rows.rank < position, rows.rank >= position)
            )
        )

    def rows_each(self) -> tuple[Floats, Floats]:
        """Count each patient's case rows and control rows."""
        size = len(self.frequency)
        return self.cases.by_patient(1, size), self.controls.by_patient(1, size)


def link(
    keys: Floats, is_case: Bools, patient: Ints | None, count: Ints | None, frequency: Ints
) -> Patients:
    """Rank rows by `keys`, the most suspicious lowest, and remember whose they are.

    With no `patient`, each row is its own, and counts once.
    """
    order = keys.argsort()
    ordered, is_case = keys.take(order), is_case.take(order)
    rank = running_total(ordered[1:] != ordered[:-1])

    def rows(chosen: Bools) -> Rows:
        places = np.flatnonzero(chosen)
        index = order.take(places)
        owner = index if patient is None else patient.take(index)
        sizes = np.ones(len(index), np.int64) if count is None else count.take(index)
        listed = Rows(owner, rank.take(places).astype(np.intp), sizes)
        return listed if patient is None else listed.merged(len(frequency))

    return Patients(rows(is_case), rows(~is_case), frequency)


def degrees_of_freedom(n_patients: float, n_effective: float) -> float:
    """Say how well a variance is known that rests on a few large clusters.

    Independent subjects get a normal interval however few they are, so only what is lost by
    estimating the variance from the patients, instead of from their effective rows, is counted.
    """
    if not 1 < n_patients < (enough := min(n_effective - 1e-6, ENOUGH_PATIENTS)):
        return math.inf
    return 1 / (1 / (n_patients - 1) - 1 / (enough - 1))


def effective_size(sums: Floats, rows: Floats, row_variance: float | None = None) -> float:
    """Divide the rows by the design effect of a mean, staying between patients and rows.

    `sums` and `rows` hold one number per patient. The mean is a proportion unless
    `row_variance` says otherwise.
    """
    n_rows, n_patients = float(rows.sum()), np.count_nonzero(rows)
    if n_patients < 2:
        return float(n_patients)
    mean = sums.sum() / n_rows
    is_proportion = row_variance is None
    if row_variance is None:
        row_variance = mean * (1 - mean)
    if row_variance <= 1e-14:  # rows that all agree say nothing of their correlation
        return float(n_patients)
    variance = np.square(sums - mean * rows).sum() * n_patients / (n_patients - 1) / n_rows**2
    most = n_rows / n_patients
    effect = min(max(variance * n_rows / row_variance, 1), most)
    if is_proportion:
        # Two or three misses say little of how misses cluster, so lean towards the worst case.
        informative = min(np.count_nonzero(sums), np.count_nonzero(rows - sums))
        effect += (most - effect) / (informative + 1)
    return float(n_rows / effect)
