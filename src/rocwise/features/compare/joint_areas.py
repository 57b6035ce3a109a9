"""Several areas, their covariance and the tests between them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.marker import Marker
from rocwise.core.settings import Settings, lost_resamples
from rocwise.core.study import Selection
from rocwise.features.areas.areas import partial_auc
from rocwise.stats import differences
from rocwise.stats.areas import Span
from rocwise.stats.auc import Influence, usable
from rocwise.stats.numerics import Floats
from rocwise.stats.patients import Patients, link
from rocwise.stats.pivots import Pivot
from rocwise.stats.resampling import replicate_patients
from rocwise.text import Message


@dataclass(frozen=True, eq=False)
class JointAreas:
    curves: Sequence[CurveData]  # on the rows that are compared
    span: Span | None
    values: Floats
    covariance: Floats
    method: str
    same_rows: bool
    notes: Sequence[Message] = ()
    pivots: Sequence[Pivot] = ()  # where each area is weighed by its own interval

    @classmethod
    def on_same_rows(
        cls,
        markers: Sequence[Marker],
        own: Sequence[CurveData],
        rows: Selection,
        span: Span | None,
        settings: Settings,
    ) -> "JointAreas":
        curves = [
            curve if curve.sample == rows.sample else CurveData.of(marker, rows, settings)
            for marker, curve in zip(markers, own, strict=True)
        ]

        def linked_rows(i: int) -> Patients:
            return curves[i].patients or rows.link(markers[i].keys)

        if span is None:
            return cls.of_patients(curves, linked_rows, same_rows=True, quick=rows.study.is_small)
        linked = [c.patients for c in curves if c.patients] or _patterns(markers, rows)
        corners = [curve.tally.corners() for curve in curves]
        drawn = replicate_patients(
            span.area, list(zip(linked, corners, strict=True)), settings.plan
        )
        notes = lost_resamples(drawn.shape[1], settings.plan)
        values = [
            span.area(c.tally.tp[at], c.tally.fp[at]) for c, at in zip(curves, corners, strict=True)
        ]
        return cls(curves, span, np.array(values), np.cov(drawn), "bootstrap_normal", True, notes)

    @classmethod
    def of_patients(
        cls,
        curves: Sequence[CurveData],
        linked: Callable[[int], Patients],
        *,
        same_rows: bool,
        quick: bool = True,
    ) -> "JointAreas":
        """Take whole areas whose rows `linked` ties to one list of patients."""
        each, indices = curves[0].settings.plan.each, range(len(curves))
        influences = each(
            lambda i: Influence.of(curves[i].tally, linked(i), curves[i].auc.value),
            indices,
            quick=quick,
        )
        pairs = list(combinations_with_replacement(indices, 2))
        entries = each(
            lambda ij: influences[ij[0]].covariance(influences[ij[1]]), pairs, quick=quick
        )
        covariance = np.empty((len(curves), len(curves)))
        for (i, j), entry in zip(pairs, entries, strict=True):
            covariance[i, j] = covariance[j, i] = entry
        method = "delong" if curves[0].patients is None else "obuchowski"
        values = np.array([curve.auc.value for curve in curves])
        pivots = () if same_rows else _unless_plain(curves)
        return cls(curves, None, values, covariance, method, same_rows, pivots=pivots)

    @classmethod
    def independent(cls, curves: Sequence[CurveData], span: Span | None) -> "JointAreas":
        if span is None:
            areas, pivots = [curve.auc for curve in curves], _unless_plain(curves)
        else:
            parts = [partial_auc(curve, span) for curve in curves]
            areas, pivots = [part.raw for part in parts], [part.pivot for part in parts]
        values, errors = np.array([[area.value, area.se] for area in areas]).T
        return cls(curves, span, values, np.diag(errors**2), "delong_welch", False, pivots=pivots)

    def among(self, chosen: Sequence[int]) -> "JointAreas":
        return replace(
            self,
            curves=[self.curves[i] for i in chosen],
            values=self.values.take(chosen),
            covariance=self.covariance[np.ix_(chosen, chosen)],
            pivots=self.pivots and [self.pivots[i] for i in chosen],
        )

    @property
    def sizes(self) -> tuple[int, int]:
        counted = self.curves[:1] if self.same_rows else self.curves
        return sum(c.sample.n_cases for c in counted), sum(c.sample.n_controls for c in counted)

    def difference(self, level: float) -> tuple[Estimate, float]:
        """Estimate the first of two areas minus the second, with its p-value."""
        (first, second), ((a, ab), (ba, b)) = self.values.tolist(), self.covariance.tolist()
        variance = max(a + b - ab - ba, 0.0)
        se = math.sqrt(variance)
        if not self.pivots and usable(variance) and variance > 1e-12 * (a + b):
            limits, p = differences.wald(first - second, se, self._wald_df, level, self.method)
        else:
            one, other = self.pivots or [
                partial_auc(c, self.span).pivot if self.span else c.pivot for c in self.curves
            ]
            correlation = 0.0 if self.same_rows else self._correlation[0, 1]
            errors = np.sqrt(self.covariance.diagonal().clip(0))
            limits, p = differences.square_and_add(one, other, errors, correlation, level)
            limits = limits.times(self.span.width if self.span else 1)
        return Estimate.within(first - second, limits, level, se=se), p

    def all_equal(self) -> tuple[float, int, float, str]:
        """Return a chi-square, its degrees of freedom, its p-value and its method."""
        if self.pivots:
            method, test = "homogeneity", differences.homogeneity(self.pivots, self._correlation)
        else:
            method, test = "wald", differences.all_equal(self.values, self.covariance)
        return *test, differences.joint_p(*test, self.df), method

    @property
    def df(self) -> float:
        return min(each.df for each in self.pivots or [curve.pivot for curve in self.curves])

    @property
    def _wald_df(self) -> float:
        if self.method != "delong_welch":
            return self.df
        sizes = [c.sample.n_patients or c.sample.n_analysed for c in self.curves]
        return differences.welch_df(self.covariance.diagonal().tolist(), sizes)

    @property
    def _correlation(self) -> Floats:
        """An area that shows no variance is taken to be unrelated to the others."""
        known = np.flatnonzero([usable(each) for each in self.covariance.diagonal()])
        among, errors = np.ix_(known, known), np.sqrt(self.covariance[known, known])
        correlation = np.eye(len(self.curves))
        correlation[among] = (self.covariance[among] / np.outer(errors, errors)).clip(-1, 1)
        return correlation


def _unless_plain(curves: Sequence[CurveData]) -> Sequence[Pivot]:
    """Weigh separate samples by their own intervals, unless all asked for the plain one.

    A small sample that is lucky also shows a small variance, so the plain test finds a difference
    from a large sample two or three times as often as it should.
    """
    if all(curve.auc.method in ("delong", "obuchowski") for curve in curves):
        return ()
    return [curve.pivot for curve in curves]


def _patterns(markers: Sequence[Marker], rows: Selection) -> list[Patients]:
    """Merge identical rows and sort them, so that resamples ignore row order and counting."""
    used = rows.cases | rows.controls
    table = np.array([*(marker.keys[used] for marker in markers), rows.cases[used]], float)
    order = np.lexsort(table)
    table = table[:, order]
    starts = np.flatnonzero(np.r_[True, (table[:, 1:] != table[:, :-1]).any(axis=0)])
    counts = np.ones(len(order), np.int64) if rows.study.counts is None else rows.study.counts[used]
    frequency, (*keys, is_case) = np.add.reduceat(counts[order], starts), table[:, starts]
    return [link(each, is_case > 0, None, None, frequency) for each in keys]
