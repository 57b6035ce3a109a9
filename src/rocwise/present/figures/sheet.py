"""A blank surface for diagrams, which are drawn at their printed size and then scaled to fit."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.patches import Rectangle
from matplotlib.text import Text as Label
from matplotlib.typing import LineStyleType

from rocwise.present.figures.canvas import (
    DOUBLE_COLUMN,
    LINE_SPACING,
    MARGIN,
    NORMAL,
    SINGLE_COLUMN,
    SMALL,
    Canvas,
)
from rocwise.present.figures.legend import (
    KEY_WIDTH,
    add_legend,
    expected_size,
    wrapped_labels,
)
from rocwise.present.palette import INK


@dataclass
class Sheet(Canvas):
    """A canvas whose coordinates are points from its top left corner.

    A diagram that can be laid out at any width takes `width` as it finds it.
    """

    width: float = DOUBLE_COLUMN - 2 * MARGIN
    height: float = 0.0
    legend_top: float | None = None

    def __post_init__(self) -> None:
        self.ax.set_axis_off()
        self.ax.set_autoscale_on(False)
        self._older = set(self.ax.get_children())

    def aim_at(self, width: float) -> None:
        """Ask for a layout as near to that width as stays legible."""
        self.width = min(max(width, SINGLE_COLUMN - 2 * MARGIN), self.width)

    def set_size(self, width: float, height: float) -> None:
        """Say how large the diagram is."""
        self.width, self.height = width, height

    def keep_room_for_legend(self) -> None:
        """Extend the diagram downwards by a legend of its labelled lines."""
        self.legend_top = self.height + 2
        labels = wrapped_labels(self, self.width - KEY_WIDTH * SMALL, SMALL)
        self.height += 4 + expected_size(self, labels, SMALL)[1]

    def write(
        self,
        x: float,
        y: float,
        words: str,
        size: float = NORMAL,
        *,
        align: str = "center",
        bold: bool = False,
        colour: str = INK,
        within: float | None = None,
    ) -> Label:
        """Write words centred on `y`, shrunk if they are wider than `within`."""
        if within and words:
            size = min(size, within / self.text_width(words, 1, bold=bold))
        font = {"size": size, "weight": "bold" if bold else "normal", "color": colour}
        text = self.ax.text(x, y, words, font, ha=align, va="center", linespacing=LINE_SPACING)
        text.set_parse_math(False)
        self.set_font(text)
        return text

    def stroke(
        self,
        x: Sequence[float],
        y: Sequence[float],
        colour: str = INK,
        width: float = 0.6,
        *,
        dashes: LineStyleType = "-",
        zorder: float = 2,
    ) -> None:
        """Draw a line through points. A NaN lifts the pen."""
        self.ax.plot(x, y, color=colour, lw=width, ls=dashes, zorder=zorder, clip_on=False)

    def symbols(
        self, x: Sequence[float], y: Sequence[float], shape: str, size: float, colour: str = INK
    ) -> None:
        """Draw one of matplotlib's markers at each point."""
        self.ax.plot(x, y, shape, color=colour, ms=size, mew=0, zorder=3, clip_on=False)

    def box(
        self,
        corner: tuple[float, float],
        size: tuple[float, float],
        fill: str = "none",
        edge: str = "none",
        edge_width: float = 0.6,
    ) -> None:
        """Draw a rectangle from its top left corner."""
        shape = Rectangle(corner, *size, fc=fill, ec=edge, lw=edge_width, clip_on=False)
        self.ax.add_artist(shape)

    def erase(self) -> None:
        """Remove all that was drawn on this sheet."""
        for artist in set(self.ax.get_children()) - self._older:
            artist.remove()

    def fit(self) -> None:
        """Scale the finished diagram to the Axes, and centre it there."""
        ax, (across, down) = self.ax, self.room
        scale = min(across / self.width, down / self.height)
        side, top = (across / scale - self.width) / 2, (down / scale - self.height) / 2
        ax.set(xlim=(-side, self.width + side), ylim=(self.height + top, -top))
        for text in set(ax.texts) - self._older:
            text.set_fontsize(scale * text.get_fontproperties().get_size_in_points())
        for line in set(ax.lines) - self._older:
            line.set_linewidth(scale * line.get_linewidth())
            line.set_markersize(scale * line.get_markersize())
        for patch in set(ax.patches) - self._older:
            patch.set_linewidth(scale * patch.get_linewidth())
        if self.legend_top is not None:
            labels = wrapped_labels(self, self.width - KEY_WIDTH * SMALL, SMALL)
            legend = add_legend(self, labels, scale * SMALL, borderaxespad=0, loc="upper left")
            legend.set_bbox_to_anchor((0, self.legend_top), ax.transData)
