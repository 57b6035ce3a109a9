"""Figures that explain a 2x2 table, and the explorer."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocwise.present.charts.lines import Line
from rocwise.present.charts.parts import Captioned, Floats
from rocwise.present.number import Number
from rocwise.record import record
from rocwise.text import Style

Counts: TypeAlias = Mapping[str, float]
"""A 2x2 table under the keys tp, fn, fp and tn. Expected and averaged counts have fractions."""


@record
class Anatomy:
    """Which cells of the 2x2 table a measure is made of."""

    measure: str  # its name is the catalogue entry terms.<measure>
    style: Style
    numerator: Sequence[str]
    denominator: Sequence[str]
    # A likelihood ratio divides two rates: numerator / totals[0] by denominator / totals[1].
    totals: tuple[Sequence[str], Sequence[str]] | None = None


@record
class MatrixChart(Captioned):
    """One 2x2 panel for each of sensitivity, specificity, PPV, NPV, accuracy and prevalence."""

    counts: Counts
    panels: Sequence[tuple[Anatomy, Number]]


@record
class IconChart(Captioned):
    """A population as icons, coloured by their cell of the 2x2 table."""

    counts: Counts
    icons: Mapping[str, int]  # whole icons per cell; they add up to 100, 1,000 or 10,000
    people_per_icon: float


@record
class TreeChart(Captioned):
    """Natural frequencies: people split by the truth, then gathered by their test result."""

    counts: Counts
    rates: Mapping[str, float]  # prevalence, sensitivity, specificity, ppv and npv


@record
class FaganChart(Captioned):
    """Likelihood ratios may be 0, infinite or NaN, and probabilities after the test 0, 1 or NaN."""

    prevalence: float
    lr_positive: float
    lr_negative: float
    after_positive: float
    after_negative: float


@record
class Explorer:
    """Every state of the report's two sliders, computed ahead so that the page only looks up.

    A test with no curve has one cutoff, whose label is empty.
    """

    cutoffs: Sequence[str]  # up to about 80, written as "≥ 52", by rising cutoff
    prevalences: Sequence[float]  # about 25, rising
    start: tuple[int, int]  # the cutoff and the prevalence shown first
    curve: Line | None
    population: int
    counts: Mapping[str, Floats]  # per cell, [cutoff, prevalence]: expected in the population
    icons: Mapping[str, NDArray[np.int64]]  # per cell, [cutoff, prevalence]: adding up to 1,000
    measures: Sequence[tuple[Anatomy, Floats]]  # [cutoff], or [cutoff, prevalence] if it varies
    sample: Mapping[str, Floats] | None  # per cell, [cutoff]: the study's own counts, if any
