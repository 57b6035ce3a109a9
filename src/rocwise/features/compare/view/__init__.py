"""Markers or samples set against each other."""

from functools import partial

from rocwise.core.result import describe, unique
from rocwise.features.areas.view import precision_section
from rocwise.features.compare.comparison import Comparison
from rocwise.features.compare.precision import PrecisionRecalls
from rocwise.features.compare.view import charts, sentences, tables
from rocwise.features.compare.view.charts import overlay as overlay
from rocwise.features.compare.view.sentences import methods_of as methods_of
from rocwise.present.charts import Chart
from rocwise.present.records import Section, Table
from rocwise.text import Message
from rocwise.views import curves, methods, words


@describe.register
def _comparison(comparison: Comparison) -> list[Section]:
    return [section(comparison)]


@describe.register
def _precision_recalls(result: PrecisionRecalls) -> list[Section]:
    each = list(result.curves.values())
    caption = charts.caption([one.curve for one in each])
    return [precision_section(Message("compare.precision_title"), each, caption)]


def section(comparison: Comparison) -> Section:
    """Show a comparison: of whole curves, of partial areas, or at one point."""
    own, title = [curve.data for curve in comparison.curves], sentences.title(comparison)

    def precision_chart() -> Chart:
        return _precision_recalls(comparison.precision_recall())[0].charts["precision-recall"]()

    shown = [] if comparison.span else [curves.auc_table(own)]
    if comparison.partial_aucs:
        shown.append(tables.partial_aucs(comparison))
    shown.append(tables.differences(comparison))
    if comparison.curve_tests:
        shown.append(tables.curve_tests(comparison))
    overlaid = "partial" if comparison.span else "roc"
    return Section(
        title=title,
        answer=list(sentences.answer(comparison)),
        notes=unique(comparison.notes, *(area.notes for area in comparison.partial_aucs)),
        data=_data(comparison),
        tables=shown,
        methods=[
            *(each for curve in own for each in methods.of_curve(curve)),
            *methods_of(comparison),
        ],
        charts={
            overlaid: partial(overlay, comparison, title),
            "forest": partial(charts.forest, comparison),
            "precision-recall": precision_chart,
        },
        reported=[overlaid, "forest"],
    )


def _data(comparison: Comparison) -> Table:
    own = [curve.data for curve in comparison.curves]
    if all(curve.sample == own[0].sample for curve in own):
        return words.data_table(own[0].sample, unique(map(curves.direction, own)))
    rows = [
        [words.label("pair", first=curve.name, second=name), value]
        for curve in own
        for name, value in curves.data_table(curve).rows
    ]
    return Table(words.label("data"), (), rows)
