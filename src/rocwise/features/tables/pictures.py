"""The numbers behind the teaching pictures and the report's sliders."""

from collections.abc import Mapping, Sequence

import numpy as np

from rocwise.core.defaults import POPULATION
from rocwise.features.tables.point import AtPrevalence
from rocwise.record import record
from rocwise.stats.measures import (
    PROPORTIONS,
    VARY_WITH_PREVALENCE,
    Cells,
    measure,
    whole_parts,
)
from rocwise.stats.numerics import Floats

SLIDER_PERCENTS = "0.01 0.02 0.05 0.1 0.2 0.5 1 2 3 5 10 15 20 25 30 40 50 60 70 80 90 95 99"
SLIDER_MEASURES = "sensitivity specificity ppv npv accuracy lr_positive lr_negative"


def proportions(cells: Cells) -> dict[str, float]:
    return {name: float(measure(name, cells)) for name in PROPORTIONS}


def icons(at: AtPrevalence) -> dict[str, int]:
    """Share out the fewest icons that show ten of the rarer class, and every cell with a person."""
    rarer = min(at.prevalence, 1 - at.prevalence)
    least = min((n / at.population for n in at.expected.values() if n >= 1), default=1)
    enough = (n for n in (100, 1000) if n * min(rarer / 10, least) > 0.99 or 10 * n > at.population)
    shared = whole_parts(at.point.measured.cells.at_prevalence(at.prevalence), next(enough, 10_000))
    return {cell: int(count) for cell, count in shared._asdict().items()}


@record
class SliderStates:
    """Each array is indexed by cutoff and then, if it varies with that, by prevalence."""

    prevalences: Sequence[float]
    first_prevalence: int
    population: int
    expected: Cells
    icons: Cells
    measures: Mapping[str, Floats]

    @classmethod
    def of(
        cls, cells: Cells, own: float | None, projections: Sequence[AtPrevalence]
    ) -> "SliderStates":
        special = [*(each.prevalence for each in projections), own or 0.5]
        usual = (float(f"{percent}e-2") for percent in SLIDER_PERCENTS.split())
        prevalences = sorted({*special, *usual})
        population = projections[0].population if projections else POPULATION
        by_cutoff = Cells(*(count[:, None] for count in cells))
        expected = by_cutoff.at_prevalence(np.array(prevalences), population)
        return cls(
            prevalences=prevalences,
            first_prevalence=prevalences.index(special[0]),
            population=population,
            expected=expected,
            icons=whole_parts(expected, 1000),
            measures={
                name: measure(name, expected if name in VARY_WITH_PREVALENCE else cells)
                for name in SLIDER_MEASURES.split()
            },
        )
