"""All else about one marker: further measures, its figures and its explorer."""

from dataclasses import replace
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.pictures import every_cutoff
from rocwise.features.cutoffs.view import charts, tables
from rocwise.features.tables.view import teaching
from rocwise.features.tables.view.cells import style_of
from rocwise.features.tables.view.framing import framing_of
from rocwise.present.records import Column, Listing, Section
from rocwise.stats.measures import MEASURES, Cells
from rocwise.text import Message
from rocwise.views import curves, methods, words
from rocwise.views.words import term


def bare_curve(curve: CurveData) -> Section:
    return Section(
        title=words.label("curve_title", name=curve.name),
        answer=[curves.auc_sentence(curve)],
        notes=curve.notes,
        data=curves.data_table(curve),
        tables=[curves.auc_table([curve])],
        methods=[*methods.of_curve(curve), _band_method(curve)],
        charts=charts.of(curve, ()),
        reported=["roc", "dots"],
        explorer=partial(charts.explorer, curve, (), ()),
        listings=[_listing(curve)],
    )


def section(marker: Cutoffs, *, with_roc: bool) -> Section:
    """`with_roc` is for a marker whose own curve, with its band, the summary does not show."""
    curve, points, projections = marker.curve, marker.points, marker.projections
    at = projections[0] if projections else None
    taught = at.point if at else points[0]
    reported = ["roc"] if with_roc else []
    reported += ["dots", "tradeoff"] if curve.sample.weights else ["dots", "tradeoff", "flow"]
    reported += ["prevalence"] if at else []
    return Section(
        title=curve.name,
        data=curves.data_table(curve),
        tables=[
            curves.auc_table([curve]),
            *tables.of_points(points),
            *tables.expected(marker),
        ],
        methods=[_band_method(curve)],
        charts=charts.of(curve, points) | teaching.charts(taught, at, framing_of(taught).caption),
        reported=reported,
        explorer=partial(charts.explorer, curve, points, projections),
        listings=[_listing(curve)],
        detail=True,
    )


def figures_on_request(section: Section) -> Section:
    """Show nothing of a marker that is one of very many, but keep its figures and every cutoff."""
    return replace(section, data=None, tables=(), reported=(), explorer=None)


def _band_method(curve: CurveData) -> Message:
    return methods.sentence("band_pointwise", level=curve.settings.level)


def _listing(curve: CurveData) -> Listing:
    def columns() -> list[Column]:
        listed = every_cutoff(curve)
        return [
            Column(term("cutoff"), listed["cutoff"], "score"),
            *(Column(term(name), listed[name], "count") for name in Cells._fields),
            *(Column(term(name), listed[name], style_of(name)) for name in MEASURES),
        ]

    key = "cutoffs.footnote_at_or_above" if curve.scale.sign > 0 else "cutoffs.footnote_at_or_below"
    footnotes = [Message(key, name=curve.marker_name)]
    if curve.scale.grades:
        footnotes.append(Message("cutoffs.footnote_grade_numbers", grades=curve.scale.grades))
    return Listing(Message("cutoffs.every_cutoff"), columns, footnotes)
