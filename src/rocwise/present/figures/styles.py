"""Dashes, symbols and tints that tell lines apart. Sizes follow matplotlib's settings."""

from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_hex, to_rgb
from matplotlib.lines import Line2D
from matplotlib.typing import ColorType, LineStyleType

from rocwise.present.palette import SERIES, SERIES_DASHES

GUIDE_DASHES = (0, (4, 3))
_MARKERS = "os^DvpP<>X*h"
# A line's id starts with what it is, so that a later chart in the same Axes can carry on from it.
SERIES_ID, MARK_ID, GUIDE_ID = "rocwise-series", "rocwise-mark", "rocwise-guide"


def lines_of(ax: Axes, kind: str) -> list[Line2D]:
    """The series, marks or guides that an Axes holds."""
    return [line for line in ax.lines if (line.get_gid() or "").startswith(kind)]


def dashes(index: int) -> LineStyleType:
    """The dashes of a series. Each time the colours start again, the dashes are one step on."""
    pattern = SERIES_DASHES[(index + index // len(SERIES)) % len(SERIES_DASHES)]
    return (0, pattern) if pattern else "-"


def line_width(share: float) -> float:
    """A share of the usual width of a line."""
    return share * float(rcParams["lines.linewidth"])


def marker_size(share: float) -> float:
    """A share of the usual size of a symbol."""
    return share * float(rcParams["lines.markersize"])


def marker_style(index: int, colour: ColorType) -> dict[str, Any]:
    """A hollow symbol, of another shape for each `index`."""
    shape = _MARKERS[index % len(_MARKERS)]
    return {"marker": shape, "markeredgecolor": colour, "markerfacecolor": "white"}


def tint(colour: ColorType, strength: float) -> str:
    """The solid colour that looks like `colour` over white, with that opacity."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))
