"""The surface that every drawing works on.

Lengths are points at the chart's printed size. In a user's Axes the whole design is multiplied
by `scale`, so that what fits on paper fits there too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text as Label
from matplotlib.ticker import PercentFormatter

from rocwise.present.figures.wrapping import LINE_SPACING, text_height, text_width, wrap
from rocwise.present.palette import GRID, INK
from rocwise.text import Message, Text, say

SINGLE_COLUMN = 89 / 25.4 * 72
DOUBLE_COLUMN = 183 / 25.4 * 72
MARGIN = 5.0
SMALL, NORMAL, LARGE = 7.0, 8.0, 9.0
TICK_LABELS_DEPTH = 17.0


@dataclass
class Canvas:
    """An Axes, with the size of its box and the room taken around it."""

    ax: Axes
    lang: str
    scale: float = 1.0
    width: float = 0.0
    height: float = 0.0
    left: float = MARGIN
    right: float = MARGIN
    above: float = 0.0
    below: float = 0.0

    @property
    def page_width(self) -> float:
        return self.left + self.width + self.right

    @property
    def text_width(self) -> float:
        # Hinting widens text by a few per cent at a screen's resolution.
        return 0.96 * (self.page_width - 2 * MARGIN)

    @property
    def text_start(self) -> float:
        """The page's left margin, from the middle of the box, which stays put if it is resized."""
        return MARGIN - self.left - self.width / 2

    def say(self, text: Text) -> str:
        return say(text, self.lang)

    def word(self, key: str, /, **params: Any) -> str:
        return Message(key, **params).text(self.lang)

    def graph(self, x_label: Text, y_label: Text, *, aspect: float) -> None:
        """Become a single-column graph whose y is a proportion."""
        ax = self.ax
        y_words = wrap(self.say(y_label), 195 * aspect, NORMAL)
        self.left, self.right = MARGIN + 29 + text_height(y_words, NORMAL), 13
        self.width = SINGLE_COLUMN - self.left - self.right
        self.height = self.width * aspect
        x_words = wrap(self.say(x_label), self.width, NORMAL)
        self.above, self.below = 3, TICK_LABELS_DEPTH + text_height(x_words, NORMAL)
        ax.set_xlabel(x_words, labelpad=3 * self.scale, **self.font(NORMAL))
        ax.set_ylabel(y_words, labelpad=2 * self.scale, **self.font(NORMAL))
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ticks = {"labelsize": SMALL, "length": 2.5, "width": 0.6, "pad": 2}
        ax.tick_params("both", **{name: size * self.scale for name, size in ticks.items()})
        ax.spines[:].set_linewidth(0.6 * self.scale)
        ax.grid(color=GRID, linewidth=0.5 * self.scale)
        ax.set_axisbelow(True)
        ax.spines[["top", "right"]].set_visible(False)

    def sheet(self, page_width: float, height: float) -> None:
        """Become a blank sheet whose coordinates are points from its top left corner."""
        self.width, self.height = page_width - 2 * MARGIN, height
        self.ax.set(xlim=(0, self.width), ylim=(height, 0), aspect="equal", xticks=[], yticks=[])
        self.ax.set_axis_off()

    def font(self, size: float, *, bold: bool = False, colour: str = INK) -> dict[str, Any]:
        return {
            "fontsize": size * self.scale,
            "fontweight": "bold" if bold else "normal",
            "color": colour,
            "linespacing": LINE_SPACING,
        }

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
            size = min(size, within / text_width(words, 1, bold=bold))
        font = self.font(size, bold=bold, colour=colour)
        return self.ax.text(x, y, words, ha=align, va="center", **font)

    def stroke(
        self,
        x: Sequence[float],
        y: Sequence[float],
        colour: str = INK,
        width: float = 0.6,
        zorder: float = 2,
    ) -> None:
        self.ax.plot(x, y, color=colour, lw=width * self.scale, zorder=zorder, clip_on=False)

    def box(
        self,
        corner: tuple[float, float],
        size: tuple[float, float],
        fill: str = "none",
        edge: str = "none",
        edge_width: float = 0.6,
    ) -> None:
        shape = Rectangle(corner, *size, fc=fill, ec=edge, lw=edge_width * self.scale)
        self.ax.add_artist(shape).set_clip_on(False)
