"""The numbers behind a marker's figures and its slider."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocwise.core.curve import CurveData
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.record import record
from rocwise.stats import histogram
from rocwise.stats.measures import MEASURES, Cells, measure
from rocwise.stats.numerics import Floats

MOST_STEPS = 600
MOST_STOPS = 70


def every_cutoff(curve: CurveData) -> dict[str, Any]:
    """List each cutoff with its counts and all its measures, as columns."""
    positions = np.arange(len(curve.tally.tp))
    cells = curve.cells(positions)
    kind = np.int64 if curve.weighting is None else np.float64
    return {
        "cutoff": curve.tally.cutoff(positions),
        **{name: count.astype(kind) for name, count in cells._asdict().items()},
        **{name: measure(name, cells) for name in (*MEASURES, "prevalence")},
    }


def tradeoff(curve: CurveData, low: float, high: float) -> tuple[Floats, Floats, Floats]:
    """Give the corners of the steps of sensitivity and specificity, as the cutoff moves."""
    tally = curve.tally
    positions = tally.spaced(MOST_STEPS)
    # A position holds from the score of its last positive rank to that of its first negative one.
    ends = np.column_stack([tally.score(positions - 1), tally.score(positions)]).ravel()
    cells = tally.cells(positions.repeat(2))
    return ends.clip(low, high), measure("sensitivity", cells), measure("specificity", cells)


@record
class Bins:
    """The share of each class in each bin of scores."""

    edges: Floats
    logarithmic: bool
    cases: Floats
    controls: Floats
    clipped: bool  # whether the end bins take in outliers

    @classmethod
    def of(cls, curve: CurveData, cutoff: float | None) -> "Bins":
        if grades := curve.scale.grades:
            edges, logarithmic = np.arange(-0.5, len(grades), dtype=np.float64), False
        else:
            edges, logarithmic = histogram.bin_edges(curve.tally, cutoff)
        return cls(edges, logarithmic, *histogram.shares(curve.tally, edges))


@record
class Stops:
    """The cutoffs at which a slider stops, rising: some along the curve, and the points' own."""

    criteria: Sequence[str]
    first: int
    cells: Cells

    @classmethod
    def of(cls, curve: CurveData, points: Sequence[CurvePoint]) -> "Stops":
        tally = curve.tally
        positions = tally.spaced(40 * MOST_STOPS)
        if len(positions) > MOST_STOPS:
            along = tally.tp[positions] / tally.n_cases + tally.fp[positions] / tally.n_controls
            positions = positions[np.searchsorted(along, np.linspace(0, 2, MOST_STOPS))]
        marked: dict[int, str] = {}  # where points coincide, the first one's wording stands
        for point in points:
            marked.setdefault(tally.position(point.cutoff), point.criterion)
        stops = sorted({*positions.tolist(), *marked}, reverse=tally.sign > 0)
        return cls(
            [marked.get(position) or curve.scale.chosen(tally, position) for position in stops],
            stops.index(next(iter(marked))) if marked else len(stops) // 2,
            curve.cells(stops),
        )
