"""What each figure shows, as plain numbers and words."""

from typing import TypeAlias

from rocwise.present.charts.diagrams import Box, FlowChart, ForestChart, NomogramChart, Ruler
from rocwise.present.charts.lines import (
    FALSE_POSITIVE_RATE,
    AxisRow,
    ErrorBars,
    Guide,
    Histogram,
    Line,
    LineChart,
    Mark,
    Ribbon,
    roc_chart,
)
from rocwise.present.charts.parts import Axis, Captioned, Floats
from rocwise.present.charts.scores import DistributionChart, DotChart, Dots
from rocwise.present.charts.teaching import (
    Anatomy,
    Counts,
    Explorer,
    FaganChart,
    IconChart,
    MatrixChart,
    TreeChart,
)

Chart: TypeAlias = (
    LineChart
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

__all__ = [
    "FALSE_POSITIVE_RATE",
    "Anatomy",
    "Axis",
    "AxisRow",
    "Box",
    "Captioned",
    "Chart",
    "Counts",
    "DistributionChart",
    "DotChart",
    "Dots",
    "ErrorBars",
    "Explorer",
    "FaganChart",
    "Floats",
    "FlowChart",
    "ForestChart",
    "Guide",
    "Histogram",
    "IconChart",
    "Line",
    "LineChart",
    "Mark",
    "MatrixChart",
    "NomogramChart",
    "Ribbon",
    "Ruler",
    "TreeChart",
    "roc_chart",
]
