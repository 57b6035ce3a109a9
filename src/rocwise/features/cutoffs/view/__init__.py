"""How a marker's curve is shown, with any cutoffs on it."""

from collections.abc import Sequence
from functools import partial

from rocwise.core.curve import CurveData
from rocwise.core.result import describe
from rocwise.features.cutoffs.cutoffs import Cutoffs
from rocwise.features.cutoffs.point import CurvePoint
from rocwise.features.cutoffs.view import charts, sentences, tables
from rocwise.features.tables.point import AtPrevalence
from rocwise.features.tables.view import teaching
from rocwise.features.tables.view.framing import Framing, frame, framing_of
from rocwise.features.tables.view.methods import BAYES
from rocwise.present.records import Section
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words


@describe.register
def _cutoffs(cutoffs: Cutoffs) -> list[Section]:
    return [section(cutoffs[0].curve, cutoffs.notes, cutoffs.points, cutoffs.projections)]


@frame.register
def _on_curve(point: CurvePoint) -> Framing:
    caption: list[Text] = [sentences.caption(point), *sentences.chosen_caption([point])]
    return Framing(
        answer=sentences.answer(point),
        methods=[*methods.of_curve(point.curve), *sentences.methods_of([point])],
        columns={Message("tables.estimate_column"): point},
        name=sentences.name(point),
        data=curves.data_table(point.curve),
        caption=[*caption, *words.caption(point.sample)],
        footnotes=sentences.provenance([point]),
        chosen_cutoff=tables.cutoff_interval_cell(point) if point.cutoff_interval else None,
        charts=charts.of(point.curve, [point]),
    )


def section(
    curve: CurveData,
    notes: Sequence[Message],
    points: Sequence[CurvePoint] = (),
    projections: Sequence[AtPrevalence] = (),
) -> Section:
    answer: list[Text] = [curves.auc_sentence(curve)]
    figures, reported = charts.of(curve, points), ["roc", "distribution"]
    described = [
        *methods.of_curve(curve),
        methods.sentence("band_pointwise", level=curve.settings.level),
        *sentences.methods_of(points),
    ]
    if points:
        answer.append(sentences.answer(points[0]))
        at = projections[0] if projections else None
        taught = at.point if at else points[0]
        figures |= teaching.charts(taught, at, framing_of(taught).caption)
    if projections:
        answer += teaching.sentences(projections[0])
        described.append(BAYES)
        reported.append("prevalence")
    return Section(
        title=words.label("curve_title", name=curve.name),
        answer=answer,
        notes=notes,
        data=curves.data_table(curve),
        tables=[
            curves.auc_table([curve], detail=bool(points)),
            *tables.of_points(points),
            *tables.of_projections(points, projections),
        ],
        methods=described,
        charts=figures,
        reported=reported,
        explorer=partial(charts.explorer, curve, points, projections),
    )
