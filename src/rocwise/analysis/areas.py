"""What is measured on a whole curve: its areas, its band, and precision against recall."""

import math
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from rocwise.analysis import options
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import Settings
from rocwise.analysis.point import lost_resamples
from rocwise.analysis.result import Result, estimate_columns, result, unique
from rocwise.analysis.views import areas as views
from rocwise.present.records import Section
from rocwise.stats import areas
from rocwise.stats import auc as aucs
from rocwise.stats.band import band
from rocwise.stats.measures import measure
from rocwise.stats.numerics import Floats, Ints, Limits, percentile
from rocwise.stats.patients import Patients, degrees_of_freedom
from rocwise.stats.pivots import Pivot
from rocwise.stats.resampling import Plan, Statistic, replicate, replicate_patients
from rocwise.stats.tally import Tally
from rocwise.text import Message

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve

FRAGILE_SHARE = 0.15  # of an area's range: half a subject should not move it further


def auc(
    tally: Tally,
    patients: Patients | None,
    n_patients: int | None,
    interval: str,
    settings: Settings,
) -> tuple[Estimate, Pivot, list[Message]]:
    """Return the AUC, the pivot by which it is compared with other samples, and any notes."""
    options.choice("auc_interval", interval, ("logit", "delong", "bootstrap"))
    value, variance = aucs.delong(tally)
    if patients is not None:
        influence = aucs.Influence.of(tally, patients, value)
        variance = max(influence.covariance(influence), 0.0)
    level, notes, sizes = settings.level, [], aucs.effective_sizes(tally, patients)
    df = math.inf if n_patients is None else degrees_of_freedom(n_patients, sum(sizes))
    pivot, limits = aucs.pivot(value, variance, *sizes, df), Limits(math.nan, math.nan, interval)
    if interval == "bootstrap":
        replicates = _replicates(areas.whole_area, tally, patients, tally.corners(), settings.plan)
        limits = percentile(replicates, level, interval)
        notes = lost_resamples(len(replicates), settings.plan)
    elif interval == "logit":
        limits = pivot.limits(level)
    elif aucs.usable(variance) and 0 < value < 1:
        limits = aucs.plain_limits(value, variance, level)
    if limits.collapsed or min(sizes) <= 1:  # resampling a lone subject shows nothing
        limits = aucs.newcombe(value, *sizes, df).limits(level)
    if patients is not None:
        limits = limits._replace(method=limits.method.replace("delong", "obuchowski"))
    return Estimate.within(value, limits, level, se=math.sqrt(variance)), pivot, notes


def _replicates(
    statistic: Statistic, tally: Tally, patients: Patients | None, positions: Ints, plan: Plan
) -> Floats:
    if patients is None:
        return replicate(statistic, tally, positions, plan)
    replicates: Floats = replicate_patients(statistic, [(patients, positions)], plan)[0]
    return replicates


def _bounded_area(
    curve: "Curve", statistic: Statistic, positions: Ints, most: float
) -> tuple[Estimate, Pivot, tuple[Message, ...]]:
    tally, patients, settings = curve._tally, curve._patients, curve._settings
    seen: Any = tally.tp[positions], tally.fp[positions]
    value, cautious = (
        float(np.clip(statistic(*counts), 0, most)) for counts in (seen, areas.with_unseen(*seen))
    )
    replicates = _replicates(statistic, tally, patients, positions, settings.plan)
    notes = lost_resamples(len(replicates), settings.plan)
    if value - cautious > FRAGILE_SHARE * most:
        notes.append(Message("notes.fragile_area", name=curve.name, value=value, cautious=cautious))
    least_size = min(aucs.effective_sizes(tally, patients))
    pivot = areas.share_pivot(value / most, cautious / most, replicates / most, least_size)
    limits, se = pivot.limits(settings.level).times(most), float(replicates.std())
    return Estimate.within(value, limits, settings.level, se=se), pivot, unique(curve.notes, notes)


@result
class PartialAuc(Result):
    """The area over a range: raw, and rescaled so that chance is 0.5 and perfection is 1."""

    axis: str
    range: tuple[float, float]
    raw: Estimate
    standardised: Estimate
    _pivot: Pivot  # of the raw area, as a share of the range
    _curve: "Curve"

    def sections(self) -> list[Section]:
        return [views.partial_auc(self)]

    def _columns(self) -> Mapping[str, Any]:
        return estimate_columns({"raw": self.raw, "standardised": self.standardised})


def partial_auc(curve: "Curve", span: areas.Span) -> PartialAuc:
    raw, pivot, notes = _bounded_area(curve, span.area, curve._tally.corners(), span.width)
    value, low, high = map(span.standardised, (raw.value, raw.low, raw.high))
    if value < 0.5 - 1e-9:
        notes += (Message("notes.partial_below_chance", name=curve.name),)
    return PartialAuc(
        axis=span.axis,
        range=(span.low, span.high),
        raw=raw,
        standardised=Estimate(value, low, high, raw.method, raw.confidence_level),
        notes=notes,
        lang=curve.lang,
        _pivot=pivot,
        _curve=curve,
    )


@result
class Band(Result):
    """Limits of sensitivity along the false-positive rate."""

    kind: str  # "pointwise" or "simultaneous"
    confidence_level: float
    false_positive_rate: Floats
    low: Floats
    high: Floats
    _curve: "Curve"

    def sections(self) -> list[Section]:
        return [views.band(self)]

    def _columns(self) -> Mapping[str, Any]:
        return {"false_positive_rate": self.false_positive_rate, "low": self.low, "high": self.high}


def confidence_band(curve: "Curve", simultaneous: bool) -> Band:
    level, sizes = curve._settings.level, aucs.effective_sizes(curve._tally, curve._patients)
    rates, low, high = band(curve._tally, sizes, level, simultaneous)
    return Band(
        kind="simultaneous" if simultaneous else "pointwise",
        confidence_level=level,
        false_positive_rate=rates,
        low=low,
        high=high,
        notes=curve.notes,
        lang=curve.lang,
        _curve=curve,
    )


@result
class PrecisionRecall(Result):
    """Precision against recall. `to_frame` lists every cutoff."""

    prevalence: float
    stated: bool  # False where the prevalence is the sample's own
    average_precision: Estimate
    _curve: "Curve"

    def sections(self) -> list[Section]:
        return [views.precision_recall(self)]

    def _at(self, positions: Ints) -> dict[str, Floats]:
        tally = self._curve._tally
        cells = tally.cells(positions)
        return {
            "cutoff": tally.cutoff(positions),
            "recall": measure("sensitivity", cells),
            "precision": areas.precision(
                cells.tp, cells.fp, self.prevalence if self.stated else None
            ),
        }

    def _columns(self) -> Mapping[str, Any]:
        return self._at(np.arange(1, len(self._curve._tally.tp)))


def precision_recall(curve: "Curve", prevalence: float | None) -> PrecisionRecall:
    statistic = partial(areas.average_precision, prevalence=prevalence)
    estimate, _, notes = _bounded_area(curve, statistic, areas.recall_steps(curve._tally), 1)
    return PrecisionRecall(
        prevalence=prevalence or curve.n_cases / (curve.n_cases + curve.n_controls),
        stated=prevalence is not None,
        average_precision=estimate,
        notes=notes,
        lang=curve.lang,
        _curve=curve,
    )
