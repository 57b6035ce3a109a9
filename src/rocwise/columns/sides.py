"""Which rows are cases and which are controls. The positive class is never guessed."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Column
from rocwise.columns.distinct import (
    Label,
    distinct_labels,
    empty_rows,
    matching,
    rows_holding,
)
from rocwise.columns.label_errors import (
    absent_label,
    too_many_classes,
    unnamed_results,
    which_is_positive,
)
from rocwise.columns.spelling import spell
from rocwise.record import record
from rocwise.text import InputError

CASE, CONTROL, MISSING, LEFT_OUT, INCONCLUSIVE = 1, 0, -1, -2, 2

# A column must keep to one family: beside yes and no, "-" or "0" may well mean "not done".
_FAMILIES = [
    (frozenset(positive.split()), frozenset(negative.split()))
    for positive, negative in [
        ("1 true", "0 false"),
        ("1", "-1"),
        ("true t wahr vrai", "false f falsch faux"),
        ("yes y ja oui 是 はい 有 あり 有り", "no n nein non 否 いいえ 无 無 なし 無し"),
        (
            "positive pos positiv positif 阳性 陽性 阳 陽 阳性(+) 陽性(+)",
            "negative neg negativ négatif 阴性 陰性 阴 陰 阴性(-) 陰性(-)",
        ),
        ("+ (+)", "- (-)"),
    ]
]
NEGATIVE_WORDS = _FAMILIES[-2][1] | _FAMILIES[-1][1]
_NEGATION = re.compile(r"^(?:no[nt]?-?|[非无無])")
_INCONCLUSIVE_WORDS = frozenset(
    {"inconclusive", "indeterminate", "equivocal", "uninterpretable", "uncertain", "borderline"}
    | {"invalid", "±", "(±)", "+/-", "+-", "判定保留", "判定不能", "保留", "不確定"}
    | {"不确定", "可疑", "无法判定", "无法判断", "灰区"}
)


@record
class Classes:
    """The side of each row, such as `CASE`, and the labels that were put on each side."""

    side: NDArray[np.int8]
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    inconclusive: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


def classes(
    column: Column,
    positive: Any = None,
    negative: Any = None,
    *,
    option: str = "positive",
    inconclusive: Any = None,
) -> Classes:
    """Put each row on a side.

    Parameters
    ----------
    column : Column
        An outcome, or a test's results.
    positive, negative : label or list of labels, optional
        By default, they are inferred if the labels say it.
    option : str
        The option that names the positive labels, for messages.
    inconclusive : label or list of labels, optional
        Given for a test's results, each of which must then have a side. `()` recognises the
        words that say it.

    Returns
    -------
    Classes

    Examples
    --------
    >>> from rocwise.columns import take
    >>> classes(take(["Cancer", "Normal"], None, "truth"), "cancer").side.tolist()
    [1, 0]
    """
    labels = distinct_labels(column)
    sides: dict[Label, int] = {}
    for side, wanted in ((CASE, positive), (CONTROL, negative), (INCONCLUSIVE, inconclusive)):
        for name in several(wanted):
            found = matching(name, labels)
            if not found:
                raise absent_label(column, labels, name)
            if any(sides.setdefault(label, side) != side for label in found):
                raise InputError("columns.label_on_both_sides", label=spell(name))
    sides |= {label: MISSING for label in labels if label.means_missing and label not in sides}
    if inconclusive is not None and not several(inconclusive):
        unsure = (label for label in labels if label.key in _INCONCLUSIVE_WORDS)
        sides = dict.fromkeys(unsure, INCONCLUSIVE) | sides
    sides |= _remaining_sides(column, labels, sides, option)
    if inconclusive is not None and LEFT_OUT in sides.values():
        unnamed = [label for label in labels if sides[label] == LEFT_OUT]
        named_unsure = [label.name for label in labels if sides[label] == INCONCLUSIVE]
        raise unnamed_results(column, unnamed, named_unsure)

    def names(side: int) -> tuple[str, ...]:
        return tuple(dict.fromkeys([label.name for label in labels if sides[label] == side]))

    return Classes(_paint(column, sides), *map(names, (CASE, CONTROL, INCONCLUSIVE, LEFT_OUT)))


def several(wanted: Any) -> list[Any]:
    """One value or several, as a list."""
    if wanted is None:
        return []
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        return [wanted]
    return list(wanted)


def inferred_sides(labels: list[Label]) -> dict[Label, int] | None:
    """Sides that the labels state themselves. A code counts only where its label agrees."""
    by_code = {label.code: label.key for label in labels}
    denies = len(labels) == 2 and _NEGATION.sub("", by_code.get("0", "")) == by_code.get("1")
    keys = [label.code if denies else label.key for label in labels]
    for positive, negative in _FAMILIES:
        if all(key in positive or key in negative for key in keys):
            return {label: int(key in positive) for label, key in zip(labels, keys, strict=True)}
    return None


def _remaining_sides(
    column: Column, labels: list[Label], sides: dict[Label, int], option: str
) -> dict[Label, int]:
    rest = [label for label in labels if label not in sides]
    named = [side for side in sides.values() if side in (CASE, CONTROL)]
    if CASE in named and CONTROL in named:
        return dict.fromkeys(rest, LEFT_OUT)
    if named and (not rest or len(named) + len(rest) == 2):
        return dict.fromkeys(rest, CONTROL if CASE in named else CASE)
    if not named and (inferred := inferred_sides(rest)) is not None:
        return inferred
    if len(named) + len(rest) <= 2:
        raise which_is_positive(column, rest, option)
    raise too_many_classes(column, labels, rest, option)


def _paint(column: Column, sides: dict[Label, int]) -> NDArray[np.int8]:
    """Fill with one side and add the others, which takes two bytes a row and no branches."""
    background = min(sides.values(), default=MISSING)
    painted = np.full(len(column), background, np.int8)
    for label, side in sides.items():
        if side != background:
            step = rows_holding(column, label).view(np.int8)
            step *= side - background
            painted += step
            del step
    if (empty := empty_rows(column)) is not None:
        painted[empty] = MISSING
    return painted
