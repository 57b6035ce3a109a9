"""From a request for a cutoff to its Point."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import Settings
from rocwise.analysis.point import Point, interval_for, lost_resamples, measured
from rocwise.analysis.requests import CutoffOptions, Request, settings_for
from rocwise.analysis.result import unique
from rocwise.analysis.views import words
from rocwise.stats import cutoff_limits
from rocwise.stats.measures import Cells, fraction
from rocwise.stats.numerics import Ints, Limits
from rocwise.stats.patients import effective_size
from rocwise.stats.reselection import Reselection, reselect
from rocwise.stats.rules import Rule, best_positions
from rocwise.stats.tally import Tally
from rocwise.text import Message

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve

MOST_TIES_LISTED = 5


def evaluate(curve: "Curve", request: Request, how: CutoffOptions) -> Point:
    tally, rule, settings = curve._tally, request.rule, settings_for(curve._settings, how)
    interval = interval_for(how.get("interval"), rule is not None, curve._patients is not None)
    if rule is None:
        position, criterion = tally.position(request.preset), curve._scale.criterion(request.preset)
        fields = table_at(curve, position, interval, settings)
        if position in (0, len(tally.scores)) and np.isfinite(request.preset):
            fields["notes"] += (
                Message("notes.preset_outside", name=curve.name, criterion=criterion),
            )
        return Point(**request.fields(), cutoff=request.preset, criterion=criterion, **fields)

    best = best_positions(tally, rule)
    position, again = int(best[-1]), reselect(tally, curve._patients, rule, settings.plan)
    lost = lost_resamples(len(again.cells.tp), settings.plan)
    # Calling everyone positive, or nobody, does exactly as well on new subjects.
    optimism = again.optimism(tally) if 0 < position < len(tally.scores) else (0.0, 0.0)
    fields = table_at(curve, position, interval, settings, optimism, again.cells)
    cutoff = float(tally.cutoff(position))
    limits = _cutoff_limits(curve, rule, position, again, settings.level)
    if rule.target is None and interval != "reselect":
        limits = cutoff_limits.widened(limits, tally, rule)
    notes = unique(fields.pop("notes"), lost, _choice_notes(curve, request, best))
    return Point(
        **request.fields(),
        chosen=True,
        cutoff=cutoff,
        criterion=curve._scale.chosen(tally, position),
        cutoff_interval=Estimate.within(cutoff, limits, settings.level),
        notes=notes,
        **fields,
    )


def table_at(
    curve: "Curve",
    position: int,
    interval: str,
    settings: Settings,
    optimism: tuple[float, float] | None = None,
    reselected: Cells | None = None,
) -> dict[str, Any]:
    """Give the fields of a Point that follow from a position on a curve."""
    cells = Cells(*map(int, curve._tally.cells(position)))
    by_patient = curve._patients.cells(position) if curve._patients else None
    fields = measured(cells, by_patient, interval, settings, optimism, reselected)
    notes = unique(curve.notes, fields["notes"])
    return fields | {"name": curve.name, "sample": curve.sample, "notes": notes, "_curve": curve}


def _cutoff_limits(
    curve: "Curve", rule: Rule, position: int, again: Reselection, level: float
) -> Limits:
    tally = curve._tally
    if rule.target is None:
        return cutoff_limits.of_optimum(tally, position, again, level)
    name = rule.name.removeprefix("min_")
    size = float(fraction(name, tally.cells(position))[1])
    if curve._patients is not None:
        size = effective_size(*fraction(name, curve._patients.cells(position)))
    among_cases = name == "sensitivity"
    share = rule.target if among_cases else 1 - rule.target
    return cutoff_limits.of_target(tally, position, among_cases, share, size, level)


def infinite_cutoff(tally: Tally, position: int, name: str, request: Request) -> list[Message]:
    if 0 < position < len(tally.scores):
        return []
    key = "notes.everyone_positive" if position else "notes.nobody_positive"
    return [Message(key, name=name, rule=words.rule(**request.fields()))]


def _choice_notes(curve: "Curve", request: Request, best: Ints) -> Iterator[Message]:
    tally, position = curve._tally, int(best[-1])
    about = {"name": curve.name, "rule": words.rule(**request.fields())}
    tp, _, fp, _ = map(int, tally.cells(position))
    targeted = request.rule is not None and request.rule.target is not None
    if not (targeted or request.cost) and tp * tally.n_controls <= fp * tally.n_cases:
        yield Message("notes.no_better_than_chance", **about)
    else:
        yield from infinite_cutoff(tally, position, curve.name, request)
    if len(others := best[-2::-1]):
        others = others[:MOST_TIES_LISTED]
        yield Message(
            "notes.tied_cutoffs",
            **about,
            n=len(best) - 1,
            cutoffs=np.asarray(tally.cutoff(others)).tolist(),
            criteria=[curve._scale.chosen(tally, each) for each in others],
        )
