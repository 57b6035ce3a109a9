"""The folds of a cross-validation, their mean and the test set."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from rocwise.core.estimate import Estimate
from rocwise.core.result import describe
from rocwise.features.crossval.cutoff import FoldPoint
from rocwise.features.crossval.folds import Folds
from rocwise.features.cutoffs.view import sentences
from rocwise.features.tables.point import Point
from rocwise.features.tables.view.cells import stated_rates
from rocwise.features.tables.view.framing import Framing, frame
from rocwise.features.tables.view.methods import of_intervals
from rocwise.present.charts import Line, LineChart, Ribbon, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, methods, words
from rocwise.views.words import label, term


def _word(name: str, /, **params: object) -> Message:
    return Message(f"crossval.{name}", **params)


@describe.register
def _folds(folds: Folds) -> list[Section]:
    section = Section(
        title=_word("title"),
        answer=list(_answer(folds)),
        notes=folds.notes,
        data=words.data_table(
            folds.sample, [words.direction(folds.name, folds.scored.scale.direction)]
        ),
        tables=[_summary(folds), _each(folds)],
        methods=list(_methods(folds)),
        charts={"roc": partial(_chart, folds)},
        reported=["roc"],
    )
    return [section]


def _answer(folds: Folds) -> Iterator[Text]:
    key = "answer" if len(folds.folds) == folds.n_folds else "answer_some"
    counts = {"n": len(folds.folds), "total": folds.n_folds}
    yield _word(key, auc=words.stated(folds.auc, "index"), sd=folds.auc_sd, **counts)
    if folds.test is not None:
        yield _word("answer_test", auc=words.stated(folds.test.auc, "index"))
    if folds.tuning == "nested" and folds.gap is not None:
        yield _word("answer_gap", best=folds.best_score, gap=folds.gap)


def _mean_name(folds: Folds) -> Message:
    return _word(f"mean_{folds.tuning}" if folds.tuning else "mean")


def _summary(folds: Folds) -> Table:
    def row(name: Text, sizes: Iterable[float], auc: Estimate, spread: Cell) -> list[Cell]:
        return [
            name,
            *(Number(round(n), "count") for n in sizes),
            words.number(auc, "index"),
            spread,
        ]

    rows = [row(_mean_name(folds), folds.subjects_used, folds.auc, Number(folds.auc_sd, "index"))]
    if test := folds.test:
        rows.append(row(_word("test_set"), (test.n_cases, test.n_controls), test.auc, ""))
    header: list[Text] = ["", term("cases"), term("controls"), term("auc"), _word("sd")]
    title = words.with_level(label("auc_title"), folds.auc.confidence_level)
    return Table(title, header, rows, [_word("footnote")])


def _settings(params: Mapping[str, Any] | None) -> str:
    return ", ".join(
        f"{name}={' '.join(str(value).split())}" for name, value in (params or {}).items()
    )


def _each(folds: Folds) -> Table:
    nested = folds.tuning == "nested"
    rows: list[list[Cell]] = [
        [
            fold.name,
            *(Number(n, "count") for n in (curve.n_cases, curve.n_controls)),
            Number(curve.auc.value, "index"),
            *[_settings(fold.params)] * nested,
        ]
        for fold, curve in zip(folds.used, folds.folds, strict=True)
    ]
    header: list[Text] = [
        "",
        term("cases"),
        term("controls"),
        term("auc"),
        *[_word("parameters")] * nested,
    ]
    final = (
        [_word("final_parameters", params=_settings(folds.best_params))]
        if folds.best_params
        else []
    )
    return Table(_word("folds_title"), header, rows, final, detail=len(rows) > 30)


def _methods(folds: Folds) -> Iterator[Message]:
    yield methods.SOFTWARE
    yield from methods.of_sample(folds.sample, folds.name)
    yield _word(
        "method", n=folds.n_folds, repeats=folds.n_repeats, level=folds.auc.confidence_level
    )
    if folds.tuning:
        yield _word(f"method_{folds.tuning}")
    if folds.test is not None:
        method = words.method_name(folds.test.auc)
        yield _word("method_test", level=folds.test.auc.confidence_level, method=method)


def _chart(folds: Folds) -> LineChart:
    lines = []
    for index, curve in enumerate(folds.folds):
        drawn = curves.line(curve.data, None, count=max(6000 // len(folds.folds), 40))
        lines.append(
            Line(
                None if index else _word("each_fold", n=len(folds.folds)), drawn.x, drawn.y, "fold"
            )
        )
    x, mean, sd = folds.mean_outline
    spread = Ribbon(_word("spread"), x, (mean - sd).clip(0, 1), (mean + sd).clip(0, 1))
    named = _word("mean_legend", name=_mean_name(folds), auc=folds.auc.value, sd=folds.auc_sd)
    lines.append(Line(named, x, mean, ribbon=spread))
    if folds.test is not None:
        lines.append(
            curves.line(folds.test.data, curves.with_auc(_word("test_set"), folds.test.data))
        )
    return roc_chart(_word("title"), [*words.caption(folds.sample), next(_answer(folds))], lines)


@frame.register
def _across_folds(point: FoldPoint) -> Framing:
    if point.chosen:
        answer, caption, footnote = "answer_chosen", "caption_chosen", "footnote_chosen"
        method = _word("method_cutoff", rule=sentences.goal(point))
    else:
        answer, caption, footnote = "answer_preset", "caption_preset", "footnote_preset"
        method = sentences.fixed_in_advance(point)
    columns: dict[Text, Point] = {_word("cross_validated"): point}
    if point.test:
        columns[_word("test_set")] = point.test
    reading = Message("tables.positive_when", name=point.name, criterion=point.criterion)
    return Framing(
        answer=_word(
            answer, criterion=point.criterion, rule=point.asked.label, **stated_rates(point)
        ),
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(point.sample, point.name),
            method,
            *of_intervals(point),
        ],
        columns=columns,
        name=sentences.name(point),
        data=words.data_table(point.sample, [reading]) if point.sample else None,
        caption=[sentences.caption(point), _word(caption), *words.caption(point.sample)],
        footnotes=[_word(footnote)],
        brief=True,
    )
