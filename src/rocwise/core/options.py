"""Checks of single options. Each takes a value as Python or a command line gives it."""

import math
import unicodedata
from collections.abc import Hashable, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any, TypeVar

from rocwise.core.defaults import MOST_SUBJECTS, SMALLEST_RATE, Rate
from rocwise.text import InputError

T = TypeVar("T")


def choice(option: str, value: Any, choices: Sequence[T]) -> T:
    if not isinstance(value, Hashable) or value not in choices:
        raise InputError("errors.not_a_choice", option=option, value=str(value), choices=choices)
    return choices[choices.index(value)]


def _decimal(value: Any) -> Decimal | None:
    try:
        parsed = Decimal(unicodedata.normalize("NFKC", str(value)).replace("−", "-"))
    except InvalidOperation:
        return None
    return None if parsed.is_nan() else parsed


def is_number(value: Any) -> bool:
    return _decimal(value) is not None


def number(option: str, value: Any) -> float:
    if (parsed := _decimal(value)) is None:
        raise InputError("errors.not_a_number", option=option, value=str(value))
    return float(parsed)


def between(option: str, value: Any, low: float, high: float) -> float:
    if not low <= (parsed := number(option, value)) <= high:
        raise InputError("errors.out_of_range", option=option, value=str(value), low=low, high=high)
    return parsed


def whole(option: str, value: Any, least: int = 0, most: int = MOST_SUBJECTS) -> int:
    parsed = _decimal(value)
    if parsed is None or not least <= parsed <= most or parsed != parsed.to_integral_value():
        raise InputError("errors.not_whole", option=option, value=str(value), low=least, high=most)
    return int(parsed)


def rate(option: str, value: Rate, *, ends: bool = False) -> float:
    """Read 0.01 or "1%". A bare 5 might be either, so it is refused."""
    text = unicodedata.normalize("NFKC", str(value)).strip()
    digits = text.removesuffix("%")
    share = number(option, digits)
    if digits != text and math.isfinite(share):
        share = float(Decimal(repr(share)).scaleb(-2))
    if ends and share in (0, 1):
        return share
    if 0 < share < 1:
        return between(option, share, SMALLEST_RATE, 1)
    if digits == text and 1 <= share <= 100 - (not ends) * 1e-9:
        raise InputError("errors.bare_percent", option=option, value=text, share=share / 100)
    key = "errors.not_a_rate" if ends else "errors.not_an_inner_rate"
    raise InputError(key, option=option, value=text)


def confidence(level: Rate) -> float:
    """0.05 typed for 95% would give an interval that looks ordinary, and is far too narrow."""
    return between("confidence_level", rate("confidence_level", level), 0.5, 0.999999)
