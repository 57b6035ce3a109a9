"""Rules that give the same cutoff share one row of a table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from rocwise.core.estimate import Estimate
from rocwise.features.cutoffs.point import CutoffPoint
from rocwise.record import record
from rocwise.text import Message

P = TypeVar("P", bound=CutoffPoint)


@record
class Row(Generic[P]):
    """A cutoff, with the widest of the intervals that its rules give."""

    rules: Sequence[Message]
    point: P


def rows_of(points: Sequence[P]) -> list[Row[P]]:
    alike: dict[object, list[P]] = {}
    for point in points:
        key = point.cutoff, point.counts, point.chosen, point.measured.settings.level
        alike.setdefault(key, []).append(point)
    return [
        Row(list(dict.fromkeys(point.asked.label for point in same)), _widest(same))
        for same in alike.values()
    ]


def _widest(points: Sequence[P]) -> P:
    first = points[0]
    if len(points) == 1:
        return first
    estimates = {
        name: _spanning([point.measured.estimates[name] for point in points])
        for name in first.measured.estimates
    }
    return replace(first, measured=replace(first.measured, estimates=estimates))


def _spanning(estimates: Sequence[Estimate]) -> Estimate:
    low, high = min(each.low for each in estimates), max(each.high for each in estimates)
    return replace(estimates[0], low=low, high=high)
