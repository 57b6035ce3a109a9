"""A number and how sure one can be of it."""

import math
from dataclasses import dataclass

from rocwise.stats.numerics import Limits


@dataclass(frozen=True)
class Estimate:
    """A `value` within `low` and `high`. NaN is undefined; with no sample, `method` is None."""

    value: float
    low: float = math.nan
    high: float = math.nan
    method: str | None = None
    confidence_level: float | None = None
    se: float | None = None
    corrected: float | None = None  # for optimism, where the cutoff was chosen on the same data

    @classmethod
    def within(
        cls,
        value: float,
        limits: Limits,
        level: float,
        se: float | None = None,
        corrected: float | None = None,
    ) -> "Estimate":
        return cls(float(value), *limits.containing(value), level, se, corrected)

    @property
    def limits(self) -> Limits:
        return Limits(self.low, self.high, self.method or "")

    def __float__(self) -> float:
        return self.value

    def __repr__(self) -> str:
        if self.confidence_level is None or math.isnan(self.value):
            return f"{self.value:.6g}"
        interval = f"{100 * self.confidence_level:g}% CI {self.low:.6g} to {self.high:.6g}"
        return f"{self.value:.6g} ({interval}, {self.method})"

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else repr(self)
