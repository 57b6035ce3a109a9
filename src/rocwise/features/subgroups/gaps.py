"""One test's rates in each subgroup, and the gaps between them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from rocwise.core.estimate import Estimate
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import Cells, measure
from rocwise.stats.numerics import Limits
from rocwise.stats.weighting import Weighting

RATES = ("sensitivity", "specificity", "ppv", "npv")
COMPARED = ("sensitivity", "specificity", "ppv")


@dataclass(frozen=True)
class GroupRates:
    """A group's 2x2 table. With no cases its sensitivity is undefined, but not its specificity."""

    tp: float
    fn: float
    fp: float
    tn: float
    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate
    npv: Estimate

    @property
    def counts(self) -> Cells:
        return Cells(self.tp, self.fn, self.fp, self.tn)


@dataclass(frozen=True)
class Gap:
    """The higher of two groups' rates minus the lower.

    With three or more groups, the intervals of one measure's gaps hold all at once (Bonferroni),
    so the one that stands out can be picked.
    """

    measure: str
    first: str
    second: str
    first_value: float
    second_value: float
    difference: Estimate


@dataclass(frozen=True)
class GroupResults:
    groups: Mapping[str, GroupRates]
    gaps: tuple[Gap, ...]
    weighted: bool = False  # if so, the groups' cells are not numbers of subjects

    @classmethod
    def of(
        cls,
        tables: Mapping[str, Cells],
        clustered: bool,
        level: float,
        weightings: Mapping[str, Weighting | None] | None = None,
    ) -> "GroupResults":
        """Take each group's table as arrays: with an entry for each patient, if `clustered`."""
        totals = {
            name: Cells(*(n.sum().round(9).item() for n in cells)) for name, cells in tables.items()
        }

        def rate(group: str, name: str, at: float) -> Estimate:
            weighting = weightings[group] if weightings else None
            by_patient = tables[group] if clustered or weighting else None
            evidence = Evidence(totals[group], by_patient, at, 0, weighting=weighting)
            return Estimate.within(float(measure(name, totals[group])), evidence.score(name), at)

        groups = {
            group: GroupRates(*cells, *(rate(group, name, level) for name in RATES))
            for group, cells in totals.items()
        }
        gaps = []
        for name in COMPARED:
            known = [g for g, rates in groups.items() if not math.isnan(getattr(rates, name).value)]
            shared = 1 - (1 - level) / max(math.comb(len(known), 2), 1)
            rates = {group: rate(group, name, shared) for group in known}
            ranked = sorted(known, key=lambda group: -rates[group].value)
            gaps += [_gap(name, a, b, rates, level) for a, b in combinations(ranked, 2)]
        return cls(groups, tuple(gaps), any((weightings or {}).values()))

    def clearest(self) -> list[Gap]:
        """Pick, for each measure, the gap whose interval lies furthest above zero."""
        own = ([gap for gap in self.gaps if gap.measure == name] for name in COMPARED)
        return [max(gaps, key=lambda gap: gap.difference.low) for gaps in own if gaps]


def _gap(name: str, first: str, second: str, rates: Mapping[str, Estimate], level: float) -> Gap:
    """Square and add the two Wilson intervals: method 10 of Newcombe (1998)."""
    a, b = rates[first], rates[second]
    gap = a.value - b.value
    low = gap - math.hypot(a.value - a.low, b.high - b.value)
    high = gap + math.hypot(a.high - a.value, b.value - b.low)
    difference = Estimate.within(gap, Limits(low, high, "square_and_add"), level)
    return Gap(name, first, second, a.value, b.value, difference)
