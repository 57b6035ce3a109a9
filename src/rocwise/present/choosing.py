"""Which one figure a set of sections gives. None of them is left out in silence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from rocwise.present.records import Section
from rocwise.text import InputError, Message

if TYPE_CHECKING:
    from rocwise.present.charts import Chart


def chosen_chart(sections: Sequence[Section], kind: str | None) -> "Chart":
    """Make the chart of a kind, by default the first. "dots:2" is the second that has that kind.

    A section in the body stands for the details. Where several still have the kind, their lines
    are drawn together if they share their axes.
    """
    kinds = list(dict.fromkeys(name for section in sections for name in section.charts))
    if not kinds:
        raise InputError("saving.no_figure")
    name, _, number = (kinds[0] if kind is None else str(kind)).partition(":")
    offering = [section for section in sections if name in section.charts]
    numbered = {str(place): section for place, section in enumerate(offering, 1)}
    if not offering or (number and number not in numbered):
        raise InputError("saving.unknown_kind", kind=str(kind), kinds=kinds)
    meant = [numbered[number]] if number else [s for s in offering if not s.detail] or offering
    first, *others = (section.charts[name]() for section in meant)
    if not others:
        return first
    if together := _overlaid([first, *others]):
        return together
    each = [
        Message("saving.numbered_kind", kind=f"{name}:{place}", title=section.title)
        for place, section in numbered.items()
    ]
    raise InputError("saving.several_of_a_kind", kind=name, each=each[:10])


def _overlaid(charts: Sequence["Chart"]) -> "Chart | None":
    from rocwise.present.charts import LineChart

    graphs = [chart for chart in charts if isinstance(chart, LineChart) and chart.square]
    if len(graphs) < len(charts) or any((g.x, g.y) != (graphs[0].x, graphs[0].y) for g in graphs):
        return None
    return replace(
        graphs[0],
        title=Message("saving.listed", titles=list(dict.fromkeys(g.title for g in graphs))),
        caption=list(dict.fromkeys(said for graph in graphs for said in graph.caption)),
        lines=[line for graph in graphs for line in graph.lines],
        guides=list(dict.fromkeys(guide for graph in graphs for guide in graph.guides)),
        histograms=(),
    )
