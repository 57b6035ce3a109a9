"""A curve as a sentence, a table's row and a line. Curves are thinned for drawing only."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rocwise.core.curve import CurveData
from rocwise.core.study import Sample
from rocwise.present.charts import Line, Mark, Ribbon
from rocwise.present.records import Cell, Number, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label, term

DRAWN_POINTS = 1200


def line(
    curve: CurveData,
    name: Text | None,
    marks: Sequence[Mark] = (),
    ribbon: Ribbon | None = None,
    count: int = DRAWN_POINTS,
) -> Line:
    x, y = curve.outline(count)
    return Line(name, x, y, ribbon=ribbon, marks=marks)


def pointwise_ribbon(curve: CurveData) -> Ribbon:
    return Ribbon(label("band_pointwise", level=curve.settings.level), *curve.pointwise_band)


def with_auc(name: Text, curve: CurveData) -> Text:
    return label("with_auc", name=name, auc=words.stated(curve.auc, "index"))


def direction(curve: CurveData) -> Message:
    return words.direction(curve.marker_name, curve.scale.direction)


def caption(curve: CurveData) -> list[Text]:
    return [*words.caption(curve.sample), direction(curve)]


def data_table(curve: CurveData) -> Table:
    return words.data_table(curve.sample, [direction(curve)])


def _directions(curves: Sequence[CurveData]) -> list[Text]:
    names: dict[str, dict[str, None]] = {}
    for curve in curves:
        names.setdefault(curve.scale.direction, {})[curve.marker_name] = None
    return [words.direction(list(own), way) for way, own in names.items()]


def data_of(curves: Sequence[CurveData]) -> Table:
    """Say who was analysed for several curves: the fullest sample, and how the others differ."""
    fullest = max(curves, key=lambda curve: curve.sample.n_analysed)
    facts = words.data_table(fullest.sample, _directions(curves))
    others = [
        (curve.name, words.caption(curve.sample)[0])
        for curve in curves
        if curve.sample != fullest.sample
    ]
    prose = [*facts.prose, *(words.pair(name, sizes) for name, sizes in others)]
    return replace(facts, rows=[*facts.rows, *others], prose=prose)


def caption_of(curves: Sequence[CurveData]) -> list[Text]:
    names: dict[Sample, list[str]] = {}
    for curve in curves:
        names.setdefault(curve.sample, []).append(curve.name)
    said: list[Text] = []
    for sample, own in names.items():
        sizes, *dropped = words.caption(sample)
        said += [label("pair", first=own, second=sizes) if len(names) > 1 else sizes, *dropped]
    return [*said, *_directions([curve for curve in curves if curve.scale.direction == "lower"])]


def auc_sentence(curve: CurveData) -> Message:
    below = any(note.code == "auc_below_half" for note in curve.notes)
    key = "answers.auc_below_chance" if below else "answers.auc"
    return Message(key, name=curve.name, auc=words.stated(curve.auc, "index"))


def auc_table(curves: Sequence[CurveData], *, detail: bool = False) -> Table:
    rows: list[list[Cell]] = [
        [
            curve.name,
            Number(curve.sample.n_cases, "count"),
            Number(curve.sample.n_controls, "count"),
            words.number(curve.auc, "index"),
            Number(math.nan if curve.auc.se is None else curve.auc.se, "index"),
        ]
        for curve in curves
    ]
    header: list[Text] = ["", term("cases"), term("controls"), term("auc"), label("se")]
    title = words.with_level(label("auc_title"), curves[0].auc.confidence_level)
    return Table(title, header, rows, detail=detail)
