"""Whether a model that arrives fitted was fitted on these rows, and on no others."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from rocwise.stats.numerics import Floats

MOST_REFITS = 12
USUAL, POSSIBLE = 1.5, 4.5  # distances from the refits' mean, in their standard deviations


def is_one_of(scores: Floats, refits: Iterator[Floats], truth: Any) -> bool:
    """Tell whether a model's scores could be those of one more refit, each with its own seeds.

    A model without randomness must match the first refit. Any other must agree with `truth`
    about as well as the refits do: one that has seen those rows stands far above them. Refits
    are drawn only until the answer is plain.
    """
    agreements = []
    for refit in islice(refits, MOST_REFITS):
        if np.allclose(scores, refit, rtol=0, atol=1e-3 * refit.std(axis=0).max()):
            return True
        agreements.append(_agreement(refit, truth))
        if len(agreements) == 1:
            first = refit
        elif np.array_equal(refit, first):
            return False
        elif _within(USUAL, _agreement(scores, truth), agreements):
            return True
    return _within(POSSIBLE, _agreement(scores, truth), agreements)


def _agreement(scores: Floats, truth: Any) -> float:
    """Correlate scores with the truth, on Fisher's scale, where a perfect memory stands out."""
    first, second = (each - each.mean(axis=0) for each in (scores, truth))
    correlation = np.mean(first * second) / (first.std() * second.std() or 1)
    return float(np.arctanh(correlation * (1 - 1 / len(scores))))


def _within(deviations: float, value: float, others: list[float]) -> bool:
    return bool(abs(value - np.mean(others)) <= deviations * np.std(others, ddof=1))
