"""Time-dependent ROC as sentences, tables and charts."""

from collections.abc import Callable
from functools import partial

from rocwise.core.result import describe
from rocwise.features.survival.marker import TimedMarker
from rocwise.features.survival.survival_roc import SurvivalRoc
from rocwise.features.survival.view import charts, sentences, tables
from rocwise.present.charts import Chart
from rocwise.present.records import Section
from rocwise.text import Message

MOST_CURVES_REPORTED = 4


@describe.register
def _survival_roc(found: SurvivalRoc) -> list[Section]:
    markers = list(found.markers.values())
    # One marker shows all its times in one figure; several markers get a figure for each time.
    figures: dict[str, Callable[[], Chart]] = {"roc": partial(charts.of_marker, markers[0])}
    if len(markers) > 1:
        for place, time in enumerate(found.times, start=1):
            figures["roc" if place == 1 else f"roc-{place}"] = partial(
                charts.at_time, markers, time
            )
    reported = [*list(figures)[:MOST_CURVES_REPORTED], "auc"]
    section = Section(
        title=Message("survival.title", names=list(found.markers)),
        answer=[*map(sentences.answer, markers)],
        notes=found.notes,
        data=tables.data(markers),
        tables=[
            tables.aucs(markers),
            tables.concordances(markers),
            *tables.differences(found),
            tables.cutoffs(markers),
            tables.follow_up(markers),
        ],
        methods=list(sentences.methods_of(found)),
        charts={**figures, "auc": partial(charts.over_time, markers)},
        reported=reported,
        listings=[tables.over_time(marker) for marker in markers],
    )
    drawn_apart = len(markers) > 1 and len(found.times) > 1
    return [section, *(_details(marker, drawn_apart) for marker in markers)]


def _details(marker: TimedMarker, with_figure: bool) -> Section:
    return Section(
        title=marker.name,
        tables=[tables.predictive(marker)],
        charts={"roc": partial(charts.of_marker, marker)},
        reported=["roc"] if with_figure else [],
        detail=True,
    )
