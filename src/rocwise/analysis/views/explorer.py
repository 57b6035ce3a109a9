"""Every state of the report's sliders, computed here so that the page only looks them up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from rocwise.analysis.views import curve_charts, teaching
from rocwise.present.charts import Explorer, Line
from rocwise.stats.measures import VARY_WITH_PREVALENCE, Cells, measure, whole_parts

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve
    from rocwise.analysis.point import Point
    from rocwise.analysis.prevalence import AtPrevalence

MOST_CUTOFFS = 70
PERCENTS = (
    0.01,
    0.02,
    0.05,
    0.1,
    0.2,
    0.5,
    1,
    2,
    3,
    5,
    10,
    15,
    20,
    25,
    30,
    40,
    50,
    60,
    70,
    80,
    90,
    95,
    99,
)
SHOWN = ("sensitivity", "specificity", "ppv", "npv", "accuracy", "lr_positive", "lr_negative")


def of_curve(
    curve: "Curve", points: Sequence["Point"], projections: Sequence["AtPrevalence"]
) -> Explorer:
    tally = curve._tally
    positions = tally.spaced(40 * MOST_CUTOFFS)
    if len(positions) > MOST_CUTOFFS:
        along = tally.tp[positions] / tally.n_cases + tally.fp[positions] / tally.n_controls
        positions = positions[np.searchsorted(along, np.linspace(0, 2, MOST_CUTOFFS))]
    marked: dict[int, str | None] = {}  # where points coincide, the first one's wording stands
    for point in points:
        if point.cutoff is not None:
            marked.setdefault(tally.position(point.cutoff), point.criterion)
    stops = sorted({*positions.tolist(), *marked}, reverse=tally.sign > 0)
    return _explorer(
        [marked.get(position) or curve._scale.chosen(tally, position) for position in stops],
        stops.index(next(iter(marked))) if marked else len(stops) // 2,
        tally.cells(stops),
        curve.n_cases / (curve.n_cases + curve.n_controls),
        projections,
        curve_charts.line(curve, None, count=400),
    )


def of_point(point: "Point", projections: Sequence["AtPrevalence"]) -> Explorer:
    cells = Cells(*(np.array([count]) for count in point._cells))
    return _explorer([""], 0, cells, point.prevalence, projections, None)


def _explorer(
    cutoffs: Sequence[str],
    start: int,
    cells: Cells,
    own: float | None,
    projections: Sequence["AtPrevalence"],
    curve: Line | None,
) -> Explorer:
    special = [*(each.prevalence for each in projections), own or 0.5]
    prevalences = sorted({*special, *(float(f"{percent}e-2") for percent in PERCENTS)})
    population = projections[0].population if projections else 10_000
    columns = Cells(*(count[:, None] for count in cells))
    expected = columns.at_prevalence(np.array(prevalences), population)
    return Explorer(
        cutoffs=cutoffs,
        prevalences=prevalences,
        start=(start, prevalences.index(special[0])),
        curve=curve,
        population=population,
        counts=expected._asdict(),
        icons=whole_parts(expected, 1000)._asdict(),
        measures=[
            (
                teaching.anatomy(name),
                measure(name, expected if name in VARY_WITH_PREVALENCE else cells),
            )
            for name in SHOWN
        ],
        sample=None if own is None else cells._asdict(),
    )
