"""Every measure of one 2x2 table, with its interval."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import get_args

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import Interval
from rocwise.core.estimate import Estimate
from rocwise.core.settings import Settings, lost_resamples
from rocwise.record import record
from rocwise.stats.flukes import Unfound, without_luck
from rocwise.stats.intervals import Evidence, resample_patients, resample_table
from rocwise.stats.measures import MEASURES, VARY_WITH_PREVALENCE, Cells, measure
from rocwise.stats.numerics import Limits
from rocwise.stats.weighting import Weighting
from rocwise.text import InputError, Message

# What the two methods that choose the cutoff again become, where it was not chosen.
_FOR_A_FIXED_TEST = {"adjusted": "score", "reselect": "bootstrap"}


@record
class Choice:
    """What an interval must know of a cutoff that was chosen on the data, besides its optimism."""

    reselected: Cells  # each resample's table at its own cutoff
    unfound: Unfound
    targeted: str | None  # the sensitivity or specificity that had to reach a target
    may_overcorrect: bool  # whether the optimism is often nil, whatever its mean


@record
class Measured:
    """A 2x2 table and its measures. Rates alone have no `interval` and no `draws`."""

    cells: Cells
    estimates: Mapping[str, Estimate]
    settings: Settings
    interval: str | None = None
    draws: Cells | None = None  # plausible tables, for intervals at another prevalence
    resampled: bool = False
    notes: tuple[Message, ...] = ()
    choice: Choice | None = None


def interval_for(asked: str | None, chosen: bool, clustered: bool) -> str:
    interval = (
        "adjusted" if asked is None else options.choice("interval", asked, get_args(Interval))
    )
    if interval == "log" and clustered:
        raise InputError("tables.log_with_clusters")
    return interval if chosen else _FOR_A_FIXED_TEST.get(interval, interval)


def measure_rates(sensitivity: float, specificity: float, settings: Settings) -> Measured:
    cells = Cells.from_rates(sensitivity, specificity, cases=1, controls=1)
    estimates = {
        name: Estimate(math.nan if name in VARY_WITH_PREVALENCE else float(measure(name, cells)))
        for name in MEASURES
    }
    return Measured(cells, estimates, settings)


def measure_table(
    cells: Cells,
    by_patient: Cells | None,
    interval: str,
    settings: Settings,
    optimism: tuple[float, float] | None = None,
    choice: Choice | None = None,
    *,
    weighting: Weighting | None = None,
) -> Measured:
    """Estimate every measure. A cutoff chosen on the data brings its `optimism` and `choice`."""
    plan = settings.plan
    evidence = Evidence(cells, by_patient, settings.level, plan.seed, weighting=weighting)
    corrected = None if optimism is None else evidence.corrected(optimism)
    notes, draws = [], None
    if interval == "adjusted":
        draws = evidence.draws(corrected or cells)
    elif interval == "reselect" and choice:
        draws = choice.reselected
    elif interval == "bootstrap":
        draws = resample_patients(by_patient, plan) if by_patient else resample_table(cells, plan)
        notes += lost_resamples(len(draws.tp), plan)
    limits_of: Callable[[str], Limits] = evidence.log if interval == "log" else evidence.score
    if draws is not None:
        limits_of = partial(evidence.over, draws, method=interval)

    reach = _reach(evidence, choice) if choice and interval == "adjusted" else {}
    estimates, replaced = {}, []
    for name in MEASURES:
        value, limits = float(measure(name, cells)), limits_of(name)
        if limits.collapsed and not math.isnan(value):
            limits = evidence.score(name)
            replaced.append(name)
        for reached in reach.get(name, ()):
            limits = limits if math.isnan(reached) else limits.containing(reached)
        honest = None if corrected is None else float(measure(name, corrected))
        estimates[name] = Estimate.within(value, limits, settings.level, corrected=honest)
    if replaced:
        names = [Message(f"terms.{name}") for name in replaced]
        notes.append(Message("tables.interval_replaced", interval=interval, measures=names))
    if draws is None or {"sensitivity", "specificity"} & set(replaced):
        draws = evidence.jeffreys
    resampled = optimism is not None or interval == "bootstrap"
    return Measured(cells, estimates, settings, interval, draws, resampled, tuple(notes), choice)


def _reach(evidence: Evidence, choice: Choice) -> dict[str, list[float]]:
    """List the values that each measure's `adjusted` interval is widened to contain."""
    reach: dict[str, list[float]] = {name: [] for name in MEASURES}
    extremes = evidence.at_exact_limits(choice.targeted) if choice.targeted else []
    extremes += without_luck(evidence, choice.unfound)
    if extremes:
        tables = Cells(*np.transpose(extremes))
        reach = {name: measure(name, tables).tolist() for name in MEASURES}
    if choice.may_overcorrect:
        for name, values in reach.items():
            values += evidence.over(evidence.jeffreys, name, "")[:2]
        # With one or two subjects in a class, the draws leave too little room for errors.
        for name in ("ppv", "npv"):
            reach[name] += evidence.score(name)[:2]
    return reach
