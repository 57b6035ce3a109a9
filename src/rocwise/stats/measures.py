"""Every measure of a 2x2 table, written once for one table, a whole curve or many replicates."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np


class Cells(NamedTuple):
    """A 2x2 table of numbers, or of arrays of them."""

    tp: Any
    fn: Any
    fp: Any
    tn: Any

    @classmethod
    def from_rates(cls, sensitivity: Any, specificity: Any, cases: Any, controls: Any) -> "Cells":
        tp, tn = sensitivity * cases, specificity * controls
        return cls(tp, cases - tp, controls - tn, tn)

    def at_prevalence(self, prevalence: Any, population: float = 1) -> "Cells":
        """Give the table that the same test is expected to produce in another population."""
        cases = prevalence * population
        rates = measure("sensitivity", self), measure("specificity", self)
        return Cells.from_rates(*rates, cases, population - cases)

    def total(self, names: Sequence[str] = ("tp", "fn", "fp", "tn")) -> Any:
        first, *rest = (getattr(self, name) for name in names)
        return sum(rest, first)


# A proportion is its numerator cells over its denominator cells.
PROPORTIONS = {
    "sensitivity": (("tp",), ("tp", "fn")),
    "specificity": (("tn",), ("fp", "tn")),
    "ppv": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("fn", "tn")),
    "accuracy": (("tp", "tn"), Cells._fields),
    "prevalence": (("tp", "fn"), Cells._fields),
}


def fraction(name: str, cells: Cells) -> tuple[Any, Any]:
    numerator, denominator = PROPORTIONS[name]
    return cells.total(numerator), cells.total(denominator)


def _proportion(name: str, cells: Cells) -> Any:
    return np.divide(*fraction(name, cells))


def _youden(c: Cells) -> Any:
    return _proportion("sensitivity", c) + _proportion("specificity", c) - 1


def _mcc(c: Cells) -> Any:
    margins = (c.tp + c.fp) * (c.tp + c.fn) * (c.tn + c.fp) * (c.tn + c.fn)
    return (c.tp * c.tn - c.fp * c.fn) / np.sqrt(margins)


_FORMULAS: dict[str, Callable[[Cells], Any]] = {
    **{name: partial(_proportion, name) for name in PROPORTIONS},
    "balanced_accuracy": lambda c: (_youden(c) + 1) / 2,
    "lr_positive": lambda c: c.tp * (c.fp + c.tn) / (c.fp * (c.tp + c.fn)),
    "lr_negative": lambda c: c.fn * (c.fp + c.tn) / (c.tn * (c.tp + c.fn)),
    "odds_ratio": lambda c: c.tp * c.tn / (c.fp * c.fn),
    "youden": _youden,
    "f1": lambda c: 2 * c.tp / (2 * c.tp + c.fp + c.fn),
    "mcc": _mcc,
}
MEASURES = tuple(name for name in _FORMULAS if name != "prevalence")
VARY_WITH_PREVALENCE = ("ppv", "npv", "accuracy", "f1", "mcc")


def measure(name: str, cells: Cells) -> Any:
    """Compute a measure. x/0 is infinite and 0/0 is NaN, without a warning."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        return _FORMULAS[name](Cells(*(np.asarray(count, float) for count in cells)))


def probability_after(prevalence: Any, likelihood_ratio: Any) -> Any:
    """Apply Bayes' rule."""
    with np.errstate(divide="ignore", over="ignore"):
        return 1 / (1 + np.divide(1 - prevalence, prevalence * likelihood_ratio))


def prevalence_needed(ppv: float, lr_positive: float) -> float:
    """Run Bayes' rule backwards."""
    with np.errstate(divide="ignore"):
        return float(probability_after(ppv, np.divide(1, lr_positive)))


def whole_parts(cells: Cells, total: int) -> Cells:
    """Share `total` among the cells in whole numbers, keeping each class's own total right."""
    cases = np.round(measure("prevalence", cells) * total)
    tp = np.round(measure("sensitivity", cells) * cases)
    tn = np.round(measure("specificity", cells) * (total - cases))
    return Cells(*np.array([tp, cases - tp, total - cases - tn, tn], np.int64))
