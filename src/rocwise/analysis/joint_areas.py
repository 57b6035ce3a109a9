"""Several areas and their covariance: what every comparison of curves is made from."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from rocwise.analysis.areas import partial_auc
from rocwise.analysis.curve import Curve
from rocwise.analysis.marker import Marker
from rocwise.analysis.options import Settings
from rocwise.analysis.point import lost_resamples
from rocwise.analysis.study import Selection
from rocwise.stats.areas import Span
from rocwise.stats.auc import Influence, effective_sizes, newcombe_limits, usable
from rocwise.stats.differences import welch_df
from rocwise.stats.numerics import Floats, Limits, z_value
from rocwise.stats.patients import Patients, link
from rocwise.stats.resampling import replicate_patients
from rocwise.text import Message


@dataclass(frozen=True, eq=False)
class JointAreas:
    curves: Sequence[Curve]  # on the rows that are compared
    span: Span | None
    values: Floats
    covariance: Floats
    method: str
    same_rows: bool
    notes: Sequence[Message] = ()

    @classmethod
    def on_same_rows(
        cls,
        markers: Sequence[Marker],
        own: Sequence[Curve],
        rows: Selection,
        span: Span | None,
        settings: Settings,
    ) -> "JointAreas":
        curves = [
            curve if curve.sample == rows.sample else Curve.of(marker, rows, settings)
            for marker, curve in zip(markers, own, strict=True)
        ]

        def linked_rows(i: int) -> Patients:
            return curves[i]._patients or rows.link(markers[i].keys)

        if span is None:
            return cls.of_patients(curves, linked_rows, same_rows=True, quick=rows.study.is_small)
        linked = [c._patients for c in curves if c._patients] or _patterns(markers, rows)
        corners = [curve._tally.corners() for curve in curves]
        drawn = replicate_patients(
            span.area, list(zip(linked, corners, strict=True)), settings.plan
        )
        notes = lost_resamples(drawn.shape[1], settings.plan)
        values = [
            span.area(c._tally.tp[at], c._tally.fp[at])
            for c, at in zip(curves, corners, strict=True)
        ]
        return cls(curves, span, np.array(values), np.cov(drawn), "bootstrap_normal", True, notes)

    @classmethod
    def of_patients(
        cls,
        curves: Sequence[Curve],
        linked: Callable[[int], Patients],
        *,
        same_rows: bool,
        quick: bool = True,
    ) -> "JointAreas":
        """Take whole areas whose rows `linked` ties to one list of patients."""
        each, indices = curves[0]._settings.plan.each, range(len(curves))
        influences = each(
            lambda i: Influence.of(curves[i]._tally, linked(i), curves[i].auc.value),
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
        method = "delong" if curves[0]._patients is None else "obuchowski"
        values = np.array([curve.auc.value for curve in curves])
        return cls(curves, None, values, covariance, method, same_rows)

    @classmethod
    def independent(cls, curves: Sequence[Curve], span: Span | None) -> "JointAreas":
        areas = [curve.auc if span is None else partial_auc(curve, span).raw for curve in curves]
        values, errors = np.array([[area.value, area.se] for area in areas]).T
        method = "delong_welch" if span is None else "bootstrap_normal"
        return cls(curves, span, values, np.diag(errors**2), method, same_rows=False)

    def among(self, chosen: Sequence[int]) -> "JointAreas":
        return replace(
            self,
            curves=[self.curves[i] for i in chosen],
            values=self.values.take(chosen),
            covariance=self.covariance[np.ix_(chosen, chosen)],
        )

    @property
    def sizes(self) -> tuple[int, int]:
        counted = self.curves[:1] if self.same_rows else self.curves
        return sum(c.n_cases for c in counted), sum(c.n_controls for c in counted)

    @property
    def df(self) -> float:
        if self.method != "delong_welch":
            return math.inf
        sizes = [c.sample.n_patients or c.n_cases + c.n_controls for c in self.curves]
        return welch_df(self.covariance.diagonal().tolist(), sizes)

    @property
    def known(self) -> bool:
        """A separate sample that shows no variance is not thereby known exactly."""
        return self.same_rows or all(map(usable, self.covariance.diagonal()))

    def completed(self, level: float) -> Floats:
        """Give the covariance, with each unknown variance taken from its area's own interval."""
        covariance = self.covariance.copy()
        if not self.known:
            for i, (low, high, _) in enumerate(self.own_limits(level)):
                if not usable(covariance[i, i]):
                    covariance[i] = covariance[:, i] = 0
                    margin = max(self.values[i] - low, high - self.values[i])
                    covariance[i, i] = (margin / z_value(level)) ** 2
        return covariance

    def own_limits(self, level: float) -> list[Limits]:
        """Give each area an interval that needs no variance of the difference."""
        if self.span is not None:
            return [partial_auc(curve, self.span).raw.limits for curve in self.curves]
        return [
            newcombe_limits(c.auc.value, *effective_sizes(c._tally, c._patients), level)
            for c in self.curves
        ]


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
