"""A number with its interval, as tables and charts hold it."""

import math
from dataclasses import dataclass

from rocwise.text import Message, Style, format_limits, format_number, say


@dataclass(frozen=True)
class Number:
    """A table cell that stays a number in a spreadsheet.

    Attributes
    ----------
    value : float
    style : Style
        How it is written: "percent", "index", "p" and so on.
    low, high : float
        Its confidence limits, or NaN.
    method : Message, optional
        How the limits were computed.
    fraction : pair of float, optional
        The counts behind a proportion.
    shown : str, optional
        Replaces the styled value, as "≥ 52" does.

    Examples
    --------
    >>> cell = Number(2 / 3, "percent", 0.437, 0.837, fraction=(12, 18))
    >>> cell.head, cell.interval
    ('66.7% (12/18)', '43.7–83.7%')
    """

    value: float
    style: Style
    low: float = math.nan
    high: float = math.nan
    method: Message | None = None
    fraction: tuple[float, float] | None = None
    shown: str | None = None

    @property
    def head(self) -> str:
        """The value as it is written: "66.7% (12/18)"."""
        value = say(self.shown, "en") if self.shown else format_number(self.value, self.style)
        if self.fraction is None:
            return value
        return "{} ({}/{})".format(value, *(format_number(n, "count") for n in self.fraction))

    @property
    def interval(self) -> str:
        """The limits as they are written: "43.7–83.7%". Empty where there are none."""
        if math.isnan(self.low):
            return ""
        low, high = format_limits(self.low, self.high, self.style)
        return f"{low.removesuffix('%')}{', ' if self.low < 0 else '–'}{high}"
