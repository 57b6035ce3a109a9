"""A screen as sentences, a table of the leading markers, charts, and a listing of them all."""

from collections.abc import Iterator
from functools import partial

from rocwise.core.result import describe
from rocwise.features.screen.result import FALSE_DISCOVERY_RATE, Screen, ScreenedMarker
from rocwise.present.charts import ForestChart, LineChart, roc_chart
from rocwise.present.records import Cell, Column, Listing, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import term

N_LEADING = 10
N_DETAILED = 50

MARKER, P, Q = Message("screen.marker"), Message("screen.p"), Message("screen.q")
IN_CASES = Message("screen.in_cases")
DIRECTIONS = {"higher": Message("screen.higher"), "lower": Message("screen.lower")}
ORIENTED = Message("screen.oriented")


@describe.register
def _screen(found: Screen) -> list[Section]:
    tables = [_table(found, N_LEADING)]
    if len(found.markers) > N_LEADING:
        tables.append(_table(found, N_DETAILED, detail=True))
    section = Section(
        title=Message("screen.title", n=len(found.markers), truth=found.sample.truth),
        answer=list(_answer(found)),
        notes=found.notes,
        data=words.data_table(found.sample),
        tables=tables,
        methods=list(_methods(found)),
        charts={"forest": partial(_forest, found), "roc": partial(_roc_chart, found)},
        reported=["forest", "roc"],
        listings=[
            Listing(Message("screen.every"), partial(_every, found), _footnotes(found), in_csv=True)
        ],
    )
    return [section]


def _answer(found: Screen) -> Iterator[Message]:
    best, selected = found.markers[0], found.selected
    counted = {"n": found.n_discoveries, "total": len(found.markers), "rate": FALSE_DISCOVERY_RATE}
    yield Message("screen.discoveries" if found.n_discoveries else "screen.no_discovery", **counted)
    apparent = words.stated(best.auc, "index")
    if selected is None:
        yield Message("screen.best_unchecked", name=_directed(best), apparent=apparent)
        return
    expected = words.stated(selected.auc, "index")
    yield Message("screen.best", name=_directed(best), expected=expected, apparent=apparent)
    if selected.n_same < selected.n_folds:
        yield Message("screen.chosen_again", n=selected.n_same, total=selected.n_folds)


def _directed(marker: ScreenedMarker) -> Message:
    key = "screen.named_higher" if marker.direction == "higher" else "screen.named_lower"
    return Message(key, name=marker.name)


def _footnotes(found: Screen) -> list[Text]:
    if found.n_guarded:
        return [ORIENTED, Message("screen.q_guarded", n=found.n_guarded)]
    return [ORIENTED]


def _table(found: Screen, most: int, *, detail: bool = False) -> Table:
    shown = found.markers[:most]
    header: list[Text] = [MARKER, IN_CASES, Message("screen.apparent_auc"), P, Q]
    rows: list[list[Cell]] = [
        [
            marker.name,
            DIRECTIONS[marker.direction],
            words.number(marker.auc, "index"),
            Number(marker.p_value, "p"),
            Number(marker.q_value, "p"),
        ]
        for marker in shown
    ]
    if any(x.n_cases + x.n_controls < found.sample.n_analysed for x in shown):
        header += [term("cases"), term("controls")]
        for row, marker in zip(rows, shown, strict=True):
            row += [Number(marker.n_cases, "count"), Number(marker.n_controls, "count")]
    footnotes = _footnotes(found)
    if len(shown) < len(found.markers):
        footnotes.append(Message("screen.the_rest"))
    title = words.with_level(_leading(found, len(shown)), shown[0].auc.confidence_level)
    return Table(title, header, rows, footnotes, detail=detail)


def _leading(found: Screen, n: int) -> Message:
    total = len(found.markers)
    return Message("screen.leading", n=n, total=total) if n < total else Message("screen.ranked")


def _every(found: Screen) -> list[Column]:
    markers = found.markers
    return [
        Column(MARKER, [x.name for x in markers]),
        Column(IN_CASES, [DIRECTIONS[x.direction] for x in markers]),
        Column(Message("screen.apparent_auc"), [x.auc.value for x in markers], "index"),
        Column(Message("saving.lower"), [x.auc.low for x in markers], "index"),
        Column(Message("saving.upper"), [x.auc.high for x in markers], "index"),
        Column(P, [x.p_value for x in markers], "p"),
        Column(Q, [x.q_value for x in markers], "p"),
        Column(term("cases"), [x.n_cases for x in markers], "count"),
        Column(term("controls"), [x.n_controls for x in markers], "count"),
    ]


def _methods(found: Screen) -> Iterator[Message]:
    sample = found.sample
    yield methods.SOFTWARE
    yield methods.sentence("classes", **vars(sample))
    if sample.n_patients is not None:
        yield methods.sentence("clusters", n=sample.n_patients)
    yield Message("screen.methods_markers", n=len(found.markers))
    yield from dict.fromkeys(said for each in found.leaders for said in methods.of_auc(each))
    yield Message("screen.methods_q")
    if found.n_guarded:
        yield Message("screen.q_guarded", n=found.n_guarded)
    if found.selected is not None:
        seed = found.leaders[0].settings.plan.seed
        yield Message("screen.methods_selection", n=found.selected.n_folds, seed=seed)


def _caption(found: Screen) -> list[Text]:
    return [*words.caption(found.sample), Message("screen.caption")]


def _forest(found: Screen) -> ForestChart:
    shown = found.markers[:N_LEADING]
    level = shown[0].auc.confidence_level
    rows: list[tuple[Text, Number]] = [(_directed(x), words.number(x.auc, "index")) for x in shown]
    panels = [ForestChart.Panel(words.with_level(Message("screen.apparent_auc"), level), rows, 0.5)]
    if found.expected_auc is not None:
        best = [(Message("screen.the_best"), words.number(found.expected_auc, "index"))]
        axis = words.with_level(Message("screen.expected_auc"), level)
        panels.append(ForestChart.Panel(axis, best, 0.5))
    return ForestChart(_leading(found, len(shown)), _caption(found), panels)


def _roc_chart(found: Screen) -> LineChart:
    lines = [
        curves.line(curve, curves.with_auc(_directed(marker), curve))
        for curve, marker in zip(found.leaders, found.markers, strict=False)
    ]
    return roc_chart(_leading(found, len(lines)), _caption(found), lines)
