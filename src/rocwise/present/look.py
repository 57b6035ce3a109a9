"""The user's choices of how figures look. Importing this loads no numeric library."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from rocwise.text import InputError

LOWEST_DPI, HIGHEST_DPI = 50, 2400
SHORTEST_MM, LONGEST_MM = 20, 1000
MOST_PIXELS = 120_000_000  # a journal's full page at 1,200 dpi, which takes about 500 MB to draw

_NUMBER, _UNIT = r"\s*(\d+\.?\d*|\.\d+)\s*", r"(mm|cm|in|px)?\s*"
_SIZE = re.compile(f"{_NUMBER}{_UNIT}[x×*]{_NUMBER}{_UNIT}")


@dataclass(frozen=True)
class Look:
    """How to draw a figure.

    Parameters
    ----------
    caption : bool
        Whether the title and the caption are drawn. Journals want them in the text instead.
    dpi : int
        Dots per inch of a PNG or TIFF file, from 50 to 2,400.
    size : str or pair of float, optional
        Width and height, as in ``"89x89mm"``. The units are mm, cm, in and px. Numbers with no
        unit are inches up to 20, millimetres up to 300, and pixels beyond that. By default a
        figure is one or two journal columns wide, and as tall as it needs.
    font : str, optional
        The name of an installed font, or of several, as in ``"Times New Roman, SimSun"``.
        Each character comes from the first that has it, or else from any font that does.
    colours : sequence of str, optional
        Colours for the curves or groups in turn, as matplotlib names them or as ``"#0072b2"``.
        One string may list several, with commas between them.
    band : bool
        Whether confidence bands are drawn around curves.

    Examples
    --------
    >>> Look(size="127x76.2mm").inches
    (5.0, 3.0)
    """

    caption: bool = True
    dpi: int = 300
    size: str | tuple[float, float] | None = None
    font: str | None = None
    colours: Sequence[str] | None = None
    band: bool = True

    def __post_init__(self) -> None:
        for name, value in (("caption", self.caption), ("band", self.band)):
            if value not in (True, False):
                raise InputError("figures.not_a_switch", name=name, value=repr(value))
        if not (isinstance(self.dpi, Real) and LOWEST_DPI <= self.dpi <= HIGHEST_DPI):
            raise InputError("figures.bad_dpi", value=self.dpi, low=LOWEST_DPI, high=HIGHEST_DPI)
        if not isinstance(self.font, str | None):
            raise InputError("figures.font_not_a_name", value=repr(self.font))
        if self.colours is not None:
            object.__setattr__(self, "colours", _checked_colours(self.colours))
        if inches := self.inches:
            self._check_size(*inches)

    @property
    def inches(self) -> tuple[float, float] | None:
        """The width and height that `size` stands for, or None if the chart decides."""
        if self.size is None:
            return None
        is_pair = isinstance(self.size, tuple | list)
        written = "x".join(map(str, self.size)) if is_pair else str(self.size)
        match = _SIZE.fullmatch(unicodedata.normalize("NFKC", written).lower())
        if not match:
            raise InputError("figures.bad_size", value=written)
        width, height = float(match[1]), float(match[3])
        unit = match[4] or match[2] or _likely_unit(max(width, height))
        per_inch = {"in": 1, "cm": 2.54, "mm": 25.4, "px": self.dpi}
        return round(width / per_inch[match[2] or unit], 9), round(height / per_inch[unit], 9)

    def check_pixels(self, width: float, height: float) -> None:
        """Refuse an image, `width` by `height` inches, that could exhaust memory at this dpi."""
        across, down = round(width * self.dpi), round(height * self.dpi)
        if across * down > MOST_PIXELS:
            raise InputError("figures.too_many_pixels", across=across, down=down, most=MOST_PIXELS)

    def _check_size(self, width: float, height: float) -> None:
        across, down = round(25.4 * width, 1), round(25.4 * height, 1)
        if min(across, down) < SHORTEST_MM or max(across, down) > LONGEST_MM:
            raise InputError(
                "figures.size_out_of_range",
                across=f"{across:g}",
                down=f"{down:g}",
                low=SHORTEST_MM,
                high=LONGEST_MM,
            )
        self.check_pixels(width, height)


def _likely_unit(longer_side: float) -> str:
    """The unit in which a figure of that size fits on a page."""
    if longer_side <= 20:
        return "in"
    return "mm" if longer_side <= 300 else "px"


def _checked_colours(given: object) -> tuple[str, ...] | None:
    colours: list[Any] = []
    for entry in given if isinstance(given, list | tuple) else [given]:
        colours += map(str.strip, entry.split(",")) if isinstance(entry, str) else [entry]
    return tuple(map(_hex_code, colours)) or None


def _hex_code(colour: Any) -> str:
    from matplotlib import colors  # only those who choose colours wait for matplotlib

    # A shell takes "#" for the start of a comment, so a code may come without it.
    is_code = isinstance(colour, str) and re.fullmatch("[0-9a-fA-F]{6}", colour)
    named = f"#{colour}" if is_code else colour
    if not colors.is_color_like(named) or colors.to_rgba(named)[3] == 0:
        raise InputError("figures.bad_colour", value=str(colour))
    return colors.to_hex(named)


DEFAULT_LOOK = Look()
