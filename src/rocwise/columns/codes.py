"""Numbers that may be codes for "missing", such as 999 and -99, among a file's measurements."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Column
from rocwise.columns.doubts import Doubt, Reading
from rocwise.columns.spelling import listed, spell
from rocwise.text import Message

Values = NDArray[np.floating[Any]]

SMALL_NEGATIVE = -7  # a code above this is also a common value on a scale
_CODE = re.compile(r"-?(?:9+(?:\.9+)?|9{2,}[5-8]|9[78]|([78])\1+|6{3,})|8|-([1-9])\2*|-10+")


def doubtful_codes(column: Column, values: Values) -> Doubt | None:
    """Ask about the values that look like codes and lie apart from all the others."""
    ends = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    if not any(_is_code(column, end) for end in ends):
        return None
    distinct, sizes = np.unique(values[np.isfinite(values)], return_counts=True)
    codes = [*_apart(column, distinct, sizes), *_apart(column, distinct[::-1], sizes[::-1])]
    if not codes:
        return None
    spelt = [spell(code) for code in sorted(set(codes), key=abs, reverse=True)]
    rows = column.row_numbers(np.flatnonzero(np.isin(values, codes)))
    question = Message(
        "columns.missing_codes",
        column=column.title,
        codes=spelt,
        n_codes=len(spelt),
        n=len(rows),
        rows=listed(rows),
    )
    answers = (
        Reading(Message("columns.means_missing"), {"missing": spelt}),
        Reading(Message("columns.means_measured"), {"as_is": True}),
    )
    return Doubt(question, column.title, rows, answers)


def looks_like_code(value: float) -> bool:
    """Whether this is a number such as 999, 888, 99.9 or -9."""
    return _CODE.fullmatch(spell(value)) is not None


def _is_code(column: Column, value: float) -> bool:
    return looks_like_code(value) or spell(value) in column.value_labels


def _apart(column: Column, distinct: Values, sizes: NDArray[np.intp]) -> list[float]:
    """The codes at the start of `distinct`, as far as the last gap that sets them apart."""
    n_codes = next((i for i, x in enumerate(distinct) if not _is_code(column, x)), len(distinct))
    for size in range(min(n_codes, len(distinct) - 2), 0, -1):
        code, rest = distinct[size - 1], distinct[size:]
        if abs(code) > abs(rest[0]) or code < 0:
            is_far = _is_far(code, int(sizes[size - 1]), _without_far_end(rest))
            if is_far or _has_wrong_sign(code, rest, int(sizes[size:].sum())):
                return list(distinct[:size])
    return []


def _without_far_end(rest: Values) -> Values:
    """A code at the other end, as 999 is to -99, is no part of the measurements' range."""
    return rest[:-1] if len(rest) > 2 and looks_like_code(rest[-1]) else rest


def _is_far(code: float, n_rows: int, rest: Values) -> bool:
    gap, span = abs(code - rest[0]), abs(rest[-1] - rest[0])
    if abs(code) < 10:  # one 9 among small numbers is more often a number
        return bool(n_rows > 1 and gap >= max(span, 3) and (rest == np.round(rest)).all())
    if code % 1 and n_rows == 1:  # one 99.99 is more often the top of an instrument's range
        return bool(gap > 10 * span)
    return bool(gap > span or (n_rows > 2 and gap > span / 4))


def _has_wrong_sign(code: float, rest: Values, n_others: int) -> bool:
    """A negative code among many values, none of them negative."""
    are_many = len(rest) >= 5 or n_others >= 20
    return bool(code < 0 <= rest.min() and are_many and not _continues_scale(code, rest))


def _continues_scale(code: float, rest: Values) -> bool:
    """Whole numbers run on below zero if the step down is no wider than the usual one above."""
    if (rest != np.round(rest)).any():
        return False
    is_next, step = code == -1 and rest[0] <= 1, np.median(np.diff(rest[:6]))
    return bool(is_next or (code > SMALL_NEGATIVE and rest[0] - code <= step))
