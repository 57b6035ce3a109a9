"""Keeps room for a title, legend and caption inside the place that an Axes was given."""

from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.gridspec import SubplotSpec
from matplotlib.transforms import Bbox


@dataclass(frozen=True)
class Inset:
    """An axes locator, in points. Unlike a set position, it survives `tight_layout`."""

    ax: Axes
    left: float
    below: float
    right: float
    above: float

    def __call__(self, *_: object) -> Bbox:
        x0, y0, x1, y1 = self.ax.get_position(original=True).extents
        across, up = figure_size(self.ax)
        return Bbox.from_extents(
            x0 + self.left / across,
            y0 + self.below / up,
            x1 - self.right / across,
            y1 - self.above / up,
        )

    def get_subplotspec(self) -> SubplotSpec | None:
        return self.ax.get_subplotspec()


def figure_size(ax: Axes) -> tuple[float, float]:
    points_per_pixel = 72 / ax.figure.dpi
    return ax.figure.bbox.width * points_per_pixel, ax.figure.bbox.height * points_per_pixel
