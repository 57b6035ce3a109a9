"""Graphs of lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rocwise.present.charts.parts import Axis, Captioned, Floats
from rocwise.record import record
from rocwise.text import Message, Text

FALSE_POSITIVE_RATE = Message("figures.false_positive_rate")


@record
class Ribbon:
    """Shading that goes with a line. Users can turn a band off, but an area always shows."""

    label: Text | None
    x: Floats
    low: Floats
    high: Floats
    role: Literal["band", "area"] = "band"


@record
class Mark:
    """One point picked out on a line, such as a cutoff."""

    label: Text | None  # None shows its symbol in the line's own entry of the legend
    x: float
    y: float


@record
class ErrorBars:
    """Points with vertical intervals, such as the groups of a calibration plot."""

    label: Text | None
    x: Floats
    y: Floats
    low: Floats
    high: Floats


@record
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


@record
class Histogram:
    """How x is distributed, drawn low along the foot of a graph. Heights have any unit."""

    label: Text | None
    edges: Floats
    heights: Floats


@record
class AxisRow:
    """A named row of values under the x axis, such as the numbers at risk."""

    label: Text
    cells: Sequence[tuple[float, Text]]  # x, and what is written there


@record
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
    """Lines of sensitivity against 1 - specificity, with the diagonal of chance.

    Parameters
    ----------
    title : Text
        What the figure shows.
    caption : sequence of Text
        Sentences that must travel with it.
    lines : sequence of Line
        The curves. Each label should name its marker, because the title may be left out.

    Returns
    -------
    LineChart
        A square chart whose axes run from 0% to 100%.

    Examples
    --------
    >>> str(roc_chart("ROC curve", [], []).y.label)
    'Sensitivity'
    """
    x = Axis.proportion(FALSE_POSITIVE_RATE)
    y = Axis.proportion(Message("terms.sensitivity"))
    chance = Guide(Message("figures.chance"), "diagonal")
    return LineChart(title, caption, x, y, lines, [chance], square=True)
