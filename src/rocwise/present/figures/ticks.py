"""Round numbers for an axis, no more than its length has room for."""

import math

from matplotlib.ticker import MaxNLocator

from rocwise.present.figures.canvas import SMALL
from rocwise.present.figures.wrapping import text_width


def round_ticks(
    low: float, high: float, length: float, *, percent: bool = False
) -> tuple[list[float], list[str]]:
    for n_steps in range(8, 1, -1):
        steps = MaxNLocator(n_steps, steps=[1, 2, 5, 10]).tick_values(low, high)
        ticks = [float(tick) for tick in steps if low <= tick <= high]
        labels = _labels(ticks, 100, "%") if percent else _labels(ticks)
        if _fit(labels, length):
            break
    return ticks, labels


def log_ticks(low: float, high: float, length: float) -> tuple[list[float], list[str]]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    choices = [(1, (1, 2, 5)), (1, (1, 3)), *((stride, (1,)) for stride in range(1, len(powers)))]
    for stride, digits in choices:
        steps = (float(f"{d}e{power}") for power in powers if not power % stride for d in digits)
        ticks = [tick for tick in steps if low <= tick <= high]
        labels = [f"{tick:,.12g}" for tick in ticks]
        if _fit(labels, length):
            break
    return ticks, labels


def _fit(labels: list[str], length: float) -> bool:
    return len(labels) * text_width("\n".join(labels), SMALL) * 1.5 <= length


def _labels(ticks: list[float], factor: float = 1, unit: str = "") -> list[str]:
    """All with the same number of decimals, unless they need an exponent."""
    values = [factor * tick + 0.0 for tick in ticks]
    labels = [f"{value:,.12g}" for value in values]
    if not any("e" in label for label in labels):
        decimals = max((len(label.partition(".")[2]) for label in labels), default=0)
        labels = [f"{value:,.{decimals}f}" for value in values]
    return [label.replace("-", "−") + unit for label in labels]
