"""What opens every output on markers: the answer, the main table and the ROC figure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.overview import Overview
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.rows import rows_of
from rocwise.features.cutoffs.view import charts, main_table, sentences, tables
from rocwise.features.description import view as description
from rocwise.features.tables.view import teaching
from rocwise.features.tables.view.cells import stated_rates
from rocwise.features.tables.view.methods import BAYES
from rocwise.present.charts import LineChart, roc_chart
from rocwise.present.records import Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, words

MOST_NAMED = 5  # markers in the title and the answer
MOST_DRAWN = 7


def section(overview: Overview) -> Section:
    markers, cohorts = overview.markers, overview.all_cohorts
    aucs, *more = _answer(overview)
    return Section(
        title=_title(markers),
        answer=[
            words.pair(Message("cutoffs.development"), aucs) if overview.validations else aucs,
            *more,
        ],
        # The table itself shows which rules coincide.
        notes=[note for note in overview.notes if note.code != "rows_coincide"],
        row_notes=["tied_cutoffs", "everyone_positive", "nobody_positive", "no_better_than_chance"],
        data=_data(overview),
        tables=[
            *_main_tables(overview),
            *tables.of_projections(cohorts),
            description.table([each.description for each in cohorts], detail=True),
        ],
        methods=[
            *(sentence for each in cohorts for sentence in sentences.of_marker(each.points)),
            *(BAYES for each in markers if each.projections),
            *(description.method(each.description) for each in markers),
            *([Message("cutoffs.method_validation")] if overview.validations else []),
        ],
        charts={"roc": partial(_chart, overview)},
        reported=["roc"],
    )


def _title(markers: Sequence[Cutoffs]) -> Text:
    if len(markers) > MOST_NAMED:
        return Message("cutoffs.title_many", n=len(markers))
    return Message("cutoffs.title", names=[each.curve.name for each in markers])


def _answer(overview: Overview) -> Iterator[Text]:
    markers, (best,) = overview.markers, overview.leading(1)
    first = rows_of(best.points)[0].point
    if len(markers) == 1:
        yield curves.auc_sentence(best.curve)
        yield sentences.answer(first)
    elif len(markers) <= MOST_NAMED:
        each = [Message("cutoffs.auc_for", **_named_auc(marker.curve)) for marker in markers]
        yield Message("cutoffs.answer_aucs", aucs=each)
    else:
        yield Message("cutoffs.answer_best", n=len(markers), **_named_auc(best.curve))
    if len(markers) > 1:
        yield sentences.answer_of(first)
    if validation := overview.validations.get(best):
        point = validation.points[0]
        yield Message(
            "cutoffs.answer_validation",
            name=best.curve.name,
            auc=words.stated(validation.auc, "index"),
            criterion=point.criterion,
            **stated_rates(point),
        )
    if len(markers) == 1 and best.projections:
        yield from teaching.sentences(overview.cohorts(best)[-1].projected_rows[0][1])


def _named_auc(curve: CurveData) -> dict[str, Text]:
    return {"name": curve.name, "auc": words.stated(curve.auc, "index")}


def _data(overview: Overview) -> Table:
    facts = curves.data_of([each.curve for each in overview.markers])
    if not overview.validations:
        return facts
    sample = max(
        (each.applied.curve.sample for each in overview.validations.values()),
        key=lambda s: s.n_analysed,
    )
    sizes = Message("cutoffs.cohort_sizes", **vars(sample))
    rows = [*facts.rows, [Message("cutoffs.validation"), sizes]]
    return replace(facts, rows=rows, prose=[*facts.prose, words.validated_in(sample)])


def _main_tables(overview: Overview) -> Iterator[Table]:
    """Intervals at different levels cannot stand under one title."""
    by_level: dict[float, list[Sequence[CurvePoint]]] = {}
    for cohort in overview.all_cohorts:
        for level in dict.fromkeys(point.measured.settings.level for point in cohort):
            alike = [point for point in cohort if point.measured.settings.level == level]
            by_level.setdefault(level, []).append(alike)
    for level, groups in by_level.items():
        listed = []
        for points in groups:
            curve = points[0].curve
            listed += main_table.rows(curve.name, curve.auc, curve.p_value, points)
        footnotes = _footnotes([point for points in groups for point in points], len(listed))
        if (own := groups[0][0].curve.settings.level) != level:
            footnotes.append(Message("cutoffs.footnote_auc_level", level=own))
        yield main_table.table(listed, level, footnotes)


def _footnotes(points: Sequence[CurvePoint], n_rows: int) -> list[Text]:
    footnotes = sentences.provenance(points)
    if n_rows < len(points):
        footnotes.append(Message("cutoffs.footnote_coinciding"))
    prevalences = {round(point.prevalence or 0, 12) for point in points}
    if len(prevalences) == 1:
        return [
            *footnotes,
            Message("cutoffs.footnote_own_prevalence", prevalence=prevalences.pop()),
        ]
    return [*footnotes, Message("cutoffs.footnote_own_prevalences")]


def _chart(overview: Overview) -> LineChart:
    markers = overview.leading(MOST_DRAWN)
    if len(markers) == 1 and not overview.validations:
        return charts.roc(markers[0].curve, markers[0].points)
    lines, drawn = [], []
    for marker in markers:
        for cohort in overview.cohorts(marker):
            curve, marks = (
                cohort.curve,
                charts.marks(cohort.points[:1]) if len(markers) == 1 else [],
            )
            line = curves.line(curve, curves.with_auc(curve.name, curve), marks)
            lines.append(replace(line, group=marker.curve.name) if overview.validations else line)
            drawn.append(curve)
    caption = curves.caption_of(drawn)
    if len(markers) < len(overview.markers):
        caption.append(
            Message("cutoffs.caption_leading", n=len(markers), total=len(overview.markers))
        )
    title = Message("cutoffs.curves_title", names=[each.curve.name for each in markers])
    return roc_chart(title, caption, lines)
