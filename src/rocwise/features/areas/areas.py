"""What is measured on a whole curve: its partial areas, its band, and precision against recall."""

from collections.abc import Mapping
from dataclasses import field
from functools import partial
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.curve import CurveData
from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import estimate_columns
from rocwise.core.result import Result, frozen, unique
from rocwise.features.areas.measuring import measure_area
from rocwise.stats import areas
from rocwise.stats.measures import measure
from rocwise.stats.numerics import Floats, Ints
from rocwise.text import Message


@frozen
class PartialAuc(Result):
    """The area under a part of the curve, as `Curve.partial_auc` returns it.

    Attributes
    ----------
    axis : {"specificity", "sensitivity"}
    range : pair of float
        The ends of the part, on that axis.
    raw : Estimate
        The area itself, which is at most the width of the range.
    standardised : Estimate
        McClish's rescaling, on which chance is 0.5 and perfection is 1.
    """

    axis: str
    range: tuple[float, float]
    raw: Estimate
    standardised: Estimate
    curve: CurveData = field(repr=False)

    def _columns(self) -> Mapping[str, Any]:
        return estimate_columns({"raw": self.raw, "standardised": self.standardised})

    def outline(self, count: int) -> tuple[Floats, Floats, Floats]:
        """Give false-positive rates, and the floor and the top of the area at each."""
        (fpr, tpr), (low, high) = self.curve.outline(count), self.range
        if self.axis == "specificity":
            x, floor, top = fpr.clip(1 - high, 1 - low), 0.0, tpr
        else:
            x, floor, top = np.maximum(fpr, np.interp(low, tpr, fpr)), low, tpr.clip(low, high)
        x, top = np.r_[x, x[-1]], np.r_[top, top[-1]]
        on_curve = np.interp(x, fpr, tpr)  # clipping x must not lift the top off the curve
        return x, np.full(len(x), floor), np.maximum(np.minimum(top, on_curve), floor)


def partial_auc(curve: CurveData, span: areas.Span) -> PartialAuc:
    """Measure a curve's area over a range."""
    area = measure_area(curve, span.area, curve.tally.corners(), span.most)
    raw, notes = area.estimate, unique(curve.notes, area.notes)
    value, low, high = map(span.standardised, (raw.value, raw.low, raw.high))
    if value < 0.5 - 1e-9:
        notes += (Message("areas.partial_below_chance", name=curve.name),)
    return PartialAuc(
        axis=span.axis,
        range=(span.low, span.high),
        raw=raw,
        standardised=Estimate(value, low, high, raw.method, raw.confidence_level),
        notes=notes,
        lang=curve.settings.lang,
        curve=curve,
    )


@frozen
class Band(Result):
    """A confidence band around a curve, as `Curve.band` returns it.

    Attributes
    ----------
    kind : {"pointwise", "simultaneous"}
    confidence_level : float
    false_positive_rate : array
    low, high : array
        The limits of sensitivity at each false-positive rate.
    """

    kind: str
    confidence_level: float
    false_positive_rate: Floats
    low: Floats
    high: Floats
    curve: CurveData = field(repr=False)

    def _columns(self) -> Mapping[str, Any]:
        return {"false_positive_rate": self.false_positive_rate, "low": self.low, "high": self.high}

    def limits_at(self, false_positive_rate: float) -> tuple[float, float]:
        """Read the lowest and highest sensitivity at one false-positive rate."""
        low, high = (
            np.interp(false_positive_rate, self.false_positive_rate, edge)
            for edge in (self.low, self.high)
        )
        return float(low), float(high)


def confidence_band(curve: CurveData, simultaneous: bool) -> Band:
    """Bound a curve at each point on its own, or at all of them at once."""
    options.choice("simultaneous", simultaneous, (True, False))
    rates, low, high = curve.band(simultaneous=simultaneous)
    return Band(
        kind="simultaneous" if simultaneous else "pointwise",
        confidence_level=curve.settings.level,
        false_positive_rate=rates,
        low=low,
        high=high,
        notes=curve.notes,
        lang=curve.settings.lang,
        curve=curve,
    )


@frozen
class PrecisionRecall(Result):
    """Precision against recall, as `Curve.precision_recall` returns it.

    `to_frame` lists every cutoff.

    Attributes
    ----------
    prevalence : float
        The prevalence at which precision is taken.
    stated : bool
        False where that prevalence is the sample's own.
    average_precision : Estimate
    """

    prevalence: float
    stated: bool
    average_precision: Estimate
    curve: CurveData = field(repr=False)

    def steps(self, count: int) -> tuple[Floats, Floats]:
        """Give the corners of about `count` steps of recall and precision, for drawing."""
        drawn = self._at(self.curve.tally.spaced(count)[1:])
        recall, first = np.unique(drawn["recall"], return_index=True)
        return np.r_[0, recall.repeat(2)[:-1]], drawn["precision"][first].repeat(2)

    def _at(self, positions: Ints) -> dict[str, Floats]:
        tally = self.curve.tally
        cells = tally.cells(positions)
        return {
            "cutoff": tally.cutoff(positions),
            "recall": measure("sensitivity", cells),
            "precision": areas.precision(
                cells.tp, cells.fp, self.prevalence if self.stated else None
            ),
        }

    def _columns(self) -> Mapping[str, Any]:
        return self._at(np.arange(1, len(self.curve.tally.tp)))


def precision_recall(curve: CurveData, prevalence: Rate | None) -> PrecisionRecall:
    """Give a curve's precision and recall, at a stated prevalence or else the sample's."""
    stated = None if prevalence is None else options.rate("prevalence", prevalence)
    statistic = partial(areas.average_precision, prevalence=stated)
    area = measure_area(curve, statistic, areas.recall_steps(curve.tally), 1)
    return PrecisionRecall(
        prevalence=stated or curve.sample.prevalence,
        stated=prevalence is not None,
        average_precision=area.estimate,
        notes=unique(curve.notes, area.notes),
        lang=curve.settings.lang,
        curve=curve,
    )
