"""Plotting a second ROC chart into an Axes adds its curves to those that are there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary, WeakSet

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from rocwise.present.charts import Line, RocChart
from rocwise.text import Message


@dataclass(frozen=True)
class Drawn:
    charts: Sequence[RocChart]
    artists: WeakSet[Artist]  # weak, because each refers to the Axes and would keep it alive
    owns_figure: bool

    def erase(self, ax: Axes) -> None:
        for artist in ax.get_children():
            if artist in self.artists:
                artist.remove()


_DRAWN: WeakKeyDictionary[Axes, Drawn] = WeakKeyDictionary()


def remember(ax: Axes, charts: Sequence[RocChart], older: set[Artist], owns_figure: bool) -> None:
    _DRAWN[ax] = Drawn(charts, WeakSet(set(ax.get_children()) - older), owns_figure)


def drawn_in(ax: Axes) -> Drawn | None:
    """The ROC charts in an Axes, unless the user has cleared it since."""
    drawn = _DRAWN.get(ax)
    return drawn if drawn and any(line in drawn.artists for line in ax.lines) else None


def merged(charts: Sequence[RocChart]) -> RocChart:
    """One chart of all the curves. Titles that differ move into the legend, to tell them apart."""
    caption = list(dict.fromkeys(text for chart in charts for text in chart.caption))
    if all(chart.title == charts[0].title for chart in charts):
        return RocChart(charts[0].title, caption, [line for c in charts for line in c.lines])
    lines = [_titled(line, chart) for chart in charts for line in chart.lines]
    return RocChart(Message("figures.roc_curves"), caption, lines)


def _titled(line: Line, chart: RocChart) -> Line:
    if line.label is None:
        return line
    return replace(line, label=Message("figures.named", name=chart.title, value=line.label))
