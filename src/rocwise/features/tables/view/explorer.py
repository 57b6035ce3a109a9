"""The report's sliders. Every state is worked out ahead, so that the page only looks it up."""

from collections.abc import Sequence

import numpy as np

from rocwise.features.tables.pictures import SliderStates
from rocwise.features.tables.point import AtPrevalence, Point
from rocwise.features.tables.view.teaching import anatomy
from rocwise.present.charts import Explorer, Line
from rocwise.stats.measures import Cells


def of_point(point: Point, projections: Sequence[AtPrevalence]) -> Explorer:
    cells = Cells(*(np.array([count]) for count in point.measured.cells))
    return explorer([""], 0, cells, point.prevalence, projections, None)


def explorer(
    cutoffs: Sequence[str],
    start: int,
    cells: Cells,
    own_prevalence: float | None,
    projections: Sequence[AtPrevalence],
    curve: Line | None,
) -> Explorer:
    states = SliderStates.of(cells, own_prevalence, projections)
    return Explorer(
        cutoffs=cutoffs,
        prevalences=states.prevalences,
        start=(start, states.first_prevalence),
        curve=curve,
        population=states.population,
        counts=states.expected._asdict(),
        icons=states.icons._asdict(),
        measures=[(anatomy(name), values) for name, values in states.measures.items()],
        sample=None if own_prevalence is None else cells._asdict(),
    )
