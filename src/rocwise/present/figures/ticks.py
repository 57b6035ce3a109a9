"""Chooses matplotlib's locator and formatter for an axis, and thins labels that would touch."""

import math
from collections.abc import Iterable
from functools import partial

from matplotlib import ticker

from rocwise.present.charts import Axis

_MOST_STEPS = 6


class FittingLocator(ticker.Locator):
    """Round numbers, no more than the axis has room for when it is drawn."""

    def __init__(self, record: Axis) -> None:
        self.record = record

    def __call__(self) -> list[float]:
        assert self.axis is not None
        low, high = sorted(self.axis.get_view_interval())
        # matplotlib's own estimate allows each label three font sizes.
        return _round_numbers(self.record, low, high, 3 * self.axis.get_tick_space())


def formatter(axis: Axis) -> ticker.Formatter:
    """Plain numbers: 0.01 and 1,000 rather than powers of ten."""
    if axis.style == "percent":
        sign = "" if axis.scale == "logit" else "%"
        return ticker.FuncFormatter(partial(_plain, 100, sign))
    if axis.style == "count" or axis.scale != "linear":
        return ticker.FuncFormatter(partial(_plain, 1, ""))
    numbers = ticker.ScalarFormatter(useOffset=False, useMathText=False)
    numbers.set_powerlimits((-6, 7))
    return numbers


def labelled(axis: Axis, low: float, high: float, length: float) -> list[tuple[float, str]]:
    """Ticks and their labels for a diagram's own axis, which is `length` font sizes long."""
    values = _round_numbers(axis, low, high, length)
    labels = formatter(axis)
    labels.create_dummy_axis()
    if isinstance(labels, ticker.ScalarFormatter):
        labels.set_scientific(False)  # there is nowhere to write a common power of ten
    return list(zip(values, labels.format_ticks(values), strict=True))


def uncrowded(spans: Iterable[tuple[float, float]]) -> list[bool]:
    """Which labels have room, given each one's middle and length, most important first."""
    taken: list[tuple[float, float]] = []
    fits = []
    for middle, length in spans:
        fits.append(all(abs(middle - at) >= (length + other) / 2 for at, other in taken))
        if fits[-1]:
            taken.append((middle, length))
    return fits


def _round_numbers(axis: Axis, low: float, high: float, length: float) -> list[float]:
    n_steps = max(int(length / _label_width(axis, low, high)), 2)
    locator: ticker.Locator
    if axis.scale == "linear" or (axis.scale == "log" and high < 5 * low):
        whole = axis.style == "count"
        locator = ticker.MaxNLocator(min(n_steps, _MOST_STEPS), steps=[1, 2, 5, 10], integer=whole)
    elif axis.scale == "logit":
        locator = ticker.LogitLocator(nbins=n_steps)
    elif 3 * (math.log10(high) - math.log10(low)) <= n_steps:
        locator = ticker.LogLocator(subs=(1, 2, 5), numticks=n_steps + 2)
    else:
        locator = ticker.LogLocator(numticks=n_steps + 1)
    slack = 1e-10 * (high - low if axis.scale == "linear" else low)
    return [tick for tick in locator.tick_values(low, high) if low - slack <= tick <= high + slack]


def _label_width(axis: Axis, low: float, high: float) -> float:
    """About how many font sizes the widest label takes, with a gap beside it."""
    if axis.scale == "logit":
        return 3
    factor = 100 if axis.style == "percent" else 1
    finest = factor * (low if axis.scale == "log" else (high - low) / 3)
    whole = f"{factor * max(abs(low), abs(high)):,.0f}"
    n_characters = max(len(whole), 2 - math.floor(math.log10(finest)))
    if axis.style == "percent":
        n_characters += 1
    return 0.65 * min(n_characters, 9) + 0.8


def _plain(factor: float, sign: str, value: float, _position: int | None) -> str:
    return ticker.Formatter.fix_minus(f"{factor * value + 0.0:,.10g}{sign}")
