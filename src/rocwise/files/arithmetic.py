"""Whether a cell is a statistic of other cells, and how often a subject's would be by chance."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.column import Mask

Statistics = Mapping[str, Sequence[float]]  # each has a value for each usual way to compute it

# From the likeliest. A fit counts for less the more statistics had to be tried before it.
TIERS = (("mean",), ("sd", "count", "sum"), ("median",), ("min", "max", "other"))
USUAL = frozenset({*TIERS[0], *TIERS[1]})

# A word never makes a row a summary. It only says which statistic the row must then be.
_WORDS = {
    r"mean|average|avg|mittelwert|moyenne|平?均[值値数]?": ("mean",),
    r"sd|std|stdev|标准差|標準偏差": ("sd",),
    r"(?:grand |sub)?total|sum|summe|somme|[合总総小][计計]": ("sum", "count"),
    r"n|count|例数": ("count",),
    r"m[eé]diane?|中位数|中央値": ("median",),
    r"min|最小[值値]": ("min",),
    r"max|最大[值値]": ("max",),
}
_LEADING = re.compile(
    r"(?:[nN]\s*=\s*)?(-?\d[\d.,]*(?:[eE][-+]?\d+)?)(?:\s*[±(%~+↑↓-].*|\s+[^\d\s].*|[^\W\d]+/.*)?"
)


def claimed(label: str | None) -> tuple[str, ...]:
    """The statistics that a label names, if it is one of the commonest words for them."""
    word = (label or "").strip(" :：").lower()
    return next((names for words, names in _WORDS.items() if re.fullmatch(words, word)), ())


def leading_number(cell: str, mark: str = ".") -> tuple[float, int] | None:
    """The number that starts a cell such as "13.6 ± 5.9", and its decimal places."""
    found = _LEADING.fullmatch(cell)
    if not found:
        return None
    digits = found[1].replace("," if mark == "." else ".", "").replace(",", ".").lower()
    mantissa, _, exponent = digits.partition("e")
    try:
        return float(digits), len(mantissa.partition(".")[2]) - int(exponent[:4] or 0)
    except ValueError:
        return None


class Measurements:
    """A column of numbers, read as leniently as a spreadsheet's formula would read it."""

    def __init__(self, cells: pl.Series, sample: Sequence[str]) -> None:
        self._cells, self._sample = cells, sample
        has_commas = any(re.search(r"\d,(?:\d{1,2}|\d{4,})(?!\d)|^0,", cell) for cell in sample)
        self._mark = "," if has_commas else "."
        self._known: dict[bytes, Statistics] = {}

    def number(self, cell: str | None) -> tuple[float, int] | None:
        """A cell's value and decimal places. A workbook's own numbers always have a point."""
        if cell is None:
            return None
        return leading_number(cell, self._mark if "," in cell else ".")

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """NaN where there is no number."""
        plain = self._cells.cast(pl.Float64, strict=False)
        values = plain.to_numpy().copy()
        rows = (plain.is_null() & self._cells.is_not_null()).arg_true()
        numbers = map(self.number, self._cells.gather(rows))
        values[rows.to_numpy()] = [number[0] if number else np.nan for number in numbers]
        values[~(np.abs(values) < 1e100)] = np.nan
        return values

    def statistics(self, rows: Mask) -> Statistics:
        """Of these rows. Fewer than two numbers have none."""
        key = np.packbits(rows).tobytes()
        if key not in self._known:
            self._known[key] = self._computed(rows)
        return self._known[key]

    def _computed(self, rows: Mask) -> Statistics:
        values = self.values[rows]
        values = np.sort(values[~np.isnan(values)])
        n = len(values)
        if n < 2:
            return {}
        total = float(values.sum())
        mean = total / n
        sd = math.sqrt(float(np.square(values - mean).sum()) / (n - 1))
        places = [(n - 1) / 4, (n - 1) / 2, 3 * (n - 1) / 4]
        lower, median, upper = np.interp(places, np.arange(n), values).tolist()
        least, most = float(values[0]), float(values[-1])
        spreads = [sd / math.sqrt(n), sd**2, upper - lower, most - least]
        cv = [100 * sd / mean] if mean else []
        geometric = [math.exp(np.log(values).sum() / n)] if least > 0 else []
        return {
            "mean": [mean],
            "sd": [sd, sd * math.sqrt(1 - 1 / n)],
            "count": list({n, int(np.count_nonzero(rows))}),
            "sum": [total],
            "median": [median],
            "min": [least],
            "max": [most],
            "other": [lower, upper, *spreads, *cv, *geometric],
        }

    def chance(self, value: float, places: int, rows: Mask) -> float:
        """How often a cell like those in `rows` would be this value, with so few places."""
        distances, width = np.abs(self.values[rows] - value), 10.0**-places
        distances = distances[~np.isnan(distances)]
        k = min(len(distances), max(3, math.isqrt(len(distances))))
        reach = 2 * float(np.partition(distances, k - 1)[k - 1])  # the k nearest give the density
        nearby = k * width / max(reach, width) * self._share_with(places)
        if distances.min() > np.ptp(distances):  # as far beyond them all as a sum is
            nearby /= 10
        ties = int(np.sum(distances < width / 100)) - 1  # a median is itself one of them
        return float(max(nearby, ties) / len(distances))

    def _share_with(self, places: int) -> float:
        return (1 + sum(usual <= places for usual in self._places)) / (1 + len(self._places))

    @cached_property
    def _places(self) -> list[int]:
        return [number[1] for number in map(self.number, self._sample) if number]
