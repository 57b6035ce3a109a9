"""Which columns hold categories, and in what order their levels stand."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from rocwise import columns
from rocwise.columns.distinct import distinct_labels
from rocwise.columns.sides import NEGATIVE_WORDS
from rocwise.columns.spelling import label_key
from rocwise.core import options
from rocwise.stats.numerics import Bools
from rocwise.text import InputError

MOST_LEVELS = 20
DENIALS = NEGATIVE_WORDS | {"no", "none", "never", "absent", "否", "无", "無", "なし", "無し"}


def holds_categories(column: columns.Column) -> bool:
    """Tell categories from numbers. Numbers with a slip of the finger among them are refused."""
    if column.grades or column.categories:
        return True
    try:
        scores = columns.scores(column)
    except InputError as error:
        labels = [label for label in distinct_labels(column) if not label.means_missing]
        numbers = sum(options.is_number(label.code) for label in labels)
        if error.code != "not_a_number":
            raise
        if 2 * numbers < len(labels):
            return True
        raise InputError("combine.not_a_number", **error.message.params) from None
    if scores.grades:
        return True
    if column.value_labels:
        return all(label.code in column.value_labels for label in distinct_labels(column))
    if scores.below is None or scores.above is None:
        return False
    # "<60" and ">=60" are two categories, not values beyond two limits.
    return not ((scores.below <= scores.values) & (scores.values <= scores.above)).any()


def levels_of(column: columns.Column, used: Bools, reference: Any) -> tuple[str, ...]:
    """List the levels in some rows. The first is the one given, or "no", or the first in order."""
    levels = _in_order(column, used)
    if len(levels) > MOST_LEVELS:
        raise InputError(
            "combine.many_levels", column=column.title, n=len(levels), most=MOST_LEVELS
        )
    keys = [label_key(level) for level in levels]
    if reference is not None and label_key(reference) not in keys:
        raise InputError("errors.not_a_choice", option="reference", value=reference, choices=levels)
    wanted = _usual_references(column, levels) if reference is None else [reference]
    first = next((keys.index(key) for key in map(label_key, wanted) if key in keys), 0)
    return (levels.pop(first), *levels)


def _in_order(column: columns.Column, used: Bools) -> list[str]:
    """Grades such as -, + and ++ go by their strength."""
    found = columns.labels(column)
    codes, first_rows = np.unique(found.codes[used], return_index=True)
    with suppress(InputError):
        if (scores := columns.scores(column)).grades:
            codes = codes[scores.values[used][first_rows].argsort(kind="stable")]
    return [found.names[code] for code in codes]


def _usual_references(column: columns.Column, levels: Sequence[str]) -> Sequence[str]:
    # pandas sorts categories by itself, so only another order is the user's own.
    if not column.grades and list(column.categories) != sorted(column.categories):
        return column.categories
    try:
        return columns.classes(column).negative
    except InputError:
        return [level for level in levels if label_key(level) in DENIALS]
