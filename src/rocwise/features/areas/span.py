"""The range of a partial area, as a caller states it."""

from collections.abc import Sequence
from typing import Any

from rocwise.columns.sides import several
from rocwise.core.defaults import Rate
from rocwise.core.options import rate
from rocwise.stats.areas import Span
from rocwise.text import InputError


def span_of(
    specificity: Rate | Sequence[Rate] | None, sensitivity: Rate | Sequence[Rate] | None
) -> Span:
    """Read a range of one of the two rates."""
    ends = several(sensitivity if specificity is None else specificity)
    if (specificity is None) == (sensitivity is None) or len(ends) != 2:
        raise InputError("areas.one_range")
    axis: Any = "sensitivity" if specificity is None else "specificity"
    low, high = sorted(rate(axis, end, ends=True) for end in ends)
    if high - low < 1e-9:
        raise InputError("areas.one_range")
    return Span(axis, low, high)


def span_or_point(
    specificity: Rate | Sequence[Rate] | None, sensitivity: Rate | Sequence[Rate] | None
) -> Span | None:
    """Read a range, a single value of one rate, or nothing, which stands for the whole curve."""
    if specificity is None and sensitivity is None:
        return None
    ends = several(sensitivity if specificity is None else specificity)
    if len(ends) != 1 or (specificity is not None and sensitivity is not None):
        return span_of(specificity, sensitivity)
    axis: Any = "sensitivity" if specificity is None else "specificity"
    at = rate(axis, ends[0])
    return Span(axis, at, at)
