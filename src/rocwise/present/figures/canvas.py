"""What every drawing works with: an Axes, a language, fonts and the user's choices.

Lengths are in points.
"""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text as Label
from matplotlib.textpath import text_to_path
from matplotlib.transforms import BboxBase
from matplotlib.typing import RcKeyType

from rocwise.present.breaking import break_lines
from rocwise.present.figures.fonts import LANGUAGE_TAGS, Fonts
from rocwise.present.look import Look
from rocwise.text import Message, Text, say

SINGLE_COLUMN = 89 / 25.4 * 72
DOUBLE_COLUMN = 183 / 25.4 * 72
MARGIN = 5.0
SMALL, NORMAL, LARGE = 7.0, 8.0, 9.0
LINE_SPACING = 1.3


@dataclass
class Canvas:
    """An Axes, and how to word and colour what is drawn in it."""

    ax: Axes
    lang: str
    fonts: Fonts
    look: Look
    opaque: bool = False  # the file's format has no transparency

    @property
    def points_per_pixel(self) -> float:
        """Converts what matplotlib measures."""
        return 72 / self.ax.figure.dpi

    @property
    def room(self) -> tuple[float, float]:
        """The width and height of the Axes."""
        return self.size_of(self.ax.bbox)

    def size_of(self, box: BboxBase) -> tuple[float, float]:
        """The width and height of a box that matplotlib measured."""
        return box.width * self.points_per_pixel, box.height * self.points_per_pixel

    def say(self, text: Text) -> str:
        """Text in the figure's language."""
        return say(text, self.lang)

    def word(self, key: str, /, **params: Any) -> str:
        """An entry of the catalogue in the figure's language."""
        return self.say(Message(key, **params))

    def label(self, text: Text | None) -> str:
        """Text as an artist's label, which any legend will show as it is written."""
        if text is None:
            return "_nolegend_"
        words = self.say(text)
        if rcParams["text.parse_math"]:
            words = words.replace("$", r"\$")
        return f" {words}" if words.startswith("_") else words  # which legends would skip

    def colour(self, index: int, usual: str) -> str:
        """The user's colour for that curve or group, if they chose any."""
        colours = self.look.colours
        return colours[index % len(colours)] if colours else usual

    def set_font(self, text: Label) -> None:
        """Give a text the chart's fonts, and keep TeX from reading it."""
        text.set_fontfamily(self.fonts.families)
        text.set_usetex(False)
        text.set_language(LANGUAGE_TAGS[self.fonts.script])

    def text_width(self, words: str, size: float, *, bold: bool = False) -> float:
        """The width of the longest line."""
        advance = partial(_advance, self.fonts.families, bold)
        return size * max(sum(map(advance, line)) for line in words.split("\n"))

    def wrap(self, words: str, width: float, size: float, *, bold: bool = False) -> str:
        """Words broken into lines that fit `width`."""
        return "\n".join(break_lines(words, width, partial(self.text_width, size=size, bold=bold)))


def text_height(words: str, size: float) -> float:
    """The height of all the lines."""
    return size * LINE_SPACING * len(words.splitlines())


def font_size(setting: RcKeyType) -> float:
    """The size in points that one of matplotlib's settings, such as "axes.labelsize", names."""
    return FontProperties(size=rcParams[setting]).get_size_in_points()


@lru_cache(maxsize=20_000)
def _advance(families: tuple[str, ...], bold: bool, character: str) -> float:
    """A character's share of a line, at a size of one point."""
    font = FontProperties(family=list(families), weight="bold" if bold else "normal", size=1)
    # matplotlib measures ink, so the bars make it count the space on either side.
    with_it, without_it = (
        text_to_path.get_text_width_height_descent(words, font, ismath=False)[0]
        for words in (f"|{character}|", "||")
    )
    return with_it - without_it
