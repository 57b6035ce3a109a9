"""The cross-validation of three or more classes."""

from collections.abc import Iterator, Sequence
from functools import partial

from rocwise.core.estimate import Estimate
from rocwise.core.result import describe
from rocwise.features.crossval.classes import MulticlassFolds
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.summary import mean_outline
from rocwise.features.crossval.view.charts import TEST_SET
from rocwise.features.crossval.view.folds import MEAN_NAMES, TITLE, methods_of
from rocwise.features.multiclass.view import (
    CURVES,
    MEANS,
    MOST_DRAWN,
    MOST_LISTED,
    of_many,
    weakest,
)
from rocwise.present.charts import Line, LineChart, roc_chart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import words
from rocwise.views.words import label, term


@describe.register
def _classes(found: MulticlassFolds) -> list[Section]:
    listed = _weakest(found, MOST_LISTED)
    tables = [_table(found, listed, detail=False)]
    if len(listed) < len(found.folds):
        tables.append(_table(found, _weakest(found, len(found.folds)), detail=True))
    section = Section(
        title=_title(found),
        answer=list(_answer(found)),
        notes=found.notes,
        tables=tables,
        methods=list(_methods(listed[0])),
        charts={"roc": partial(_chart, found)},
        reported=["roc"],
    )
    return [section]


def _title(found: MulticlassFolds) -> Text:
    return Message("crossval.of_model", name=found.name, text=TITLE) if found.name else TITLE


def _weakest(found: MulticlassFolds, most: int) -> Sequence[Folds]:
    return weakest(list(found.folds.values()), most)


def _answer(found: MulticlassFolds) -> Iterator[Message]:
    (lowest,) = _weakest(found, 1)
    yield Message(
        "multiclass.answer_folds", n=lowest.n_folds, auc=words.stated(found.macro, "index")
    )
    yield Message(
        "multiclass.answer_weakest", name=lowest.name, auc=words.stated(lowest.auc, "index")
    )
    if found.test is not None and found.test.macro is not None:
        yield Message("multiclass.answer_test", auc=words.stated(found.test.macro, "index"))


def _table(found: MulticlassFolds, shown: Sequence[Folds], *, detail: bool) -> Table:
    def row(name: Text, size: Cell, *aucs: Estimate | None) -> list[Cell]:
        return [name, size, *(words.number(auc, "index") for auc in aucs if auc is not None)]

    rows = [
        row(x.name, Number(x.sample.n_cases, "count"), x.auc, x.test.auc if x.test else None)
        for x in shown
    ]
    if not detail:
        for mean, name in MEANS.items():
            rows.append(row(name, "", getattr(found, mean), getattr(found.test, mean, None)))
    header: list[Text] = ["", term("cases"), MEAN_NAMES[shown[0].tuning]]
    if found.test is not None:
        header.append(TEST_SET)
    title: Text = (
        Message("multiclass.every_curve") if detail else words.pair(term("auc"), CURVES["classes"])
    )
    title = words.with_level(title, found.macro.confidence_level)
    return Table(title, header, rows, of_many(shown, found.folds), detail=detail)


def _methods(folds: Folds) -> Iterator[Message]:
    """Those of any one class, but for who its cases were."""
    of_one_class = ("classes", "missing_none", "method_test")
    yield from (said for said in methods_of(folds) if said.code not in of_one_class)
    yield Message("multiclass.methods_classes", truth=folds.sample.truth)
    if folds.test is not None:
        yield Message("multiclass.methods_test")
        yield Message("multiclass.methods_means")


def _chart(found: MulticlassFolds) -> LineChart:
    shown, lines = _weakest(found, MOST_DRAWN), []
    for folds in shown:
        rates, mean, _ = mean_outline(folds.held_out)
        lines.append(
            Line(
                label("with_auc", name=folds.name, auc=words.stated(folds.auc, "index")),
                rates,
                mean,
            )
        )
    caption = [
        Message("multiclass.caption_folds"),
        next(_answer(found)),
        *of_many(shown, found.folds),
    ]
    return roc_chart(_title(found), caption, lines)
