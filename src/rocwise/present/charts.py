"""What each figure shows, as plain numbers and words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rocwise.present.number import Number
from rocwise.text import Message, Style, Text

Floats: TypeAlias = NDArray[np.float64]
Counts: TypeAlias = Mapping[str, float]
"""A 2x2 table under the keys tp, fn, fp and tn. Expected and averaged counts have fractions."""


@dataclass(frozen=True, eq=False)
class Captioned:
    """What every chart has. Neither part is drawn on a caller's axes."""

    title: Text
    caption: Sequence[Text]  # sentences that must travel with the figure, such as rows dropped


@dataclass(frozen=True)
class Axis:
    """One axis of a graph. A limit of None follows the data; what lies past a limit is clipped.

    Percentages on a logit scale have no room for their sign, so the label should give it.
    """

    label: Text
    style: Literal["number", "percent", "count"] = "number"
    limits: tuple[float | None, float | None] = (None, None)
    scale: Literal["linear", "log", "logit"] = "linear"
    ticks: Sequence[tuple[float, Text]] = ()  # named places, such as grades, in place of numbers

    @classmethod
    def proportion(cls, label: Text) -> "Axis":
        """An axis from 0% to 100%."""
        return cls(label, "percent", (0, 1))


@dataclass(frozen=True, eq=False)
class Ribbon:
    """Shading that goes with a line. Users can turn a band off, but an area always shows."""

    label: Text | None
    x: Floats
    low: Floats
    high: Floats
    role: Literal["band", "area"] = "band"


@dataclass(frozen=True, eq=False)
class Mark:
    """One point picked out on a line, such as a cutoff."""

    label: Text | None  # None shows its symbol in the line's own entry of the legend
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class ErrorBars:
    """Points with vertical intervals, such as the groups of a calibration plot."""

    label: Text | None
    x: Floats
    y: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class Line:
    """A line, with whatever is drawn in its colour.

    A series takes a colour and dashes of its own. A fold is thin and pale, and a reference, such
    as treating everyone, is grey. Lines of one `group` share a colour, and differ in their dashes.
    """

    label: Text | None  # None keeps it out of the legend
    x: Floats
    y: Floats
    role: Literal["series", "fold", "reference"] = "series"
    ribbon: Ribbon | None = None
    marks: Sequence[Mark] = ()
    points: ErrorBars | None = None
    group: str | None = None


@dataclass(frozen=True)
class Guide:
    """A dashed line across a graph: where y equals x, or at one value of y or of x."""

    label: Text | None
    direction: Literal["diagonal", "horizontal", "vertical"]
    at: float = 0.0


@dataclass(frozen=True, eq=False)
class Histogram:
    """How x is distributed, drawn low along the foot of a graph. Heights have any unit."""

    label: Text | None
    edges: Floats
    heights: Floats


@dataclass(frozen=True, eq=False)
class AxisRow:
    """A named row of values under the x axis, such as the numbers at risk."""

    label: Text
    cells: Sequence[tuple[float, Text]]  # x, and what is written there


@dataclass(frozen=True, eq=False)
class LineChart(Captioned):
    """Any graph of lines: ROC, precision-recall, calibration, decision or time curves."""

    x: Axis
    y: Axis
    lines: Sequence[Line]
    guides: Sequence[Guide] = ()
    square: bool = False
    histograms: Sequence[Histogram] = ()  # one, or two back to back: cases, then controls
    rows: Sequence[AxisRow] = ()


def roc_chart(title: Text, caption: Sequence[Text], lines: Sequence[Line]) -> LineChart:
    """Lines of sensitivity against 1 - specificity, with the diagonal of chance."""
    x = Axis.proportion(Message("figures.false_positive_rate"))
    y = Axis.proportion(Message("terms.sensitivity"))
    chance = Guide(Message("figures.chance"), "diagonal")
    return LineChart(title, caption, x, y, lines, [chance], square=True)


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
        reference: float | None  # no effect: 0.5 for an AUC, 0 for a difference, 1 for a ratio
        logarithmic: bool = False

    panels: Sequence[Panel]


@dataclass(frozen=True, eq=False)
class Dots:
    """One group's scores. More than about 500 should be thinned to evenly spaced quantiles."""

    label: Text
    values: Floats
    quartiles: tuple[float, float, float] | None = None  # the first, the median and the third


@dataclass(frozen=True, eq=False)
class DotChart(Captioned):
    """A dot for each score, in a column for each group: cases first, then controls."""

    y: Axis
    groups: Sequence[Dots]
    cutoffs: Sequence[tuple[Text, float]] = ()


@dataclass(frozen=True, eq=False)
class Box:
    """Subjects at one step of a flow diagram, and what became of them."""

    label: Text
    count: float
    children: Sequence["Box"] = ()
    excluded: Sequence[tuple[Text, float]] = ()  # reasons and counts, beside the arrow below


@dataclass(frozen=True, eq=False)
class FlowChart(Captioned):
    """The flow of subjects through a study, as STARD asks for."""

    root: Box


@dataclass(frozen=True, eq=False)
class Ruler:
    """One scale of a nomogram. Crowded numbers lose their labels, but categories never do."""

    label: Text
    ticks: Sequence[tuple[float, Text]]  # points, and the value that earns them
    categorical: bool = False


@dataclass(frozen=True, eq=False)
class NomogramChart(Captioned):
    """Each predictor earns 0 to 100 points, and their total gives the risk."""

    predictors: Sequence[Ruler]
    most_points: float  # where the scale of total points ends
    risk: Ruler  # its ticks lie at total points


@dataclass(frozen=True, eq=False)
class Anatomy:
    """Which cells of the 2x2 table a measure is made of."""

    measure: str  # its name is the catalogue entry terms.<measure>
    style: Style
    numerator: Sequence[str]
    denominator: Sequence[str]
    # A likelihood ratio divides two rates: numerator / totals[0] by denominator / totals[1].
    totals: tuple[Sequence[str], Sequence[str]] | None = None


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
    LineChart
    | RocChart
    | PrecisionRecallChart
    | PrevalenceChart
    | PlanChart
    | DistributionChart
    | DotChart
    | ForestChart
    | FlowChart
    | NomogramChart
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
