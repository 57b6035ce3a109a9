"""Several areas, their covariance and the tests between them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.features.areas.measuring import Area
from rocwise.record import record
from rocwise.stats import differences, equality
from rocwise.stats.areas import Span
from rocwise.stats.auc import patients_by_class, usable
from rocwise.stats.covariance import Covariance, correlations
from rocwise.stats.numerics import Floats, z_of
from rocwise.stats.pivots import Margins
from rocwise.text import Message

# How many unseen subjects, per z², a comparison allows for. Both areas of a range lack them alike,
# but a single point on the curve can rest on one subject.
RANGE_CAUTION, POINT_CAUTION = 0.25, 0.75


class Difference(NamedTuple):
    """The first of two areas minus the second. The statistic is t on `df`, or else z."""

    estimate: Estimate
    p_value: float
    statistic: float
    df: float


@record
class JointAreas:
    """Whole AUCs or, with a `span`, partial areas or the rates at one point."""

    curves: Sequence[CurveData]  # on the rows that are compared
    span: Span | None
    values: Floats
    covariance: Floats
    method: str  # by which a difference is tested
    same_rows: bool
    margins: Sequence[Margins]
    by_class: Covariance | None = None  # where the tests allow for a small class
    notes: Sequence[Message] = ()

    @classmethod
    def of_aucs(
        cls,
        curves: Sequence[CurveData],
        covariance: Floats,
        method: str,
        *,
        same_rows: bool,
        by_class: Covariance | None = None,
    ) -> "JointAreas":
        """Take the curves' whole areas."""
        values, pivots = np.array([c.auc.value for c in curves]), [c.pivot for c in curves]
        return cls(curves, None, values, covariance, method, same_rows, pivots, by_class)

    @classmethod
    def of_parts(
        cls,
        curves: Sequence[CurveData],
        span: Span,
        parts: Sequence[Area],
        covariance: Floats,
        method: str,
        *,
        same_rows: bool,
        notes: Sequence[Message] = (),
    ) -> "JointAreas":
        """Take each curve's area over a span."""
        caution = POINT_CAUTION if span.is_point else RANGE_CAUTION
        values = np.array([part.estimate.value for part in parts])
        margins = [replace(part.margins, caution=caution) for part in parts]
        return cls(curves, span, values, covariance, method, same_rows, margins, notes=notes)

    def among(self, chosen: Sequence[int]) -> "JointAreas":
        """Keep some of the areas."""
        return replace(
            self,
            curves=[self.curves[i] for i in chosen],
            values=self.values.take(chosen),
            covariance=self.covariance[np.ix_(chosen, chosen)],
            margins=[self.margins[i] for i in chosen],
            by_class=self.by_class and self.by_class.among(chosen),
        )

    @property
    def sizes(self) -> tuple[int, int]:
        """The cases and the controls that are compared."""
        counted = self.curves[:1] if self.same_rows else self.curves
        return sum(c.sample.n_cases for c in counted), sum(c.sample.n_controls for c in counted)

    @property
    def cluster_df(self) -> float:
        """The degrees of freedom that a few large clusters leave; otherwise infinite."""
        return min(curve.cluster_df for curve in self.curves)

    @property
    def varies(self) -> bool:
        """Whether the sample shows a variance for the difference between two areas."""
        variance = _of_difference(self.covariance)
        return usable(variance) and variance > 1e-12 * self.covariance.trace()

    def difference(self, level: float) -> Difference:
        """Estimate and test the first of two areas minus the second."""
        gap, se = float(self.values[0] - self.values[1]), math.sqrt(_of_difference(self.covariance))
        if self.method != "square_and_add" and self.varies:
            df = self._difference_df()
            limits, p = differences.wald(gap, se, df, level, self.method)
            return Difference(Estimate.within(gap, limits, level, se=se), p, gap / se, df)
        most = self.span.most if self.span else 1
        (first, second), errors = self.margins, np.sqrt(self.covariance.diagonal().clip(0)) / most
        limits, p = differences.square_and_add(first, second, errors, self._correlation(), level)
        estimate = Estimate.within(gap, limits.times(most), level, se=se)
        return Difference(estimate, p, math.copysign(z_of(p), gap), math.inf)

    def all_equal(self, p_values: Sequence[float]) -> equality.Equality:
        """Test that three or more areas are all equal. Partial ones go by their pairs' p-values."""
        if self.by_class is not None:
            return equality.of_markers(self.values, self.by_class, self.cluster_df)
        if self.method != "square_and_add":
            return equality.wald(self.values, self.covariance, self.cluster_df)
        if self.span is None:
            pivots = [curve.pivot for curve in self.curves]
            return equality.homogeneity(pivots, correlations(self.covariance), self.cluster_df)
        return equality.by_pairs(p_values, len(self.curves))

    def _difference_df(self) -> float:
        if self.method == "delong_welch":
            sizes = [c.sample.n_patients or c.sample.n_analysed for c in self.curves]
            return differences.welch_df(self.covariance.diagonal().tolist(), sizes)
        if (parts := self.by_class) is None:
            return self.cluster_df
        variances = _of_difference(parts.cases), _of_difference(parts.controls)
        return min(self.cluster_df, differences.small_study_df(variances, parts.sizes))

    def _correlation(self) -> float:
        correlation = float(correlations(self.covariance)[0, 1])
        if not self.same_rows:
            return correlation
        if not self.varies:
            return 0.0
        # A few subjects often agree by luck, and a high correlation would narrow the interval.
        few = min(patients_by_class(self.curves[0].tally, self.curves[0].patients))
        return min(correlation, correlation * max(1 - 2 / few, 0))


def _of_difference(covariance: Floats) -> float:
    (a, ab), (ba, b) = covariance.tolist()
    return float(max(a + b - ab - ba, 0.0))
