"""The data behind a curve. Every analysis of a marker starts from it."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rocwise.core.auc import estimate_auc
from rocwise.core.cohorts import Origin
from rocwise.core.defaults import AUC_INTERVAL
from rocwise.core.estimate import Estimate
from rocwise.core.fingerprint import Fingerprint
from rocwise.core.marker import Marker
from rocwise.core.result import unique
from rocwise.core.scale import Scale
from rocwise.core.settings import Settings
from rocwise.core.study import Sample, Selection
from rocwise.record import record
from rocwise.stats.auc import effective_sizes
from rocwise.stats.band import band
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Floats
from rocwise.stats.patients import Patients
from rocwise.stats.pivots import Pivot
from rocwise.stats.tally import Tally, tally
from rocwise.stats.weighting import Weighting
from rocwise.text import InputError, Message


class BandLimits(NamedTuple):
    """The lowest and highest sensitivity at each false-positive rate."""

    false_positive_rate: Floats
    low: Floats
    high: Floats


@record
class CurveData:
    name: str  # of the marker or, where several samples are compared, of the sample
    marker_name: str
    sample: Sample
    scale: Scale
    tally: Tally
    patients: Patients | None  # where rows are clustered or weighted
    auc: Estimate
    p_value: float  # of the AUC against 0.5, agreeing with its interval
    auc_interval: str  # the method that was asked for
    pivot: Pivot  # by which the AUC is compared with that of another sample
    cluster_df: float  # finite only where the variance rests on a few large clusters
    fingerprint: Fingerprint
    origin: Origin
    settings: Settings
    notes: tuple[Message, ...]

    @classmethod
    def of(
        cls, marker: Marker, rows: Selection, settings: Settings, auc_interval: str = AUC_INTERVAL
    ) -> "CurveData":
        study, sample = rows.checked(marker.name).study, rows.sample
        counted = tally(marker.values, rows.cases, rows.controls, marker.scale.sign, study.counts)
        patients = None if study.patients is None else rows.link(marker.keys)
        fit = estimate_auc(counted, patients, sample.n_patients, auc_interval, settings)
        own_notes = _notes(marker, counted, fit.estimate)
        return cls(
            name=marker.name,
            marker_name=marker.name,
            sample=sample,
            scale=marker.scale,
            tally=counted,
            patients=patients,
            auc=fit.estimate,
            p_value=fit.p_value,
            auc_interval=auc_interval,
            pivot=fit.pivot,
            cluster_df=fit.cluster_df,
            origin=Origin.of(marker, rows),
            fingerprint=Fingerprint.of(marker, rows),
            settings=settings,
            notes=unique(
                own_notes, sample.notes(marker.name), fit.notes, marker.notes, study.notes
            ),
        )

    @property
    def is_clustered(self) -> bool:
        return self.sample.n_patients is not None

    @property
    def weighting(self) -> Weighting | None:
        """What the tally's counts stand for, if they are sampling weights."""
        return None if self.patients is None else self.patients.weighting

    def cells(self, positions: Any) -> Cells:
        """Give the 2x2 tables at some positions. Any weights are scaled to average 1."""
        cells = self.tally.cells(positions)
        return cells if self.weighting is None else self.weighting.scaled(cells)

    def unweighted(self, option: str) -> "CurveData":
        """Refuse sampling weights, for an analysis that cannot use them."""
        if self.weighting is not None:
            raise InputError("weights.not_supported", option=option)
        return self

    @property
    def effective_sizes(self) -> tuple[float, float]:
        """The numbers of independent cases and controls that the curve rests on."""
        return effective_sizes(self.tally, self.patients)

    @cached_property
    def pointwise_band(self) -> BandLimits:
        return self.band(simultaneous=False)

    def band(self, *, simultaneous: bool) -> BandLimits:
        level = self.settings.level
        return BandLimits(*band(self.tally, self.effective_sizes, level, simultaneous))

    def outline(self, count: int) -> tuple[Floats, Floats]:
        """Give false-positive rates and sensitivities at about `count` points, for drawing."""
        drawn = self.tally.cells(self.tally.spaced(count))
        return np.divide(drawn.fp, self.tally.n_controls), np.divide(drawn.tp, self.tally.n_cases)

    def of_sample(self, name: str) -> "CurveData":
        """Name the curve after its sample. The marker keeps its own name."""
        notes = (
            Message(note.key, **{**note.params, "name": name}) if "name" in note.params else note
            for note in self.notes
        )
        return replace(self, name=name, notes=tuple(notes))


def _notes(marker: Marker, counted: Tally, auc: Estimate) -> list[Message]:
    notes, n_scores = [], len(counted.scores)
    if auc.value < 0.5 and not math.isclose(auc.value, 0.5):
        notes.append(Message("notes.auc_below_half", name=marker.name))
    if n_scores == 1:
        notes.append(Message("notes.constant_score", name=marker.name))
    if n_scores == 2 and not marker.scale.grades:
        notes.append(Message("notes.looks_like_labels", name=marker.name))
    return notes
