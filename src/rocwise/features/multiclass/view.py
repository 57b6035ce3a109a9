"""Several classes as sentences, tables and charts."""

from collections.abc import Iterator, Sequence, Sized
from functools import partial
from typing import Any, Protocol, TypeVar

from rocwise.columns.spelling import spell
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.result import describe
from rocwise.features.multiclass.result import Multiclass, Pairs
from rocwise.present.charts import ForestChart, LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term

MOST_DRAWN = 10
MOST_LISTED = 12
MOST_PAIRS = 45

TITLES = {
    "classes": "multiclass.title_classes",
    "labels": "multiclass.title_labels",
    "stages": "multiclass.title_stages",
}
CURVES = {
    "classes": Message("multiclass.curves_classes"),
    "labels": Message("multiclass.curves_labels"),
    "stages": Message("multiclass.curves_stages"),
}
MEANS = {
    "macro": Message("multiclass.macro"),
    "weighted": Message("multiclass.weighted"),
    "pairwise": Message("multiclass.pairwise"),
}


class _HasAuc(Protocol):
    @property
    def auc(self) -> Estimate: ...


Judged = TypeVar("Judged", bound=_HasAuc)


@describe.register
def _multiclass(found: Multiclass) -> list[Section]:
    first, listed = _curves(found)[0], weakest(_curves(found), MOST_LISTED)
    tables = [_table(found, listed)]
    if len(listed) < len(found.curves):
        tables.append(_table(found, _curves(found), detail=True))
    if found.pairs is not None:
        few_stages = found.kind == "stages" and len(found.pairs) <= MOST_LISTED
        tables.append(_pairs_table(found, found.pairs, detail=not few_stages))
    section = Section(
        title=Message(
            TITLES[found.kind], truth=found.truth, n=len(found.sizes), name=first.marker_name
        ),
        answer=list(_answer(found)),
        notes=found.notes,
        data=_data(found, first),
        tables=tables,
        methods=list(_methods(found, first)),
        charts={"roc": partial(_roc_chart, found), "forest": partial(_forest, found)},
        reported=["roc"],
    )
    return [section]


def _curves(found: Multiclass) -> list[CurveData]:
    return [curve.data for curve in found.curves.values()]


def weakest(every: Sequence[Judged], most: int) -> Sequence[Judged]:
    """Take everything in its own order or, of too many, those with the lowest AUCs."""
    return every if len(every) <= most else sorted(every, key=lambda x: x.auc.value)[:most]


def of_many(shown: Sized, every: Sized) -> list[Text]:
    """Say that only the weakest are shown, if so."""
    if len(shown) == len(every):
        return []
    return [Message("multiclass.weakest_shown", n=len(shown), total=len(every))]


def _means(found: Multiclass) -> list[tuple[Text, Estimate]]:
    estimates = (found.macro, found.weighted, found.pairwise)
    return [(name, x) for name, x in zip(MEANS.values(), estimates, strict=True) if x is not None]


def _answer(found: Multiclass) -> Iterator[Message]:
    if found.macro is not None:
        lowest, mean = weakest(_curves(found), 1)[0], words.stated(found.macro, "index")
        yield Message("multiclass.answer_macro", auc=mean)
        auc = words.stated(lowest.auc, "index")
        yield Message("multiclass.answer_weakest", name=lowest.name, auc=auc)
    elif found.pairwise is not None:
        name, auc = _curves(found)[0].marker_name, words.stated(found.pairwise, "index")
        yield Message("multiclass.answer_stages", name=name, auc=auc)
    if found.pairs is not None and len(found.pairs) > 1:
        (pair,) = found.pairs.hardest(1)
        auc = words.stated(found.pairs[pair], "index")
        yield Message("multiclass.answer_hardest", pair=_pair_name(pair), auc=auc)


def _pair_name(pair: tuple[Any, Any]) -> Message:
    return Message("multiclass.versus", first=spell(pair[0]), second=spell(pair[1]))


