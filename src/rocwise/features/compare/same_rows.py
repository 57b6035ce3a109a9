"""The areas of several markers on the same rows, and how they vary together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.marker import Marker
from rocwise.core.settings import lost_resamples
from rocwise.core.study import Selection
from rocwise.features.areas.measuring import measure_area, uses_bins
from rocwise.features.compare.joint_areas import JointAreas
from rocwise.stats import bins
from rocwise.stats.areas import Span
from rocwise.stats.auc import Influence, placements_by_row
from rocwise.stats.covariance import Covariance, correlations, of_means
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.patients import Patients, link
from rocwise.stats.resampling import replicate_patients


def whole_areas(
    markers: Sequence[Marker], curves: Sequence[CurveData], rows: Selection
) -> JointAreas:
    """Give the AUCs with DeLong's covariance or, for clusters, Obuchowski's."""
    if curves[0].patients is not None:
        method, covariance = linked_method(curves[0]), by_patient(curves)
    else:
        cases, controls = (_of_class(markers, curves, rows, cases=side) for side in (True, False))
        sizes = rows.sample.n_cases, rows.sample.n_controls
        method, covariance = "delong", Covariance.of_classes(cases, controls, sizes)
    if curves[0].auc_interval == "delong":
        return JointAreas.of_aucs(curves, covariance.total, method, same_rows=True)
    if weighting := curves[0].weighting:
        totals = curves[0].tally.n_cases, curves[0].tally.n_controls
        unseen = np.diag([weighting.unseen_variance(curve.auc.value, totals) for curve in curves])
        covariance = replace(covariance, total=covariance.total + unseen)
    return JointAreas.of_aucs(curves, covariance.total, method, same_rows=True, by_class=covariance)


def linked_method(curve: CurveData) -> str:
    """Name the test that goes by patients."""
    return "obuchowski" if curve.weighting is None else "weighted"


def by_patient(curves: Sequence[CurveData]) -> Covariance:
    """Give the covariance of clustered AUCs whose rows are tied to one list of patients."""
    return Covariance.of_patients(
        [Influence.of(c.tally, c.patients, c.auc.value) for c in curves if c.patients]
    )


def _of_class(
    markers: Sequence[Marker], curves: Sequence[CurveData], rows: Selection, *, cases: bool
) -> Floats:
    chosen: Bools = rows.cases if cases else rows.controls
    counts = None if rows.study.counts is None else rows.study.counts[chosen]

    def placements(i: int) -> Floats:
        return placements_by_row(curves[i].tally, markers[i].values[chosen], counts, cases=cases)

    columns = curves[0].settings.plan.each(
        placements, range(len(curves)), quick=rows.study.is_small
    )
    return of_means(columns, np.array([curve.auc.value for curve in curves]), counts)


def partial_areas(
    markers: Sequence[Marker], curves: Sequence[CurveData], rows: Selection, span: Span
) -> JointAreas:
    """Give the areas over a span, with their bootstrap covariance."""
    plain = curves[0].auc_interval == "delong"
    corners = [curve.tally.corners() for curve in curves]
    if uses_bins(curves[0]) and not plain:
        return _in_bins(markers, curves, rows, span, corners)
    plan = curves[0].settings.plan
    linked = [c.patients for c in curves if c.patients] or _patterns(markers, rows)
    drawn = replicate_patients(span.area, list(zip(linked, corners, strict=True)), plan)
    notes = lost_resamples(drawn.shape[1], plan)
    covariance = np.cov(drawn, ddof=0)
    parts = [
        measure_area(curve, span.area, positions, span.most, variance)
        for curve, positions, variance in zip(curves, corners, covariance.diagonal(), strict=True)
    ]
    method = "bootstrap_normal" if plain else "square_and_add"
    return JointAreas.of_parts(curves, span, parts, covariance, method, same_rows=True, notes=notes)


def _in_bins(
    markers: Sequence[Marker],
    curves: Sequence[CurveData],
    rows: Selection,
    span: Span,
    corners: Sequence[Ints],
) -> JointAreas:
    """Resample each marker in its own bins, and take their correlation from the slopes there."""
    parts, binned = [], []
    for marker, curve, positions in zip(markers, curves, corners, strict=True):
        parts.append(measure_area(curve, span.area, positions, span.most))
        patients = curve.patients or rows.link(marker.keys)
        binned.append((curve.tally, patients, bins.bin_edges(curve.tally, positions)))
    linear = bins.linearised(span.area, binned, curves[0].settings.plan.stratified)
    errors = np.sqrt([part.variance for part in parts])
    covariance = correlations(linear) * np.outer(errors, errors)
    return JointAreas.of_parts(curves, span, parts, covariance, "square_and_add", same_rows=True)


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
