"""The range of a partial area, as a caller states it."""

from collections.abc import Sequence
from typing import Any

from rocwise.columns.sides import several
from rocwise.core.defaults import Rate
from rocwise.core.options import rate
from rocwise.stats.areas import Span
from rocwise.text import InputError


def span_of(specificity: Sequence[Rate] | None, sensitivity: Sequence[Rate] | None) -> Span:
    ends = several(sensitivity if specificity is None else specificity)
    if (specificity is None) == (sensitivity is None) or len(ends) != 2:
        raise InputError("areas.one_range")
    axis: Any = "sensitivity" if specificity is None else "specificity"
    low, high = sorted(rate(axis, end, ends=True) for end in ends)
    if high - low < 1e-9:
        raise InputError("areas.one_range")
    return Span(axis, low, high)
