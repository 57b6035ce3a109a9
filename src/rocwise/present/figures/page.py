"""Lays out a figure of our own: a title, the plot, its legend and a caption."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox, ScaledTranslation, blended_transform_factory

from rocwise.present.charts import FALSE_POSITIVE_RATE, Chart, LineChart
from rocwise.present.figures.canvas import (
    DOUBLE_COLUMN,
    MARGIN,
    SINGLE_COLUMN,
    SMALL,
    Canvas,
)
from rocwise.present.figures.drawings import GRAPHS, draw_diagram, draw_graph
from rocwise.present.figures.heading import Heading
from rocwise.present.figures.legend import (
    KEY_WIDTH,
    add_legend,
    expected_size,
    free_corner,
    wrapped_labels,
)
from rocwise.present.look import Look
from rocwise.text import Message, Text

_USUAL_AXIS_ROOM = 40.0  # for ticks and a label, until they are measured
_SMALLEST_PAGE = (200.0, 160.0)  # that holds a graph with text of the usual size
_HINTING = 0.97  # text is a few per cent wider at a screen's resolution
_LEGEND_GAP = 5.0
_SHRINKING = [0.9**step for step in range(16)]


@dataclass(frozen=True)
class _Margins:
    left: float = 0.0
    below: float = 0.0
    right: float = 0.0
    above: float = 0.0


@dataclass(frozen=True)
class Page:
    """What goes around a plot, and the size of the whole, if the user gave one."""

    title: Text
    caption: Sequence[Text]
    size: tuple[float, float] | None

    @classmethod
    def of(cls, chart: Chart, look: Look) -> "Page":
        """The page for a chart."""
        inches = look.inches
        size = (72 * inches[0], 72 * inches[1]) if inches else None
        return cls(chart.title, chart.caption, size) if look.caption else cls("", (), size)

    def joined(self, chart: Chart, look: Look) -> "Page":
        """The page for one more chart in the same plot. A title must be true of them all."""
        other = Page.of(chart, look)
        title: Text
        if "" in (self.title, other.title):
            title = ""
        elif self.title == other.title:
            title = self.title
        elif isinstance(chart, LineChart) and chart.x.label == FALSE_POSITIVE_RATE:
            title = Message("figures.roc_curves")
        else:
            title = Message("figures.two_titles", first=self.title, second=other.title)
        sentences = [*self.caption, *(text for text in other.caption if text not in self.caption)]
        return Page(title, sentences if look.caption else (), other.size or self.size)

    @property
    def scale(self) -> float:
        """Text keeps its printed size, unless the page is tiny or larger than a journal's."""
        if self.size is None:
            return 1.0
        width, height = self.size
        tiny = min(width / _SMALLEST_PAGE[0], height / _SMALLEST_PAGE[1], 1)
        large = max(min(width, 1.5 * height) / DOUBLE_COLUMN, 1)
        return tiny * large

    def fill(self, canvas: Canvas, chart: Chart) -> None:
        """Draw a chart in a figure's only Axes, and give the figure its size."""
        if type(chart) in GRAPHS:
            self._fill_with_graph(canvas, chart)
        else:
            self._fill_with_diagram(canvas, chart)

    def _fill_with_diagram(self, canvas: Canvas, chart: Chart) -> None:
        if self.size is None:
            sheet = draw_diagram(canvas, chart, None)
            width = min(sheet.width + 2 * MARGIN, DOUBLE_COLUMN)
            heading = self._heading(canvas, width)
        else:
            width, height = self.size
            heading = self._heading(canvas, width)
            down = height - heading.above - heading.below - 2 * MARGIN
            sheet = draw_diagram(canvas, chart, (width - 2 * MARGIN, down))
        margins = _Margins(below=heading.below, above=heading.above)
        self._place(canvas, width, margins, sheet.height / sheet.width)
        sheet.fit()
        heading.write(canvas, 0)

    def _fill_with_graph(self, canvas: Canvas, chart: Chart) -> None:
        is_square = isinstance(chart, LineChart) and chart.square
        shape = 1.0 if is_square else 0.75
        width = self.size[0] if self.size else SINGLE_COLUMN
        heading = self._heading(canvas, width)

        def place(around: _Margins) -> None:
            below, above = around.below + heading.below, around.above + heading.above
            self._place(canvas, width, replace(around, below=below, above=above), shape, is_square)

        room = self.scale * _USUAL_AXIS_ROOM
        place(_Margins(left=room, below=room, right=room / 4))
        draw_graph(canvas, chart)
        axes = _overhang(canvas)
        place(axes)
        _, labels = canvas.ax.get_legend_handles_labels()
        if labels and not (isinstance(chart, LineChart) and self._add_legend_inside(canvas)):
            place(self._add_legend_outside(canvas, width, axes))
        heading.write(canvas, axes.above)

    def _heading(self, canvas: Canvas, width: float) -> Heading:
        """On a page of a given size, the words shrink until they leave the plot most of it."""
        room = _HINTING * (width - 2 * MARGIN)
        for share in _SHRINKING:
            heading = Heading.wrapped(canvas, self.title, self.caption, room, share * self.scale)
            if self.size is None or heading.above + heading.below <= self.size[1] / 3:
                break
        return heading

    def _place(
        self, canvas: Canvas, width: float, around: _Margins, shape: float, is_square: bool = False
    ) -> None:
        """Size the figure, and put the Axes inside its margins. `shape` is height over width."""
        across = max(width - around.left - around.right - 2 * MARGIN, 1)
        outside = around.below + around.above + 2 * MARGIN
        height = self.size[1] if self.size else outside + shape * across
        up = max(height - outside, 1)
        box = Bbox.from_bounds(MARGIN + around.left, MARGIN + around.below, across, up)
        if is_square:
            box = box.shrunk_to_aspect(1).anchored("C", container=box)
        figure = cast(Figure, canvas.ax.figure)
        figure.set_size_inches(width / 72, height / 72)
        figure.subplots_adjust(box.x0 / width, box.y0 / height, box.x1 / width, box.y1 / height)

    def _add_legend_inside(self, canvas: Canvas) -> bool:
        """Put the legend in a free corner, if there is one.

        A page that cannot grow would rather shrink the legend a little, or hide part of a guide,
        than shrink the graph.
        """
        is_fixed = self.size is not None
        for share in (1, 0.9, 0.8) if is_fixed else (1,):
            size = share * self.scale * SMALL
            labels = wrapped_labels(canvas, 0.9 * canvas.room[0] - KEY_WIDTH * size, size)
            if corner := free_corner(canvas, labels, size, over_guides=is_fixed):
                add_legend(canvas, labels, size, loc=corner, frameon=is_fixed)
                return True
        return False

    def _add_legend_outside(self, canvas: Canvas, width: float, axes: _Margins) -> _Margins:
        """Put the legend under the graph, or beside it on a wide page. Returns the new margins."""
        is_wide = self.size is not None and self.size[0] > 1.5 * self.size[1]
        room = _HINTING * (0.42 * width if is_wide else width - 2 * MARGIN)
        tallest = canvas.room[1] if is_wide else 0.4 * canvas.room[1]
        for share in _SHRINKING:
            size = share * self.scale * SMALL
            labels = wrapped_labels(canvas, room - KEY_WIDTH * size, size)
            widest, _ = expected_size(canvas, labels, size)
            n_columns = 2 if not is_wide and 2 * (widest + size) < room else 1
            legend = add_legend(canvas, labels, size, loc="upper left", ncols=n_columns)
            across, up = canvas.size_of(legend.get_window_extent())
            if self.size is None or up <= tallest:
                break
        legend.borderaxespad = 0
        ax, inches = canvas.ax, canvas.ax.figure.dpi_scale_trans
        if is_wide:
            shift = ScaledTranslation((axes.right + _LEGEND_GAP) / 72, 0, inches)
            legend.set_bbox_to_anchor((1, 1), ax.transAxes + shift)
            return replace(axes, right=axes.right + _LEGEND_GAP + across / _HINTING)
        shift = ScaledTranslation((width - across) / 144, -(axes.below + _LEGEND_GAP) / 72, inches)
        under_axes = blended_transform_factory(ax.figure.transFigure, ax.transAxes)
        legend.set_bbox_to_anchor((0, 0), under_axes + shift)
        return replace(axes, below=axes.below + _LEGEND_GAP + up)


def _overhang(canvas: Canvas) -> _Margins:
    """How far ticks, labels and rows of values reach beyond the Axes."""
    ax = canvas.ax
    boxes = [axis.get_tightbbox() for axis in (ax.xaxis, ax.yaxis)]
    boxes += [text.get_window_extent() for text in ax.texts if isinstance(text, Annotation)]
    whole = Bbox.union([ax.bbox, *(box for box in boxes if box is not None)])
    edges = zip(whole.extents, ax.bbox.extents, strict=True)
    return _Margins(*(abs(outer - inner) * canvas.points_per_pixel for outer, inner in edges))
