"""What a cohort's cases and controls are like, marker by marker."""

from collections.abc import Iterator

import numpy as np

from rocwise.features.combine.cohort import Cohort
from rocwise.features.combine.predictors import Categorical
from rocwise.stats.numerics import Floats, Ints
from rocwise.text import Message


def summaries(cohort: Cohort, place: int) -> list[Floats]:
    """Give, for cases and for controls, a marker's quartiles or the count of each of its levels."""
    predictor, values = cohort.predictors[place], cohort.readings[place].values
    counts = cohort.rows.study.counts
    found = []
    for members in (cohort.rows.cases, cohort.rows.controls):
        each = np.ones(members.sum(), np.int64) if counts is None else counts[members]
        if isinstance(predictor, Categorical):
            sizes = np.bincount(values[members].astype(int), each, len(predictor.levels))
            found.append(sizes.astype(float))
        else:
            found.append(_quartiles(values[members], each))
    return found


def _quartiles(values: Floats, counts: Ints) -> Floats:
    """Interpolate as NumPy would on the rows written out."""
    order = values.argsort()
    ends = counts[order].cumsum()
    places = (ends[-1] - 1) * np.array([0.25, 0.5, 0.75])
    low, high = (values[order][ends.searchsorted(f(places), "right")] for f in (np.floor, np.ceil))
    quartiles: Floats = low + (high - low) * (places % 1)
    return quartiles


def span(cohort: Cohort, place: int) -> tuple[float, float, float]:
    """Give a marker's lowest value, one that was seen in the middle, and its highest."""
    values = np.unique(cohort.readings[place].values[cohort.used])
    return float(values[0]), float(values[(len(values) - 1) // 2]), float(values[-1])


def other_ranges(development: Cohort, validation: Cohort) -> Iterator[Message]:
    """Name the markers whose values mostly lie where the model saw none, as in another unit."""
    for place, predictor in enumerate(development.predictors):
        low, _, high = span(development, place)
        values = validation.readings[place].values[validation.used]
        if np.mean((values < low) | (values > high)) > 0.5:
            yield Message("combine.other_range", name=predictor.name, low=low, high=high)
