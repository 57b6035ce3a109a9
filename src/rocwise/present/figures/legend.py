"""Legends of an Axes' labelled artists, and a corner of the graph where one covers nothing."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox
from matplotlib.typing import LegendLocType

from rocwise.present.figures.canvas import LINE_SPACING, Canvas, text_height
from rocwise.present.figures.styles import GUIDE_ID, lines_of

# In font sizes, as matplotlib takes them. The key is the sample of a line before its label.
KEY_WIDTH, ROW_GAP, _CLEARANCE = 3.2, 0.25, 1.5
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


def expected_size(canvas: Canvas, labels: Sequence[str], size: float) -> tuple[float, float]:
    """The width and height that a legend of one column will have, without making it."""
    width = KEY_WIDTH * size + max(canvas.text_width(label, size) for label in labels)
    return width, sum(text_height(label, size) + ROW_GAP * size for label in labels)


def free_corner(
    canvas: Canvas, labels: Sequence[str], size: float, *, over_guides: bool
) -> LegendLocType | None:
    """A corner where a legend of these labels touches nothing that is drawn."""
    ax, (across, up) = canvas.ax, canvas.room
    width, height = (length + _CLEARANCE * size for length in expected_size(canvas, labels, size))
    share = Bbox.from_bounds(0, 0, width / across, height / up)
    if max(share.size) > 1:
        return None
    coverable = lines_of(ax, GUIDE_ID) if over_guides else []
    lines = [line for line in ax.lines if line not in coverable]
    outlines = [(line.get_path(), line.get_transform(), False) for line in lines]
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
