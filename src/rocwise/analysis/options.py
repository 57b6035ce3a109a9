"""Options, checked once and turned into what the statistics need."""

import math
import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from typing import Any, TypeAlias, TypeVar

import numpy as np

from rocwise.columns.sides import several as several
from rocwise.stats.areas import Span
from rocwise.stats.resampling import Plan
from rocwise.text import InputError

T = TypeVar("T")
Rate: TypeAlias = float | str
"""A proportion, as 0.01 or "1%"."""
Rng: TypeAlias = int | np.random.Generator | None

MOST_SUBJECTS = 10**15  # counts stay exact as floats
SMALLEST_RATE = 1e-15
MOST_RESAMPLES = 10**6


@dataclass(frozen=True)
class Settings:
    level: float = 0.95
    plan: Plan = field(default_factory=Plan)
    lang: str = "en"

    def override(
        self,
        rng: Rng = None,
        confidence_level: Rate | None = None,
        n_resamples: int | None = None,
        stratified: bool | None = None,
        n_jobs: int | None = None,
    ) -> "Settings":
        """Replace the settings that are given."""
        changes: dict[str, Any] = {}
        if n_resamples is not None:
            changes["n_resamples"] = whole("n_resamples", n_resamples, 10, MOST_RESAMPLES)
        if rng is not None:
            changes["seed"] = seed(rng)
        if stratified is not None:
            changes["stratified"] = bool(choice("stratified", stratified, (True, False)))
        if n_jobs is not None:
            changes["n_jobs"] = _threads(n_jobs)
        level = self.level if confidence_level is None else confidence(confidence_level)
        return Settings(level, replace(self.plan, **changes), self.lang)

    @classmethod
    def of(cls, lang: str, rng: Rng, *given: Any) -> "Settings":
        """Check a public function's options, in the order that `override` lists them."""
        return cls(lang=lang).override(seed(rng), *given)


def confidence(level: Rate) -> float:
    """0.05 typed for 95% would give an interval that looks ordinary, and is far too narrow."""
    return between("confidence_level", rate("confidence_level", level), 0.5, 0.999999)


def seed(rng: Rng) -> int:
    """Settle on one integer, which the result records. None asks for a fresh one."""
    if rng is None or isinstance(rng, np.random.Generator | np.random.RandomState):
        return int.from_bytes((rng or np.random.default_rng()).bytes(4))
    return whole("rng", rng, 0, 2**128)


def _threads(n_jobs: int) -> int:
    count = whole("n_jobs", n_jobs, -1024, 1024)
    return max(count if count > 0 else (os.cpu_count() or 1) + 1 + count, 1)


def choice(option: str, value: Any, choices: Sequence[T]) -> T:
    if not isinstance(value, str | int | np.bool_) or value not in choices:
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


def span(specificity: Sequence[Rate] | None, sensitivity: Sequence[Rate] | None) -> Span:
    ends = several(sensitivity if specificity is None else specificity)
    if (specificity is None) == (sensitivity is None) or len(ends) != 2:
        raise InputError("errors.one_range")
    axis: Any = "sensitivity" if specificity is None else "specificity"
    low, high = sorted(rate(axis, end, ends=True) for end in ends)
    if high - low < 1e-9:
        raise InputError("errors.one_range")
    return Span(axis, low, high)
