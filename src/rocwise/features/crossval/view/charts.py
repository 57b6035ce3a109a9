"""Folds and their means as lines."""

from collections.abc import Iterable, Iterator

from rocwise.core.estimate import Estimate
from rocwise.features.crossval.folds import Folds
from rocwise.features.crossval.held_out import HeldOut
from rocwise.features.crossval.summary import mean_outline
from rocwise.present.charts import Line, Ribbon
from rocwise.stats.numerics import Floats
from rocwise.text import Message, Text
from rocwise.views import curves, words

TEST_SET = Message("crossval.test_set")


def fold_lines(outlines: Iterable[tuple[Floats, Floats]], n_folds: int) -> Iterator[Line]:
    for index, (x, y) in enumerate(outlines):
        yield Line(None if index else Message("crossval.each_fold", n=n_folds), x, y, "fold")


def with_spread(name: Text, x: Floats, mean: Floats, sd: Floats) -> Line:
    low, high = (mean - sd).clip(0, 1), (mean + sd).clip(0, 1)
    return Line(name, x, mean, ribbon=Ribbon(Message("crossval.spread"), x, low, high))


def one_model(folds: Folds, mean_name: Text) -> list[Line]:
    count = max(6000 // len(folds.folds), 40)
    lines = list(fold_lines((c.data.outline(count) for c in folds.folds), len(folds.folds)))
    legend = Message("crossval.mean_legend", name=mean_name, auc=folds.auc.value, sd=folds.auc_sd)
    lines.append(with_spread(legend, *mean_outline(folds.held_out)))
    if folds.test is not None:
        lines.append(curves.line(folds.test.data, curves.with_auc(TEST_SET, folds.test.data)))
    return lines


def mean_line(name: Text, held_out: HeldOut, auc: Estimate) -> Line:
    x, mean, _ = mean_outline(held_out)
    return Line(words.label("with_auc", name=name, auc=words.stated(auc, "index")), x, mean)
