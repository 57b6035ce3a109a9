"""The figures of a time-dependent analysis."""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.features.survival.marker import TimedMarker
from rocwise.features.survival.reading import exactly
from rocwise.features.survival.view import sentences
from rocwise.present.charts import (
    Axis,
    AxisRow,
    ErrorBars,
    Guide,
    Line,
    LineChart,
    Ribbon,
    roc_chart,
)
from rocwise.text import Message, Text, format_number
from rocwise.views import words
from rocwise.views.words import label, term

MOST_WITH_BANDS = 2
MOST_TICKS = 7


def of_marker(marker: TimedMarker) -> LineChart:
    """Draw one marker's curves, at all the stated times."""
    lines = [
        _curve(
            marker,
            time,
            Message(
                "survival.marker_when", name=marker.name, when=sentences.when(marker.sample, time)
            ),
        )
        for time in marker.auc
    ]
    title = Message("survival.curves_of", name=marker.name)
    return roc_chart(title, sentences.caption([marker]), lines)


def at_time(markers: Sequence[TimedMarker], time: float) -> LineChart:
    """Draw several markers' curves at one time."""
    when = sentences.when(markers[0].sample, time)
    lines = [
        _curve(each, time, Message("survival.marker_when", name=each.name, when=when))
        for each in markers
    ]
    return roc_chart(Message("survival.curves_at", when=when), sentences.caption(markers), lines)


def _curve(marker: TimedMarker, time: float, name: Text) -> Line:
    auc = words.stated(marker.auc[time], "index")
    return Line(label("with_auc", name=name, auc=auc), *marker.outline(time))


def over_time(markers: Sequence[TimedMarker]) -> LineChart:
    """Draw the AUC against time, with the numbers at risk under it."""
    last = max(float(marker.auc_over_time.time[-1]) for marker in markers)
    banded = len(markers) <= MOST_WITH_BANDS
    lowest = min(_lowest(marker, banded) for marker in markers)
    ticks, groups = _round_times(last), sentences.by_sample(markers)
    rows = [
        AxisRow(
            sentences.named_if(len(groups) > 1, names, Message("survival.at_risk")),
            [(time, format_number(marker.standing(time).n_at_risk, "count")) for time in ticks],
        )
        for names, marker in groups
    ]
    named_ticks = [(time, exactly(time)) for time in ticks]
    return LineChart(
        Message("survival.over_time_title"),
        sentences.caption(markers),
        Axis(markers[0].sample.time, "number", (0, 1.03 * last or 1), ticks=named_ticks),
        Axis(term("auc"), "number", (min(0.4, math.floor(10 * lowest) / 10), 1)),
        [_trace(marker, banded) for marker in markers],
        [Guide(Message("figures.chance"), "horizontal", 0.5)],
        rows=rows,
    )


def _lowest(marker: TimedMarker, with_band: bool) -> float:
    drawn = marker.auc_over_time.low if with_band else marker.auc_over_time.value
    return min(float(drawn.min()), *(auc.low for auc in marker.auc.values()))


def _trace(marker: TimedMarker, with_band: bool) -> Line:
    time, value, low, high = marker.auc_over_time
    band = Ribbon(label("band_pointwise", level=marker.settings.level), time, low, high)
    stated = [(time, auc.value, auc.low, auc.high) for time, auc in marker.auc.items()]
    points = ErrorBars(None, *np.transpose(stated))
    return Line(marker.name, time, value, ribbon=band if with_band else None, points=points)


def _round_times(last: float) -> list[float]:
    """Choose the axis' ticks here, so that each number at risk stands under one."""
    if not last:
        return [0.0]
    unit = 10 ** math.floor(math.log10(last / MOST_TICKS))
    step = next(unit * each for each in (1, 2, 5, 10, 20) if last / (unit * each) < MOST_TICKS)
    return [place * step for place in range(int(last / step) + 1)]
