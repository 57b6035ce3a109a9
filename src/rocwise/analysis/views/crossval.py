"""The folds of a cross-validation, their mean and the test set."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from rocwise.analysis.estimate import Estimate
from rocwise.analysis.views import curve_charts, methods, words
from rocwise.analysis.views.words import label, term
from rocwise.present.charts import Line, Ribbon, RocChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.stats.folds import mean_curve
from rocwise.text import Message, Text

if TYPE_CHECKING:
    from rocwise.features.crossval.folds import Folds


def _word(name: str, /, **params: object) -> Message:
    return Message(f"crossval.{name}", **params)


def section(folds: "Folds") -> Section:
    return Section(
        title=_word("title"),
        answer=list(_answer(folds)),
        notes=folds.notes,
        data=words.data_table(folds.sample, [label(folds.folds[0].direction, name=folds.name)]),
        tables=[_summary(folds), _each(folds)],
        methods=list(_methods(folds)),
        charts={"roc": partial(_chart, folds)},
        reported=["roc"],
    )


def _answer(folds: "Folds") -> Iterator[Text]:
    key = "answer" if len(folds.folds) == folds.n_folds else "answer_some"
    counts = {"n": len(folds.folds), "total": folds.n_folds}
    yield _word(key, auc=words.stated(folds.auc, "index"), sd=folds.auc_sd, **counts)
    if folds.test is not None:
        yield _word("answer_test", auc=words.stated(folds.test.auc, "index"))
    if folds.tuning == "nested" and folds.gap is not None:
        yield _word("answer_gap", best=folds.best_score, gap=folds.gap)


def _mean_name(folds: "Folds") -> Message:
    return _word(f"mean_{folds.tuning}" if folds.tuning else "mean")


def _summary(folds: "Folds") -> Table:
    def row(name: Text, sizes: Iterable[float], auc: Estimate, spread: Cell) -> list[Cell]:
        return [
            name,
            *(Number(round(n), "count") for n in sizes),
            words.number(auc, "index"),
            spread,
        ]

    subjects = np.sum([fold.subjects(folds._study) for fold in folds._used], axis=0)
    rows = [row(_mean_name(folds), subjects, folds.auc, Number(folds.auc_sd, "index"))]
    if test := folds.test:
        rows.append(row(_word("test_set"), (test.n_cases, test.n_controls), test.auc, ""))
    header: list[Text] = ["", term("cases"), term("controls"), term("auc"), _word("sd")]
    title = words.with_level(label("auc_title"), folds.auc.confidence_level)
    return Table(title, header, rows, [_word("footnote")])


def _settings(params: Mapping[str, Any] | None) -> str:
    return ", ".join(
        f"{name}={' '.join(str(value).split())}" for name, value in (params or {}).items()
    )


def _each(folds: "Folds") -> Table:
    nested = folds.tuning == "nested"
    rows: list[list[Cell]] = [
        [
            fold.name,
            *(Number(n, "count") for n in (curve.n_cases, curve.n_controls)),
            Number(curve.auc.value, "index"),
            *[_settings(fold.params)] * nested,
        ]
        for fold, curve in zip(folds._used, folds.folds, strict=True)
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


def _methods(folds: "Folds") -> Iterator[Message]:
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


def _chart(folds: "Folds") -> RocChart:
    lines = []
    for index, curve in enumerate(folds.folds):
        drawn = curve_charts.line(curve, None, count=max(6000 // len(folds.folds), 40))
        lines.append(
            Line(
                None if index else _word("each_fold", n=len(folds.folds)), drawn.x, drawn.y, "fold"
            )
        )
    x, mean, sd = mean_curve([curve._tally for curve in folds.folds])
    spread = Ribbon(_word("spread"), x, (mean - sd).clip(0, 1), (mean + sd).clip(0, 1))
    named = _word("mean_legend", name=_mean_name(folds), auc=folds.auc.value, sd=folds.auc_sd)
    lines.append(Line(named, x, mean, ribbon=spread))
    if folds.test is not None:
        lines.append(
            curve_charts.line(folds.test, curve_charts.with_auc(_word("test_set"), folds.test))
        )
    return RocChart(_word("title"), [*words.caption(folds.sample), next(_answer(folds))], lines)
