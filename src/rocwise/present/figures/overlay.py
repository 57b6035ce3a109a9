"""Plotting a second ROC chart into an Axes adds its curves to those that are there."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary, WeakSet

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocwise.present.charts import Chart, RocChart
from rocwise.text import Message


@dataclass(frozen=True)
class Drawn:
    chart: RocChart
    artists: WeakSet[Artist]  # weak, because each refers to the Axes and would keep it alive
    owns_figure: bool

    def with_curves_of(self, later: RocChart) -> RocChart:
        first = self.chart
        title = first.title if first.title == later.title else Message("figures.roc_curves")
        caption = [*first.caption, *(text for text in later.caption if text not in first.caption)]
        return RocChart(title, caption, [*first.lines, *later.lines])

    def erase(self, ax: Axes) -> None:
        for artist in ax.get_children():
            if artist in self.artists:
                artist.remove()


_DRAWN: WeakKeyDictionary[Axes, Drawn] = WeakKeyDictionary()


def remember(ax: Axes, chart: Chart, older: set[Artist], owns_figure: bool) -> None:
    if isinstance(chart, RocChart):
        _DRAWN[ax] = Drawn(chart, WeakSet(set(ax.get_children()) - older), owns_figure)


def drawn_in(ax: Axes) -> Drawn | None:
    """The ROC chart in an Axes, unless the user has cleared it since."""
    drawn = _DRAWN.get(ax)
    return drawn if drawn and any(line in drawn.artists for line in ax.lines) else None
