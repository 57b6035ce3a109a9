"""Whether two markers, measured on the same subjects, differ."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.core.marker import Marker
from rocwise.features.survival.marker import Ranking
from rocwise.features.survival.reading import Outcomes
from rocwise.record import record
from rocwise.stats.differences import holm
from rocwise.text import Message


@record
class Rivals:
    """Two markers' names, and their rankings of the rows that are complete on both."""

    names: tuple[str, str]
    rankings: Sequence[Ranking]
    notes: tuple[Message, ...] = ()

    @classmethod
    def of(
        cls, outcomes: Outcomes, markers: tuple[Marker, Marker], own: Mapping[str, Ranking]
    ) -> "Rivals":
        """Use two `markers`' `own` rankings if these are of the same rows, or else rank again."""
        first, second = (marker.name for marker in markers)
        if np.array_equal(own[first].cohort.used, own[second].cohort.used):
            return cls((first, second), (own[first], own[second]))
        both, times = markers[0].present & markers[1].present, own[first].times
        cohort = outcomes.cohort(both, f"{first} & {second}", times)
        note = Message(
            "survival.shared_rows", first=first, second=second, n=cohort.sample.n_analysed
        )
        return cls((first, second), [Ranking.of(each, cohort, times) for each in markers], (note,))


@dataclass(frozen=True)
class TimePair:
    """`difference` is the first marker's value minus the second's, on `n` subjects.

    The values are AUCs at `time` or, where that is None, Harrell's C. `p_holm` allows for the
    other pairs of markers at the same time.
    """

    first: str
    second: str
    time: float | None
    n: int
    first_value: float
    second_value: float
    difference: Estimate
    p_value: float
    p_holm: float


def pairs_at(time: float | None, rivals: Sequence[Rivals], level: float) -> list[TimePair]:
    """Compare all `rivals` by their AUC at a `time`, or by Harrell's C, at a confidence `level`."""
    found = [
        [each.harrell if time is None else each.aucs[time] for each in two.rankings]
        for two in rivals
    ]
    tests = [one.against(other, level) for one, other in found]
    adjusted = holm([p_value for _, p_value in tests]) if tests else []
    pairs = []
    for two, (one, other), (limits, p), p_holm in zip(rivals, found, tests, adjusted, strict=True):
        se, n = math.sqrt(one.variance_against(other)), two.rankings[0].cohort.sample.n_analysed
        difference = Estimate.within(one.value - other.value, limits, level, se=se)
        pairs.append(TimePair(*two.names, time, n, one.value, other.value, difference, p, p_holm))
    return pairs
