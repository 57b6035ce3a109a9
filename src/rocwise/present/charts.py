"""What each figure shows, as plain numbers and words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocwise.present.records import Number
from rocwise.text import Style, Text

Floats: TypeAlias = NDArray[np.float64]
Counts: TypeAlias = Mapping[str, float]
"""A 2x2 table under the keys tp, fn, fp and tn. Expected and averaged counts have fractions."""


@dataclass(frozen=True, eq=False)
class Ribbon:
    label: Text | None
    x: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Mark:
    label: Text
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Line:
    label: Text | None  # None keeps it out of the legend
    x: Floats
    y: Floats
    role: Literal["series", "fold"] = "series"  # series take a colour each; folds are grey
    ribbon: Ribbon | None = None
    marks: Sequence[Mark] = ()


@dataclass(frozen=True, eq=False)
class Captioned:
    title: Text
    caption: Sequence[Text]  # sentences that must travel with the figure, such as rows dropped


@dataclass(frozen=True, eq=False)
class RocChart(Captioned):
    """x is 1 - specificity, y is sensitivity."""

    lines: Sequence[Line]


@dataclass(frozen=True, eq=False)
class PrecisionRecallChart(Captioned):
    """x is recall, y is precision. The line's points are already steps."""

    line: Line
    prevalence: float


@dataclass(frozen=True, eq=False)
class PrevalenceChart(Captioned):
    """PPV, NPV and accuracy, as y, against prevalence from 0.01% or less to 99.9%, as x."""

    lines: Sequence[Line]  # each has a mark at `prevalence`, labelled with its value there
    prevalence: float


@dataclass(frozen=True, eq=False)
class PlanChart(Captioned):
    """Power or precision, a proportion, as y, against the number of subjects, as x."""

    lines: Sequence[Line]
    y_label: Text


@dataclass(frozen=True, eq=False)
class DistributionChart(Captioned):
    """The share of each class in each bin of scores."""

    x_label: Text
    edges: Floats
    cases: Floats
    controls: Floats
    cutoffs: Sequence[tuple[Text, float]]
    grades: Sequence[str] = ()  # names the bins where scores are ordered grades
    logarithmic: bool = False


@dataclass(frozen=True, eq=False)
class ForestChart(Captioned):
    """Panels of estimates with their intervals, one under the other."""

    @dataclass(frozen=True, eq=False)
    class Panel:
        x_label: Text
        rows: Sequence[tuple[Text, Number]]
        reference: float | None  # no effect: 0.5 for an AUC, 0 for a difference

    panels: Sequence[Panel]


@dataclass(frozen=True, eq=False)
class Anatomy:
    """Which cells of the 2x2 table a measure is made of."""

    measure: str  # its name is the catalogue entry terms.<measure>
    style: Style
    numerator: Sequence[str]
    denominator: Sequence[str]


@dataclass(frozen=True, eq=False)
class MatrixChart(Captioned):
    """One 2x2 panel for each of sensitivity, specificity, PPV, NPV, accuracy and prevalence."""

    counts: Counts
    panels: Sequence[tuple[Anatomy, Number]]


@dataclass(frozen=True, eq=False)
class IconChart(Captioned):
    counts: Counts
    icons: Mapping[str, int]  # whole icons per cell; they add up to 100, 1,000 or 10,000
    people_per_icon: float


@dataclass(frozen=True, eq=False)
class TreeChart(Captioned):
    counts: Counts
    rates: Mapping[str, float]  # prevalence, sensitivity, specificity, ppv and npv


@dataclass(frozen=True, eq=False)
class FaganChart(Captioned):
    """Likelihood ratios may be 0, infinite or NaN, and probabilities after the test 0, 1 or NaN."""

    prevalence: float
    lr_positive: float
    lr_negative: float
    after_positive: float
    after_negative: float


Chart: TypeAlias = (
    RocChart
    | PrecisionRecallChart
    | PrevalenceChart
    | PlanChart
    | DistributionChart
    | ForestChart
    | MatrixChart
    | IconChart
    | TreeChart
    | FaganChart
)


@dataclass(frozen=True, eq=False)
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
