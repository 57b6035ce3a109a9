"""How numbers are written. Rounding never turns a number into 0, 1 or 100% unless it is."""

import math
from collections.abc import Callable
from typing import Literal

Style = Literal["count", "fine_ratio", "index", "p", "percent", "points", "rate", "ratio", "score"]

_NULLS = {"index": 0.5, "ratio": 1.0, "fine_ratio": 1.0}


def format_number(value: float, style: Style) -> str:
    if math.isnan(value):
        return "—"
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return STYLES[style](value)


def format_limits(low: float, high: float, style: Style) -> tuple[str, str]:
    """Write two limits, with more digits where the usual ones would make them look equal."""
    written = format_number(low, style), format_number(high, style)
    if style in _NULLS:
        written = _beside_null(low, written[0], style), _beside_null(high, written[1], style)
    scale, unit = {"percent": (100, "%"), "points": (100, "")}.get(style, (1, ""))
    for digits in range(4, 18):
        if written[0] != written[1] or low == high:
            break
        written = (
            _significant(scale * low, digits) + unit,
            _significant(scale * high, digits) + unit,
        )
    return written


def _beside_null(limit: float, written: str, style: Style) -> str:
    """A limit that rounds to chance, or to no effect, gets the digits that show its side."""
    null = _NULLS[style]
    if abs(limit - null) < 1e-12 or written != format_number(null, style):
        return written
    roundings = (_significant(limit, digits) for digits in range(4, 17))
    return next(text for text in roundings if float(text) != null)


def shortest_within(value: float, reproduces: Callable[[float], bool]) -> str:
    """Write a cutoff with four significant digits, or as many more as its counts need."""
    if math.isinf(value):
        return format_number(value, "score")
    roundings = (_significant(value, digits) for digits in range(4, 17))
    return next((text for text in roundings if reproduces(float(text))), repr(value))


def _fixed(value: float, places: int) -> str:
    """Round a half upward, as spreadsheets do: 61/80 is 76.3%."""
    return f"{value * (1 + 1e-14) + 0.0:,.{places}f}" if abs(value) < 1e12 else f"{value:,.0f}"


def _significant(value: float, digits: int) -> str:
    if 10**digits <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"


def _off_the_ends(value: float, decimals: int, top: float) -> str:
    if value in (0, top):
        return _fixed(value, decimals)
    for places in range(decimals, 10):
        if abs(float((text := _fixed(value, places)).replace(",", ""))) not in (0, top):
            return text
    return f"{value:.2g}" if abs(value) < top / 2 else f"{value:.{decimals}f}"


def _index(value: float) -> str:
    """Equal areas or rates that were summed in different orders differ by rounding error."""
    return _off_the_ends(0 if abs(value) < 1e-14 else value, 3, 1)


def _percent(value: float) -> str:
    decimals = 2 if 0 < value < 0.01 or 0.999 < value < 1 else 1
    return _off_the_ends(100 * value, 0 if value in (0, 1) else decimals, 100) + "%"


def _ratio(value: float) -> str:
    if value >= 100:
        return _fixed(value, 0)
    if value < 0.1:
        return f"{value:.2g}"
    return _fixed(value, 1 if value >= 10 else 2)


def _p_value(value: float) -> str:
    """0.0496 is not written 0.050, which would contradict the interval beside it."""
    if value < 0.001:
        return "< 0.001"
    for places in range(3, 10):
        if value >= float(text := _fixed(value, places)) or float(text) not in (0.01, 0.05, 0.1):
            break
    return text


def _count(value: float) -> str:
    if 0 < value < 1:
        return f"{value:.2g}"
    return _fixed(value, 1).removesuffix(".0")


STYLES: dict[Style, Callable[[float], str]] = {
    "count": _count,  # 2,079, or 17.3 for an average
    "fine_ratio": lambda value: _fixed(value, 3),  # an odds ratio for a small unit: 0.993
    "index": _index,  # an AUC, F1 or MCC
    "p": _p_value,
    "percent": _percent,  # a measured proportion: 66.7%
    "points": lambda value: _percent(value).removesuffix("%"),  # a difference of proportions
    "rate": lambda value: f"{100 * value:.6g}%",  # a proportion that the user stated: 95%
    "ratio": _ratio,
    "score": lambda value: _significant(value, 4),
}
