"""How many standard errors an estimated share lies from any true one.

An area's interval, and every test between separate samples, are read off its pivot.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

from rocwise.stats.numerics import Limits, boundary, student, z_value


@dataclass(frozen=True)
class Pivot(ABC):
    value: float
    method: str
    df: float = field(default=math.inf, kw_only=True)  # finite only with few clusters

    @abstractmethod
    def deviate(self, true: float) -> float:
        """Positive where `true` is above the estimate."""

    @abstractmethod
    def inverse(self, deviate: float) -> float:
        """Find the true share that has this deviate."""

    def limit(self, z: float) -> float:
        return self.inverse(student(z, self.df))

    def limits(self, level: float) -> Limits:
        z = z_value(level)
        return Limits(self.limit(-z), self.limit(z), self.method)


@dataclass(frozen=True)
class LogitPivot(Pivot):
    """The estimate's own standard error holds on the logit scale."""

    se: float

    def deviate(self, true: float) -> float:
        return math.log(true / (1 - true) * (1 - self.value) / self.value) / self._logit_se

    def inverse(self, deviate: float) -> float:
        factor = math.exp(min(-deviate * self._logit_se, 700))
        return self.value / (self.value + (1 - self.value) * factor)

    @property
    def _logit_se(self) -> float:
        return self.se / (self.value * (1 - self.value))


@dataclass(frozen=True)
class ScorePivot(Pivot):
    """Each true share has its own variance. Distances below are measured from `floor`."""

    variance_at: Callable[[float], float]
    floor: float = 1.0

    def deviate(self, true: float) -> float:
        gap = true - min(max(true, self.floor), self.value)
        spread = math.sqrt(self.variance_at(true))
        return gap / spread if spread else math.copysign(math.inf, gap)

    def inverse(self, deviate: float) -> float:
        end = float(deviate > 0)
        return boundary(lambda true: abs(self.deviate(true)) <= abs(deviate), self.value, end)
