"""matplotlib's settings for a figure of our own, and the lock that guards them."""

from threading import RLock
from typing import Any

from matplotlib.rcsetup import cycler

from rocwise.present.figures.canvas import LARGE, NORMAL, SMALL
from rocwise.present.figures.fonts import Fonts
from rocwise.present.figures.legend import ROW_GAP
from rocwise.present.palette import GRID, INK, SERIES

# matplotlib's settings belong to the whole process, so one thread draws at a time.
DRAWING = RLock()

_LENGTHS = {
    "font.size": SMALL,
    "axes.titlesize": LARGE,
    "axes.labelsize": NORMAL,
    "axes.labelpad": 3,
    "axes.linewidth": 0.6,
    "grid.linewidth": 0.5,
    "legend.fontsize": SMALL,
    "lines.linewidth": 1.4,
    "lines.markersize": 5.5,
    "lines.markeredgewidth": 1,
    "xtick.labelsize": SMALL,
    "xtick.major.pad": 2,
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.labelsize": SMALL,
    "ytick.major.pad": 2,
    "ytick.major.size": 2.5,
    "ytick.major.width": 0.6,
}
_STYLE = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": GRID,
    "legend.borderaxespad": 0.7,
    "legend.borderpad": 0,
    "legend.columnspacing": 1.2,
    "legend.edgecolor": "none",
    "legend.framealpha": 1,
    "legend.frameon": False,
    "legend.handlelength": 2.6,
    "legend.handletextpad": 0.6,
    "legend.labelspacing": ROW_GAP,
    "text.color": INK,
    "text.usetex": False,
}


def house_style(fonts: Fonts, scale: float) -> dict[Any, Any]:
    """The settings of a journal's figure, with every length multiplied by `scale`."""
    lengths = {name: length * scale for name, length in _LENGTHS.items()}
    return _STYLE | lengths | {"font.family": list(fonts.families)}
