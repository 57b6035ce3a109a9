"""The title above a figure of our own, and the caption below it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.transforms import ScaledTranslation, blended_transform_factory

from rocwise.present.figures.canvas import LARGE, LINE_SPACING, MARGIN, SMALL, Canvas, text_height
from rocwise.present.palette import MUTED
from rocwise.text import Text

_CAPTION_ID = "rocwise-caption"


@dataclass(frozen=True)
class Heading:
    """A title and a caption, broken into lines, at `scale` times their usual size."""

    title: str
    caption: str
    scale: float

    @classmethod
    def wrapped(
        cls, canvas: Canvas, title: Text, caption: Sequence[Text], width: float, scale: float
    ) -> "Heading":
        """Break a title and the sentences of a caption to fit `width`."""
        space = " " if canvas.lang == "en" else ""
        paragraph = space.join(map(canvas.say, caption))
        return cls(
            canvas.wrap(canvas.say(title), width, scale * LARGE, bold=True),
            canvas.wrap(paragraph, width, scale * SMALL),
            scale,
        )

    @property
    def above(self) -> float:
        """The room that the title takes, with the gap under it."""
        return self.scale * (text_height(self.title, LARGE) + 6) if self.title else 0

    @property
    def below(self) -> float:
        """The room that the caption takes, with the gap over it."""
        return self.scale * (text_height(self.caption, SMALL) + 5) if self.caption else 0

    def write(self, canvas: Canvas, overhang: float) -> None:
        """Write both, in place of any earlier ones. The plot reaches `overhang` above its Axes."""
        ax, figure = canvas.ax, canvas.ax.figure
        for text in [text for text in ax.texts if text.get_gid() == _CAPTION_ID]:
            text.remove()
        style: dict[str, Any] = {
            "ha": "left",
            "va": "bottom",
            "linespacing": LINE_SPACING,
            "parse_math": False,
        }
        # It is the Axes' own title, so that the user's `set_title` replaces it.
        ax.set_title(self.title, loc="center", y=1, size=self.scale * LARGE, weight="bold", **style)
        corner = blended_transform_factory(figure.transFigure, ax.transAxes)
        # Its anchor stays in the middle, where `set_title` expects it.
        half_width = figure.bbox.width * canvas.points_per_pixel / 2
        shift = (MARGIN - half_width) / 72, (overhang + 6 * self.scale) / 72
        ax.title.set_transform(corner + ScaledTranslation(*shift, figure.dpi_scale_trans))
        canvas.set_font(ax.title)
        if self.caption:
            caption = ax.text(MARGIN / 72, MARGIN / 72, self.caption, style, gid=_CAPTION_ID)
            caption.set(transform=figure.dpi_scale_trans, size=self.scale * SMALL, color=MUTED)
            canvas.set_font(caption)
