"""How many standard errors an estimated share lies from any true one.

An area's interval, its test against chance, and every test between separate samples are read off
its pivot, so they always agree.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import field

from rocwise.record import record
from rocwise.stats.numerics import Limits, boundary, normal_like, student, two_sided, z_value


@record
class Margins(ABC):
    """An estimated share and its limits at every level, which follow Student's t on `df`."""

    value: float
    method: str
    df: float = field(default=math.inf, kw_only=True)

    @abstractmethod
    def inverse(self, deviate: float) -> float:
        """Find the true share that lies this many standard errors above the estimate."""

    def limit(self, z: float) -> float:
        """Find the confidence limit for the normal deviate `z`."""
        return self.inverse(student(z, self.df))

    def limits(self, level: float) -> Limits:
        """Give the two-sided interval at a confidence level."""
        z = z_value(level)
        return Limits(self.limit(-z), self.limit(z), self.method)


@record
class Pivot(Margins):
    """Margins that are smooth, so that any true share can be tested."""

    @abstractmethod
    def deviate(self, true: float) -> float:
        """Count the standard errors to `true`, as positive where it is above the estimate."""

    def z(self, true: float) -> float:
        """Give the normal deviate that is as rare as the deviate of `true`."""
        return normal_like(self.deviate(true), self.df)

    def p_value(self, null: float) -> float:
        """Test that the true share is `null`, on both sides."""
        return two_sided(self.deviate(null), self.df)


@record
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


@record
class ScorePivot(Pivot):
    """Each true share has its own variance."""

    variance_at: Callable[[float], float]

    def deviate(self, true: float) -> float:
        gap, spread = true - self.value, math.sqrt(self.variance_at(true))
        return gap / spread if spread else math.copysign(math.inf, gap)

    def inverse(self, deviate: float) -> float:
        end = float(deviate > 0)
        return boundary(lambda true: abs(self.deviate(true)) <= abs(deviate), self.value, end)
