"""From a cutoff that is asked for to its Point."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.result import unique
from rocwise.core.settings import Settings, lost_resamples
from rocwise.features.cutoffs.asking import Asked, ByRule, CutoffOptions, Preset, settings_for
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.tables.measuring import Choice, Measured, interval_for, measure_table
from rocwise.stats import cutoff_limits
from rocwise.stats.bins import LARGE
from rocwise.stats.flukes import unfound
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Ints, Limits
from rocwise.stats.optimism import may_overcorrect, optimism
from rocwise.stats.reselection import Reselection, reselect
from rocwise.stats.rules import Rule, best_positions
from rocwise.stats.tally import Tally
from rocwise.text import Message

MOST_TIES_LISTED = 5


def evaluate(curve: CurveData, asked: Asked, how: CutoffOptions) -> CurvePoint:
    settings = settings_for(curve.settings, how)
    interval = interval_for(how.get("interval"), isinstance(asked, ByRule), curve.is_clustered)
    if isinstance(asked, Preset):
        return at_preset(curve, asked, interval, settings)
    return _chosen(curve, asked, interval, settings)


def at_preset(curve: CurveData, asked: Preset, interval: str, settings: Settings) -> CurvePoint:
    position, criterion = curve.tally.position(asked.cutoff), curve.scale.criterion(asked.cutoff)
    table = table_at(curve, position, interval, settings)
    point = _point(curve, asked, table, asked.cutoff, criterion)
    if position in (0, len(curve.tally.scores)) and np.isfinite(asked.cutoff):
        note = Message("cutoffs.preset_outside", name=curve.name, criterion=criterion)
        return replace(point, notes=(*point.notes, note))
    return point


def _chosen(curve: CurveData, asked: ByRule, interval: str, settings: Settings) -> CurvePoint:
    tally, rule = curve.tally, asked.rule
    best = best_positions(tally, rule)
    # A bootstrap that was asked for by name resamples every row.
    binned = curve.sample.n_analysed > LARGE and interval not in ("bootstrap", "reselect")
    position = int(best[-1])
    again = reselect(tally, curve.patients, rule, settings.plan, binned=binned)
    one = _one_subject(curve)
    lost = lost_resamples(len(again.cells.tp), settings.plan)
    # Calling everyone positive, or nobody, does exactly as well on new subjects.
    gaps = optimism(tally, rule, again, one) if 0 < position < len(tally.scores) else (0.0, 0.0)
    choice = Choice(
        reselected=again.cells,
        unfound=unfound(tally, rule, position, again.cells, settings.level, one),
        targeted=rule.name.removeprefix("min_") if rule.is_quantile else None,
        may_overcorrect=may_overcorrect(tally, rule, position, one),
    )
    table = table_at(curve, position, interval, settings, gaps, choice)
    cutoff = float(tally.cutoff(position))
    limits = _cutoff_limits(curve, rule, position, again, settings.level)
    if not rule.is_quantile and interval != "reselect":
        limits = cutoff_limits.widened(limits, tally, rule, one)
    point = _point(curve, asked, table, cutoff, curve.scale.chosen(tally, position))
    return replace(
        point,
        cutoff_interval=Estimate.within(cutoff, limits, settings.level),
        notes=unique(point.notes, lost, _choice_notes(curve, asked, best)),
    )


def _one_subject(curve: CurveData) -> int:
    """Say how much one more subject would add to the tally."""
    weighting = curve.weighting
    return 1 if weighting is None else round(max(weighting.heavy) / weighting.unit)


def _point(
    curve: CurveData, asked: Asked, table: Measured, cutoff: float, criterion: str
) -> CurvePoint:
    return CurvePoint(
        rule=asked.name,
        name=curve.name,
        target=asked.target,
        chosen=isinstance(asked, ByRule),
        cutoff=cutoff,
        criterion=criterion,
        sample=curve.sample,
        measured=table,
        asked=asked,
        curve=curve,
        notes=unique(curve.notes, table.notes),
        lang=table.settings.lang,
    )


def table_at(
    curve: CurveData,
    position: int,
    interval: str,
    settings: Settings,
    gaps: tuple[float, float] | None = None,
    choice: Choice | None = None,
) -> Measured:
    """Measure the 2x2 table at a position on a curve, less any `gaps` of optimism."""
    cells, by_patient = _cells(curve, position)
    return measure_table(
        cells, by_patient, interval, settings, gaps, choice, weighting=curve.weighting
    )


def _cells(curve: CurveData, position: int) -> tuple[Cells, Cells | None]:
    """Give the table at a position, and each patient's own."""
    cells = Cells(*(each.item() for each in curve.cells(position)))
    if curve.patients is None:
        return cells, None
    by_patient = curve.patients.cells(position)
    return cells, curve.weighting.scaled(by_patient) if curve.weighting else by_patient


def _cutoff_limits(
    curve: CurveData, rule: Rule, position: int, again: Reselection, level: float
) -> Limits:
    tally = curve.tally
    if rule.target is None or not rule.is_quantile:
        return cutoff_limits.of_optimum(tally, position, again, level)
    name = rule.name.removeprefix("min_")
    size = Evidence(*_cells(curve, position), level, 0, weighting=curve.weighting).size(name)
    among_cases = name == "sensitivity"
    share = rule.target if among_cases else 1 - rule.target
    return cutoff_limits.of_target(tally, position, among_cases, share, size, level)


def infinite_cutoff(tally: Tally, position: int, name: str, asked: ByRule) -> list[Message]:
    if 0 < position < len(tally.scores):
        return []
    if asked.name == "min_ppv" and not position:
        return [Message("cutoffs.ppv_not_reached", name=name, rule=asked.label)]
    key = "cutoffs.everyone_positive" if position else "cutoffs.nobody_positive"
    return [Message(key, name=name, rule=asked.label)]


def _choice_notes(curve: CurveData, asked: ByRule, best: Ints) -> Iterator[Message]:
    tally, position = curve.tally, int(best[-1])
    tp, _, fp, _ = map(int, tally.cells(position))
    if asked.name in ("topleft", "youden", "mcc") and tp * tally.n_controls <= fp * tally.n_cases:
        yield Message("cutoffs.no_better_than_chance", name=curve.name, rule=asked.label)
    else:
        yield from infinite_cutoff(tally, position, curve.name, asked)
    if len(best) > 1:
        others = best[:-1][::-1][:MOST_TIES_LISTED]
        yield Message(
            "cutoffs.tied_cutoffs",
            name=curve.name,
            rule=asked.label,
            n=len(best) - 1,
            cutoffs=np.asarray(tally.cutoff(others)).tolist(),
            criteria=[curve.scale.chosen(tally, each) for each in others],
        )
