"""One model's folds, their mean and the test set."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rocwise.core.estimate import Estimate
from rocwise.core.result import describe
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.crossval.view import charts, precision
from rocwise.present.charts import LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import methods, words
from rocwise.views.words import label, term

TITLE = Message("crossval.title")
MEAN_NAMES = {
    None: Message("crossval.mean"),
    "nested": Message("crossval.mean_nested"),
    "fixed": Message("crossval.mean_fixed"),
}
MOST_FOLDS_SHOWN = 10


@describe.register
def _folds(folds: Folds) -> list[Section]:
    held_out, by_precision = folds.held_out, folds.scoring == "average_precision"
    section = Section(
        title=_named(folds, TITLE),
        answer=[answer(folds), *_more_answers(folds)],
        notes=folds.notes,
        data=words.data_table(
            folds.sample, [words.direction(held_out.name, held_out.scale.direction)]
        ),
        tables=[_summary(folds), each_fold(folds, detail=len(folds.folds) > MOST_FOLDS_SHOWN)],
        methods=[*methods_of(folds), *(precision.methods(folds.auc) if by_precision else ())],
        charts={
            "roc": partial(_chart, folds),
            "precision-recall": lambda: precision.chart(folds.precision_recall()),
        },
        reported=["roc", "precision-recall"] if by_precision else ["roc"],
    )
    return [section]


def _named(folds: Folds, text: Text) -> Text:
    """Put the model's name before a text, unless it is only that of a scoring method."""
    is_named = folds.name != folds.held_out.name or not folds.source.has_model
    return Message("crossval.of_model", name=folds.name, text=text) if is_named else text


def answer(folds: Folds) -> Message:
    key = "crossval.answer" if len(folds.folds) == folds.n_folds else "crossval.answer_some"
    auc = words.stated(folds.auc, "index")
    return Message(key, auc=auc, sd=folds.auc_sd, n=len(folds.folds), total=folds.n_folds)


def _more_answers(folds: Folds) -> Iterator[Text]:
    if folds.test is not None:
        yield Message("crossval.answer_test", auc=words.stated(folds.test.auc, "index"))
    if folds.scoring == "average_precision":
        yield from precision.answer(folds.name, folds.precision)
    if folds.tuning == "nested" and folds.gap is not None:
        yield Message("crossval.answer_gap", best=folds.best_score, gap=folds.gap)


def _summary(folds: Folds) -> Table:
    def row(name: Text, sizes: Sequence[float], auc: Estimate, spread: Cell) -> list[Cell]:
        counts = [Number(round(n), "count") for n in sizes]
        return [name, *counts, words.number(auc, "index"), spread]

    subjects, sd = folds.held_out.subjects_with_curves.tolist(), Number(folds.auc_sd, "index")
    rows = [row(MEAN_NAMES[folds.tuning], subjects, folds.auc, sd)]
    if test := folds.test:
        rows.append(row(charts.TEST_SET, (test.n_cases, test.n_controls), test.auc, ""))
    header: list[Text] = ["", term("cases"), term("controls"), term("auc"), Message("crossval.sd")]
    title = words.with_level(label("auc_title"), folds.auc.confidence_level)
    return Table(title, header, rows, [Message("crossval.footnote")])


def _settings(params: Mapping[str, Any] | None) -> str:
    return ", ".join(
        f"{name}={' '.join(str(value).split())}" for name, value in (params or {}).items()
    )


def each_fold(folds: Folds, *, detail: bool) -> Table:
    header: list[Text] = ["", term("cases"), term("controls"), term("auc")]
    rows: list[list[Cell]] = [
        [
            fold.name,
            Number(curve.sample.n_cases, "count"),
            Number(curve.sample.n_controls, "count"),
            Number(curve.auc.value, "index"),
        ]
        for fold, curve in folds.held_out.curves.items()
    ]
    if folds.tuning == "nested":
        header.append(Message("crossval.parameters"))
        for row, params in zip(rows, folds.params or (), strict=True):
            row.append(_settings(params))
    final = []
    if folds.best_params:
        final.append(Message("crossval.final_parameters", params=_settings(folds.best_params)))
    return Table(Message("crossval.folds_title"), header, rows, final, detail=detail)


def method_of_mean(held_out: HeldOut) -> Message:
    n, repeats = len(held_out.folds), held_out.n_repeats
    key = "crossval.design_once" if repeats == 1 else "crossval.design_repeated"
    design = Message(key, n=n, repeats=repeats)
    return Message("crossval.method", design=design, level=held_out.settings.level)


def methods_of(folds: Folds) -> Iterator[Message]:
    yield methods.SOFTWARE
    yield from methods.of_sample(folds.sample, folds.name)
    level = folds.auc.confidence_level
    yield method_of_mean(folds.held_out)
    if folds.tuning == "nested":
        yield Message("crossval.method_nested")
    if folds.tuning == "fixed":
        yield Message("crossval.method_fixed")
    if any(note.code == "weights_in_fit_only" for note in folds.notes):
        yield Message("crossval.method_weights_in_fit_only")
    if folds.test is not None:
        yield Message("crossval.method_test", level=level, method=words.method_name(folds.test.auc))


def _chart(folds: Folds) -> LineChart:
    lines = charts.one_model(folds, _named(folds, MEAN_NAMES[folds.tuning]))
    return roc_chart(_named(folds, TITLE), [*words.caption(folds.sample), answer(folds)], lines)
