"""A study whose rows were sampled with unequal chances."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.core.marker import Marker
from rocwise.core.study import Study, Weights, name_of
from rocwise.stats.weighting import whole_weights
from rocwise.text import InputError, Message


def weighted(study: Study, sample_weight: Any, markers: Sequence[Marker]) -> Study:
    """Give a study its sampling weights, if it has any.

    They become large whole `counts`, so that tallies stay exact. Each row that has no cluster
    becomes a patient of its own, so that variances and resamples go by the real subjects.
    """
    if sample_weight is None:
        return study
    if study.counts is not None:
        raise InputError("weights.with_counts", option="sample_weight")
    column = study.column(sample_weight, "sample_weight")
    values = columns.weights(column)
    if not (positive := values > 0).any():
        raise InputError("weights.all_zero", column=column.title, option="sample_weight")
    counts = np.where(np.isnan(values), -1, 0)
    counts[positive] = whole_weights(values[positive])
    name, notes = study.title(column), study.notes
    if n_zero := int(np.count_nonzero(values == 0)):
        notes += (Message("weights.zero_weights", n=n_zero, column=name),)
    patients = study.patients
    if patients is None:
        # Numbering the rows by their contents keeps their order out of the resamples.
        order = np.lexsort([counts, study.classes.side, *(marker.values for marker in markers)])
        codes = np.empty_like(order)
        codes[order] = np.arange(len(order))
        patients = columns.Labels(codes, len(codes), tuple)
    unit = int(np.count_nonzero(positive)) / int(counts[positive].sum())
    return replace(
        study,
        counts=counts,
        patients=patients,
        notes=notes,
        sources={**study.sources, "weights": name_of(sample_weight)},
        weights=Weights(name, unit, clustered=study.patients is not None),
    )
