"""Out-of-fold probabilities, judged as predicted risks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from rocwise.columns.sides import several
from rocwise.core import options
from rocwise.core.defaults import Rate
from rocwise.core.estimate import Estimate
from rocwise.core.result import Result, frozen, unique
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.stats.numerics import Bools, Floats, Ints, z_value
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import Message

# Subjects who flatter the final model make the folds' models look worse, and the reverse. So
# these estimates err against the truth, by more than their own variance allows.
VARIANCE_FACTORS = {"slope": 4, "brier": 2}


@frozen
class FoldCalibration(Calibration):
    """The calibration of out-of-fold probabilities, with intervals for the final model."""


@frozen
class Calibrations(Result):
    """Several models' out-of-fold calibration, by name."""

    models: Mapping[str, Calibration]


@frozen
class FoldDecisions(DecisionCurve):
    """The net benefit of out-of-fold probabilities."""


def calibration_of(name: str, held_out: HeldOut, known: Result) -> Calibration:
    rows = _rows(held_out)
    found = FoldCalibration.of(name, rows, held_out.settings.level)
    share = held_out.sample.n_analysed / len(rows.risk)
    groups = [
        replace(g, n=round(g.n * share), n_cases=round(g.n_cases * share)) for g in found.groups
    ]
    return replace(
        found,
        slope=_widened("slope", found, rows),
        brier=_widened("brier", found, rows),
        groups=tuple(groups),
        hosmer_lemeshow=None,  # both tests assume that nothing was fitted on these subjects
        spiegelhalter=None,
        sample=held_out.sample,
        clustered=held_out.study.patients is not None,
        notes=unique(found.notes, _about_data(known)),
        lang=known.lang,
    )


def _widened(name: str, found: Calibration, rows: RiskRows) -> Estimate:
    """Take the limits that a measure would have at a multiple of its variance."""
    z = min(z_value(found.level) * math.sqrt(VARIANCE_FACTORS[name]), 7)
    wider = Calibration.of(found.name, rows, math.erf(z / math.sqrt(2))).estimates[name]
    return replace(found.estimates[name], low=wider.low, high=wider.high)


def decisions_of(
    models: Mapping[str, HeldOut], thresholds: Rate | Sequence[Rate] | None, known: Result
) -> DecisionCurve:
    stated = [options.rate("thresholds", each) for each in several(thresholds)]
    first = next(iter(models.values()))
    rows = {name: _rows(each) for name, each in models.items()}
    return replace(
        FoldDecisions.of(rows, first.settings.level, stated),
        sample=first.sample,
        clustered=first.study.patients is not None,
        notes=unique(_about_data(known)),
        lang=known.lang,
    )


def _about_data(known: Result) -> list[Message]:
    return [note for note in known.notes if note.code != "on_decision_values"]


def _rows(held_out: HeldOut) -> RiskRows:
    """A subject's rows in several repeats are one cluster, so that repeats add no subjects."""
    rows = np.concatenate([fold.rows for fold in held_out.unweighted().folds])
    risks = np.concatenate([fold.scores for fold in held_out.folds])
    if held_out.n_repeats == 1 and held_out.study.patients is None:
        return RiskRows.of(risks, held_out.is_case[rows])
    patients = held_out.patients(rows)
    if held_out.study.patients is None and len(np.unique(rows)) > held_out.sample.n_analysed:
        patients = _matched_by_rank(held_out, risks, held_out.is_case[rows])
    return RiskRows.of(risks, held_out.is_case[rows], patients=patients)


def _matched_by_rank(held_out: HeldOut, risks: Floats, is_case: Bools) -> Ints:
    """Saved repeats do not say whose each row is. Equal ranks in a class stand for one subject."""
    repeats = np.concatenate([np.full(len(fold.rows), fold.repeat) for fold in held_out.folds])
    subjects = np.empty(len(risks), np.int64)
    for repeat, side in product(np.unique(repeats), (False, True)):
        own = np.flatnonzero((repeats == repeat) & (is_case == side))
        subjects[own[risks[own].argsort()]] = 2 * np.arange(len(own)) + side
    return subjects
