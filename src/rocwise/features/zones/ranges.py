"""The likelihood ratio of each range of a score."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from rocwise.columns.sides import several
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen
from rocwise.stats.intervals import Evidence
from rocwise.stats.measures import Cells, measure
from rocwise.text import InputError

MOST_CUTOFFS = 50
_OPPOSITE = {"≥": "<", "≤": ">", ">": "≤", "<": "≥"}


@dataclass(frozen=True)
class Range:
    """The subjects whose scores lie in one range."""

    criterion: str  # "≥ 2, < 5"
    n_cases: int
    n_controls: int
    share: Estimate  # of all subjects
    likelihood_ratio: Estimate
    probability: Estimate  # of disease, at the sample's prevalence


@frozen
class Ranges(Result):
    """A score cut into ranges. Iterate over it, or index it, for the ranges themselves.

    Attributes
    ----------
    cutoffs : tuple of float
        Rising.
    ranges : tuple of Range
        From the lowest scores to the highest. Each has its `criterion`, `n_cases`, `n_controls`,
        `share` of all subjects, `likelihood_ratio`, and `probability` of disease.
    """

    cutoffs: tuple[float, ...]
    ranges: tuple[Range, ...]
    curve: CurveData = field(repr=False)

    def __iter__(self) -> Iterator[Range]:
        return iter(self.ranges)

    def __len__(self) -> int:
        return len(self.ranges)

    def __getitem__(self, index: int) -> Range:
        return self.ranges[index]

    def _columns(self) -> Mapping[str, Any]:
        return as_columns([vars(each) for each in self.ranges])


def ranges(curve: CurveData, given: Any) -> Ranges:
    """Cut a `curve`'s scores at the `given` preset cutoffs."""
    scale, tally = curve.scale, curve.tally
    cutoffs = sorted({scale.preset(each) for each in several(given)})
    if not 0 < len(cutoffs) <= MOST_CUTOFFS:
        raise InputError("zones.needs_cutoffs", most=MOST_CUTOFFS)
    strict_first = cutoffs[::-1] if scale.sign > 0 else cutoffs
    found = cut(curve, [(tally.position(each), scale.criterion(each)) for each in strict_first])
    return Ranges(
        cutoffs=tuple(cutoffs),
        ranges=tuple(found[::-1] if scale.sign > 0 else found),
        curve=curve,
        notes=curve.notes,
        lang=curve.settings.lang,
    )


def cut(curve: CurveData, edges: Sequence[tuple[int, str]]) -> list[Range]:
    """Measure the ranges between positions, given with their criteria from strict to lax."""
    found = []
    for (start, stricter), (end, laxer) in pairwise(
        [(0, ""), *edges, (len(curve.tally.scores), "")]
    ):
        bounds = [laxer, _OPPOSITE[stricter[0]] + stricter[1:] if stricter else ""]
        rising = bounds if curve.scale.sign > 0 else bounds[::-1]
        found.append(_range(curve, start, end, ", ".join(filter(None, rising))))
    return found


def _range(curve: CurveData, start: int, end: int, criterion: str) -> Range:
    """A range's ratio is the LR+ of a test that is positive within that range alone."""
    cells = Cells(*map(int, _within(curve.tally.cells(start), curve.tally.cells(end))))
    patients, level = curve.patients, curve.settings.level
    by_patient = _within(patients.cells(start), patients.cells(end)) if patients else None

    def estimate(name: str, table: Cells, clusters: Cells | None) -> Estimate:
        limits = Evidence(table, clusters, level, seed=0).score(name)
        return Estimate.within(float(measure(name, table)), limits, level)

    return Range(
        criterion=criterion,
        n_cases=cells.tp,
        n_controls=cells.fp,
        share=estimate("prevalence", _transposed(cells), by_patient and _transposed(by_patient)),
        likelihood_ratio=estimate("lr_positive", cells, by_patient),
        probability=estimate("ppv", cells, by_patient),
    )


def _within(stricter: Cells, laxer: Cells) -> Cells:
    return Cells(
        laxer.tp - stricter.tp,
        laxer.fn + stricter.tp,
        laxer.fp - stricter.fp,
        laxer.tn + stricter.fp,
    )


def _transposed(cells: Cells) -> Cells:
    """With result and truth exchanged, the prevalence is the share who test positive."""
    return Cells(cells.tp, cells.fp, cells.fn, cells.tn)
