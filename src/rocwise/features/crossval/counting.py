"""The 2x2 table of all the folds, each at its own cutoff."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rocwise.core.settings import Settings
from rocwise.features.crossval.held_out import HeldOut
from rocwise.record import record
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.weighting import Weighting


@record
class Counts:
    """Results averaged over repeats. Any sampling weights are scaled to average 1."""

    cells: Cells
    by_fold: Cells
    by_patient: Cells | None  # where rows are clustered or weighted
    weighting: Weighting | None

    @classmethod
    def of(cls, held_out: HeldOut, cutoffs: Sequence[float]) -> "Counts":
        folds, sign = held_out.folds, held_out.scale.sign
        rows = np.concatenate([fold.rows for fold in folds])
        negative = [sign * f.scores < sign * at for f, at in zip(folds, cutoffs, strict=True)]
        cell = 2 * ~held_out.is_case[rows] + np.concatenate(negative)
        shares = np.concatenate([fold.weights for fold in folds])
        weights = shares * held_out.sampling_weights[rows]
        numbers = np.repeat(np.arange(len(folds)), [len(fold.rows) for fold in folds])
        by_fold = _tables(numbers, len(folds), cell, weights)
        by_patient, weighting = None, held_out.weighting
        if held_out.is_clustered:
            patients = held_out.patients(rows)
            by_patient = _tables(patients, patients.max(initial=0) + 1, cell, weights)
        elif weighting is not None:
            by_patient = _tables(np.arange(len(rows)), len(rows), cell, weights)
            weighting = replace(weighting, shares=shares)
        cells = Cells(*np.sum(by_fold, axis=1).round(9).tolist())
        return cls(cells, by_fold, by_patient, weighting)

    def evidence(self, settings: Settings) -> Evidence:
        level, seed = settings.level, settings.plan.seed
        return Evidence(self.cells, self.by_patient, level, seed, weighting=self.weighting)


def _tables(owners: Ints, n_owners: int, cell: Ints, weights: Floats) -> Cells:
    """Add up a table for each fold, or each patient."""
    return Cells(*np.bincount(4 * owners + cell, weights, 4 * n_owners).reshape(-1, 4).T)
