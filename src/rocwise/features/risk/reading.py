"""From a study's columns to rows of risks."""

from dataclasses import replace
from typing import Any

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import Rate
from rocwise.core.marker import Marker
from rocwise.core.study import Selection, Study
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import InputError, Message


def read_risk(study: Study, reference: Any, name: str = "") -> Marker:
    """Read a column of probabilities. Other numbers are refused, never rescaled or clipped."""
    column = study.column(reference, name or "risk")
    marker = Marker.of(study, column, "higher", None, name)
    if marker.scale.grades or marker.scale.has_limits:
        raise InputError("risk.not_numbers", name=marker.name)
    if any(note.key == "columns.percentages" for note in marker.notes):
        marker = _as_fractions(marker)
    outside = (marker.values < 0) | (marker.values > 1)
    if outside.any():
        cell = column.cell(int(outside.argmax()))
        like_percents = np.nanmin(marker.values) >= 0 and np.nanmax(marker.values) <= 100
        key = "risk.above_one" if like_percents else "risk.outside"
        raise InputError(key, name=marker.name, cell=cell)
    return marker


def risk_rows(marker: Marker, chosen: Selection, prevalence: Rate | None) -> RiskRows:
    """Take a marker's risks on the chosen rows, which must hold both classes."""
    study, used = chosen.checked(marker.name).study, chosen.cases | chosen.controls
    if chosen.sample.n_patients == 1:
        raise InputError("errors.one_cluster")
    return RiskRows.of(
        marker.values[used],
        chosen.cases[used],
        None if study.counts is None else study.counts[used],
        None if study.patients is None else study.patients.codes[used],
        None if prevalence is None else options.rate("prevalence", prevalence),
    )


def _as_fractions(marker: Marker) -> Marker:
    """A marker written as 12% is read as 12, but a risk so written is 0.12."""
    notes = (
        Message("risk.percentages", name=marker.name) if note.key == "columns.percentages" else note
        for note in marker.notes
    )
    # Plain division gives 12.3 / 100 != 0.123, which moves a risk off a threshold that it equals.
    written, places = np.unique(marker.values, return_inverse=True)
    risks = np.array([float(f"{each / 100:.15g}") for each in written])
    return replace(marker, values=risks[places], notes=tuple(notes))
