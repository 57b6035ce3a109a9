"""Legends of an Axes' labelled artists, and a corner of the graph where one covers nothing."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox
from matplotlib.typing import LegendLocType

from rocwise.present.figures.canvas import LINE_SPACING, Canvas

KEY_WIDTH = 3.2  # of the sample before a label, in font sizes
_CLEARANCE = 1.5  # in font sizes
_CORNERS: dict[LegendLocType, str] = {
    "lower right": "SE",
    "lower left": "SW",
    "upper right": "NE",
    "upper left": "NW",
}


def wrapped_labels(canvas: Canvas, width: float, size: float) -> list[str]:
    """The labels of the Axes' artists, each broken into lines that fit `width`."""
    _, labels = canvas.ax.get_legend_handles_labels()
    return [canvas.wrap(label, width, size) for label in labels]


def add_legend(canvas: Canvas, labels: Sequence[str], size: float, **options: Any) -> Legend:
    """Make the Axes' legend, with these labels for its labelled artists."""
    handles, _ = canvas.ax.get_legend_handles_labels()
    legend = canvas.ax.legend(handles, labels, fontsize=size, **options)
    for text in legend.get_texts():
        canvas.set_font(text)
        text.set_linespacing(LINE_SPACING)
    return legend


def lend_fonts_to_legends(ax: Axes, families: Sequence[str]) -> None:
    """Let a legend that the user makes later fall back on the fonts that our labels need.

    It would otherwise take its font from the global settings alone, and show empty boxes.
    """
    ax.legend = partial(_legend_with_fonts, ax, families)  # type: ignore[method-assign]


def _legend_with_fonts(ax: Axes, families: Sequence[str], *args: Any, **options: Any) -> Legend:
    legend = type(ax).legend(ax, *args, **options)
    for text in legend.get_texts():
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
    return legend


def free_corner(canvas: Canvas, width: float, height: float, size: float) -> LegendLocType | None:
    """A corner where a legend of that width and height touches nothing that is drawn."""
    ax, (across, up) = canvas.ax, canvas.room
    share = Bbox.from_bounds(
        0, 0, (width + _CLEARANCE * size) / across, (height + _CLEARANCE * size) / up
    )
    if max(share.size) > 1:
        return None
    outlines = [(line.get_path(), line.get_transform(), False) for line in ax.lines]
    outlines += [(patch.get_path(), patch.get_transform(), True) for patch in ax.patches]
    for shapes in ax.collections:
        outlines += [(path, shapes.get_transform(), True) for path in shapes.get_paths()]
    obstacles = [
        ((transform - ax.transAxes).transform_path(path), filled)
        for path, transform, filled in outlines
        if len(path)
    ]
    for corner, compass in _CORNERS.items():
        box = share.anchored(compass, container=Bbox.unit())  # type: ignore[arg-type]
        if not any(path.intersects_bbox(box, filled) for path, filled in obstacles):
            return corner
    return None
