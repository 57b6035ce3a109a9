"""Out-of-fold probabilities, judged as predicted risks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from rocwise.columns.sides import several
from rocwise.core import options
from rocwise.core.defaults import Rate
from rocwise.core.result import Result, unique
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.stats.risk.rows import RiskRows
from rocwise.text import Message

POOLED = Message("crossval.risks_pooled")


def calibration_of(name: str, held_out: HeldOut, known: Result) -> Calibration:
    rows = _rows(held_out)
    found = Calibration.of(name, rows, held_out.settings.level)
    share = held_out.sample.n_analysed / len(rows.risk)
    groups = [
        replace(g, n=round(g.n * share), n_cases=round(g.n_cases * share)) for g in found.groups
    ]
    return replace(
        found,
        groups=tuple(groups),
        hosmer_lemeshow=None,  # both tests assume that nothing was fitted on these subjects
        spiegelhalter=None,
        sample=held_out.sample,
        clustered=held_out.study.patients is not None,
        notes=unique([POOLED], found.notes, _about_data(known)),
        lang=known.lang,
    )


def decisions_of(
    models: Mapping[str, HeldOut], thresholds: Rate | Sequence[Rate] | None, known: Result
) -> DecisionCurve:
    stated = [options.rate("thresholds", each) for each in several(thresholds)]
    first = next(iter(models.values()))
    rows = {name: _rows(each) for name, each in models.items()}
    return replace(
        DecisionCurve.of(rows, first.settings.level, stated),
        sample=first.sample,
        clustered=first.study.patients is not None,
        notes=unique([POOLED], _about_data(known)),
        lang=known.lang,
    )


def _about_data(known: Result) -> list[Message]:
    return [note for note in known.notes if note.code != "on_decision_values"]


def _rows(held_out: HeldOut) -> RiskRows:
    """A subject's rows in several repeats are one cluster, so that repeats add no subjects."""
    rows = np.concatenate([fold.rows for fold in held_out.folds])
    risks = np.concatenate([fold.scores for fold in held_out.folds])
    if held_out.n_repeats == 1 and held_out.study.patients is None:
        return RiskRows.of(risks, held_out.is_case[rows])
    return RiskRows.of(risks, held_out.is_case[rows], patients=held_out.patients(rows))
