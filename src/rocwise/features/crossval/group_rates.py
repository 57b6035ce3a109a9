"""Each subgroup's rates at one cutoff, and their gaps, with intervals for the final model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from rocwise.core.estimate import Estimate
from rocwise.features.crossval.counting import Counts
from rocwise.features.crossval.cutoff import FoldPoint
from rocwise.features.subgroups.gaps import RATES, Gap, GroupRates, GroupResults
from rocwise.features.subgroups.grouping import Grouping
from rocwise.stats.fold_cutoffs import Deployed
from rocwise.stats.measures import Cells

UNSHARED = 0.25  # of a subgroup's drift, by simulation; the rest moves every subgroup alike


def results_at(point: FoldPoint, grouping: Grouping) -> GroupResults:
    """The values are cross-validated, each fold at its own cutoff, as the point's are."""
    groups = point.held_out.split(grouping).items()
    found = _results({name: Counts.of(own, point.fold_cutoffs) for name, own in groups}, point)
    if point.drift is None:
        return found
    cutoffs = [point.cutoff] * len(point.fold_cutoffs)
    final = {name: Counts.of(own, cutoffs) for name, own in point.deployed.split(grouping).items()}
    settings = point.measured.settings
    models = {name: Deployed(own.evidence(settings), point.drift) for name, own in final.items()}
    at_final_cutoff = _results(final, point).gaps
    return replace(
        found,
        groups={name: _rates(own, models[name]) for name, own in found.groups.items()},
        gaps=tuple(_gap(gap, at_final_cutoff, models) for gap in found.gaps),
    )


def _results(groups: Mapping[str, Counts], point: FoldPoint) -> GroupResults:
    tables = {
        name: own.by_patient or Cells(*np.array(own.cells)[:, None]) for name, own in groups.items()
    }
    weightings = {name: own.weighting for name, own in groups.items()}
    level = point.measured.settings.level
    return GroupResults.of(tables, point.held_out.is_clustered, level, weightings)


def _rates(counted: GroupRates, final: Deployed) -> GroupRates:
    estimates = (
        Estimate.within(getattr(counted, name).value, final.limits(name), final.pooled.level)
        for name in RATES
    )
    return GroupRates(*counted.counts, *estimates)


def _gap(counted: Gap, at_final_cutoff: Sequence[Gap], models: Mapping[str, Deployed]) -> Gap:
    """Unite a gap's interval with the one at the cutoff to deploy, where the order may differ."""
    limits = counted.difference.limits
    for other in at_final_cutoff:
        same_groups = {other.first, other.second} == {counted.first, counted.second}
        if same_groups and other.measure == counted.measure:
            sign = 1 if other.first == counted.first else -1
            for limit in _with_drift(other, models[other.first], models[other.second]):
                limits = limits.containing(sign * limit)
    difference = replace(counted.difference, low=max(limits.low, -1), high=min(limits.high, 1))
    return replace(counted, difference=difference)


def _with_drift(gap: Gap, first: Deployed, second: Deployed) -> tuple[float, float]:
    first_down, first_up = first.widening(gap.measure)
    second_down, second_up = second.widening(gap.measure)
    return (
        gap.difference.low - UNSHARED * (first_down + second_up),
        gap.difference.high + UNSHARED * (first_up + second_down),
    )
