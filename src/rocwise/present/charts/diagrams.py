"""Forest plots, flow diagrams and nomograms."""

from collections.abc import Sequence

from rocwise.present.charts.parts import Captioned
from rocwise.present.number import Number
from rocwise.record import record
from rocwise.text import Text


@record
class ForestChart(Captioned):
    """Panels of estimates with their intervals, one under the other."""

    @record
    class Panel:
        x_label: Text
        rows: Sequence[tuple[Text, Number]]
        reference: float | None  # no effect: 0.5 for an AUC, 0 for a difference, 1 for a ratio
        logarithmic: bool = False

    panels: Sequence[Panel]


@record
class Box:
    """Subjects at one step of a flow diagram, and what became of them."""

    label: Text
    count: float
    children: Sequence["Box"] = ()
    excluded: Sequence[tuple[Text, float]] = ()  # reasons and counts, beside the arrow below


@record
class FlowChart(Captioned):
    """The flow of subjects through a study, as STARD asks for."""

    root: Box


@record
class Ruler:
    """One scale of a nomogram. Crowded numbers lose their labels, but categories never do."""

    label: Text
    ticks: Sequence[tuple[float, Text]]  # points, and the value that earns them
    categorical: bool = False


@record
class NomogramChart(Captioned):
    """Each predictor earns 0 to 100 points, and their total gives the risk."""

    predictors: Sequence[Ruler]
    most_points: float  # where the scale of total points ends
    risk: Ruler  # its ticks lie at total points
