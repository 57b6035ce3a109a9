"""The plain records that results hand over for showing. One set feeds every output."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from rocwise.text import Message, Style, Text, format_limits, format_number, say

if TYPE_CHECKING:
    from rocwise.present.charts import Chart, Explorer


@dataclass(frozen=True)
class Number:
    """A table cell that stays a number in a spreadsheet."""

    value: float
    style: Style
    low: float = math.nan
    high: float = math.nan
    method: Message | None = None
    fraction: tuple[float, float] | None = None
    shown: str | None = None  # replaces the styled value, as "≥ 52" does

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


Cell: TypeAlias = Text | Number


@dataclass(frozen=True)
class Table:
    """Rows under a header. The first cell of a row names it."""

    title: Text
    header: Sequence[Text]  # empty for a list of facts: a name and a value in each row
    rows: Sequence[Sequence[Cell]]
    footnotes: Sequence[Text] = ()
    detail: bool = False  # too much for a terminal; reports and spreadsheets have it


@dataclass(frozen=True)
class Section:
    """All that one result has to show. Charts and the explorer are computed only if used."""

    title: Text
    answer: Sequence[Text] = ()
    notes: Sequence[Message] = ()
    data: Table | None = None  # rows read, dropped and analysed; positive class; direction
    tables: Sequence[Table] = ()
    methods: Sequence[Text] = ()  # sentences of the methods paragraph
    charts: Mapping[str, Callable[[], "Chart"]] = field(default_factory=dict)  # by kind
    reported: Sequence[str] = ()  # the kinds of chart that a report shows
    explorer: Callable[[], "Explorer"] | None = None