def _data(found: Multiclass, first: CurveData) -> Table:
    sample = first.sample
    rows: list[list[Cell]] = []
    prose: list[Text] = []
    if found.kind == "stages":
        sizes = [Message("multiclass.size", label=spell(x), n=n) for x, n in found.sizes.items()]
        rows.append([Message("multiclass.stages"), Message("multiclass.listed", items=sizes)])
        rows.append([label("direction"), _direction(first)])
        prose += [Message("multiclass.included_stages", sizes=sizes), _direction(first)]
    if found.kind == "labels":  # each has its own rows, which the table counts
        rows.append([label("rows"), Number(sample.n_read, "count")])
        opening: list[Text] = [Message("multiclass.included", n=sample.n_read)]
    else:
        counted = {"n_read": sample.n_read, "n_dropped": sample.n_dropped, "n": sample.n_analysed}
        rows.append([label("rows"), label("rows_used", **counted)])
        opening = [Message("multiclass.included", n=sample.n_analysed)]
        opening += words.excluded(sample.n_read, sample.n_dropped)
    if sample.n_patients is not None:
        rows.append([label("patients"), Number(sample.n_patients, "count")])
    return Table(label("data"), (), rows, prose=[*opening, *prose])


def _direction(curve: CurveData) -> Message:
    if curve.scale.direction == "higher":
        return Message("multiclass.direction_higher", name=curve.marker_name)
    return Message("multiclass.direction_lower", name=curve.marker_name)


def _table(found: Multiclass, shown: Sequence[CurveData], *, detail: bool = False) -> Table:
    rows: list[list[Cell]] = [
        [
            each.name,
            words.number(each.auc, "index"),
            Number(each.sample.n_cases, "count"),
            Number(each.sample.n_controls, "count"),
            each.marker_name,
        ]
        for each in shown
    ]
    if not detail:
        rows += [[name, words.number(x, "index"), "", "", ""] for name, x in _means(found)]
    header: list[Text] = [
        "",
        term("auc"),
        term("cases"),
        term("controls"),
        Message("multiclass.score"),
    ]
    title: Text = Message("multiclass.every_curve") if detail else CURVES[found.kind]
    title = words.with_level(title, shown[0].auc.confidence_level)
    return Table(title, header, rows, of_many(shown, found.curves), detail=detail)


def _pairs_table(found: Multiclass, pairs: Pairs, *, detail: bool) -> Table:
    shown = list(pairs) if len(pairs) <= MOST_PAIRS else pairs.hardest(MOST_PAIRS)
    rows: list[list[Cell]] = [[_pair_name(x), words.number(pairs[x], "index")] for x in shown]
    title = words.with_level(Message("multiclass.pairs"), pairs.level)
    return Table(title, ["", term("auc")], rows, of_many(shown, pairs), detail=detail)


def _methods(found: Multiclass, first: CurveData) -> Iterator[Message]:
    yield methods.SOFTWARE
    if found.kind == "stages":
        yield Message("multiclass.methods_stages", name=first.marker_name, truth=found.truth)
        yield _direction(first)
    elif found.kind == "classes":
        yield Message("multiclass.methods_classes", truth=found.truth)
    else:
        yield Message("multiclass.methods_labels")
    if found.kind != "labels" and first.sample.n_dropped:
        yield methods.sentence("missing_some", name=found.truth, n=first.sample.n_dropped)
    if first.sample.n_patients is not None:
        yield methods.sentence("clusters", n=first.sample.n_patients)
    yield from dict.fromkeys(said for each in _curves(found) for said in methods.of_auc(each))
    yield Message("multiclass.methods_means")


def _caption(found: Multiclass, shown: Sequence[CurveData]) -> list[Text]:
    name, mean = _means(found)[0]
    said: list[Text] = [Message("multiclass.caption", mean=name, auc=words.stated(mean, "index"))]
    if found.kind != "labels" and shown[0].sample.n_dropped:
        said.append(label("caption_dropped", n=shown[0].sample.n_dropped))
    return [*said, *of_many(shown, found.curves)]


def _roc_chart(found: Multiclass) -> LineChart:
    shown = weakest(_curves(found), MOST_DRAWN)
    lines = [curves.line(each, curves.with_auc(each.name, each)) for each in shown]
    title: Text = CURVES[found.kind]
    if found.kind == "stages":
        title = words.pair(shown[0].marker_name, title)
    return roc_chart(title, _caption(found, shown), lines)


def _forest(found: Multiclass) -> ForestChart:
    shown = weakest(_curves(found), 2 * MOST_LISTED)
    named: list[tuple[Text, Estimate]] = [*((x.name, x.auc) for x in shown), *_means(found)]
    rows = [(name, words.number(auc, "index")) for name, auc in named]
    axis = words.with_level(term("auc"), shown[0].auc.confidence_level)
    return ForestChart(
        CURVES[found.kind], _caption(found, shown), [ForestChart.Panel(axis, rows, 0.5)]
    )
