"""How the scores of each group are distributed."""

from collections.abc import Sequence

from rocwise.present.charts.parts import Axis, Captioned, Floats
from rocwise.record import record
from rocwise.text import Text


@record
class DistributionChart(Captioned):
    """The share of each class in each bin of scores."""

    x_label: Text
    edges: Floats
    cases: Floats
    controls: Floats
    cutoffs: Sequence[tuple[Text, float]]
    grades: Sequence[str] = ()  # names the bins where scores are ordered grades
    logarithmic: bool = False


@record
class Dots:
    """One group's scores. More than about 500 should be thinned to evenly spaced quantiles."""

    label: Text
    values: Floats
    quartiles: tuple[float, float, float] | None = None  # the first, the median and the third


@record
class DotChart(Captioned):
    """A dot for each score, in a column for each group: cases first, then controls.

    Where the y axis names its ticks, the scores are grades, numbered one apart.
    """

    y: Axis
    groups: Sequence[Dots]
    cutoffs: Sequence[tuple[Text, float]] = ()
