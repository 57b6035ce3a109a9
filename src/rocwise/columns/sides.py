"""Which rows are cases and which are controls. The positive class is never guessed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Column
from rocwise.columns.distinct import (
    Label,
    distinct_labels,
    empty_rows,
    first_row,
    matching,
    rows_holding,
)
from rocwise.columns.spelling import listed, spell
from rocwise.text import InputError, Message, Text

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
_INCONCLUSIVE_WORDS = frozenset(
    {"inconclusive", "indeterminate", "equivocal", "uninterpretable", "uncertain", "borderline"}
    | {"invalid", "±", "(±)", "+/-", "+-", "判定保留", "判定不能", "保留", "不確定"}
    | {"不确定", "可疑", "无法判定", "无法判断", "灰区"}
)
_MOST_CLASSES = 30  # more look like identifiers, which a message must not list


@dataclass(frozen=True, eq=False)
class Classes:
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
    """Put each row on a side. `inconclusive=()` recognises the words that say it."""
    labels = distinct_labels(column)
    sides: dict[Label, int] = {}
    for side, wanted in ((CASE, positive), (CONTROL, negative), (INCONCLUSIVE, inconclusive)):
        for name in several(wanted):
            found = matching(name, labels)
            if not found:
                raise _refusal("absent_label", column, labels, label=spell(name))
            if any(sides.setdefault(label, side) != side for label in found):
                raise InputError("columns.label_on_both_sides", label=spell(name))
    sides |= {label: MISSING for label in labels if label.means_missing and label not in sides}
    if inconclusive is not None and not several(inconclusive):
        unsure = (label for label in labels if label.key in _INCONCLUSIVE_WORDS)
        sides = dict.fromkeys(unsure, INCONCLUSIVE) | sides
    sides |= _remaining_sides(column, labels, sides, option)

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
    """Sides that the labels state themselves; failing that, that their codes do."""
    for keys in ([label.key for label in labels], [label.code for label in labels]):
        for positive, negative in _FAMILIES:
            if all(key in positive or key in negative for key in keys):
                return {
                    label: int(key in positive) for label, key in zip(labels, keys, strict=True)
                }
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
    options = {"option": option, "keyword": option.replace("-", "_")}
    if len(named) + len(rest) <= 2:
        raise _refusal("positive_unknown", column, labels, **options)
    others = {f"other_{key}": name.replace("positive", "negative") for key, name in options.items()}
    raise _refusal("sides_unknown", column, labels, hint=_rarest(column, rest), **options, **others)


def _rarest(column: Column, labels: list[Label]) -> Text:
    """Where a typing mistake is likeliest to be."""
    if len(labels) > _MOST_CLASSES:
        return ""
    sizes = {label: int(np.count_nonzero(rows_holding(column, label))) for label in labels}
    rarest = min(labels, key=sizes.__getitem__)
    if sizes[rarest] > 3:  # a group, not a slip
        return ""
    return Message("columns.rarest", cell=column.cell(first_row(column, rarest)))


def _refusal(code: str, column: Column, labels: list[Label], **params: Text) -> InputError:
    names = [label.name for label in labels if not label.means_missing]
    if 0 < len(names) <= _MOST_CLASSES:
        values = Message("columns.these_values", values=listed(names))
        if column.guessed_encoding and not "".join(names).isascii():
            values = Message(
                "columns.values_read_as", values=listed(names), encoding=column.guessed_encoding
            )
    else:
        values = Message("columns.many_values", n=len(names))
    return InputError(f"columns.{code}", column=column.title, values=values, **params)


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
