"""Mean precision-recall curves."""

from collections.abc import Iterator
from functools import partial

from rocwise.core.estimate import Estimate
from rocwise.core.result import describe
from rocwise.features.crossval.precision import FoldPrecision, MeanPrecision
from rocwise.features.crossval.view import charts
from rocwise.present.charts import Axis, Guide, Line, LineChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import curves, words
from rocwise.views.words import term

TITLE = Message("crossval.precision_title")


@describe.register
def _precision(found: FoldPrecision) -> list[Section]:
    said = list(methods(found.average_precision))
    if found.stated:
        said.append(Message("areas.method_precision_stated"))
    if found.sample.weights:
        said.append(Message("weights.method", column=found.sample.weights))
    section = Section(
        title=TITLE,
        answer=[text for name, each in found.models.items() for text in answer(name, each)],
        notes=found.notes,
        data=words.data_table(found.sample),
        tables=[_table(found)],
        methods=said,
        charts={"precision-recall": partial(chart, found)},
        reported=["precision-recall"],
    )
    return [section]


def answer(name: str, model: MeanPrecision) -> Iterator[Text]:
    mean = words.stated(model.average_precision, "index")
    if model.test is None:
        yield Message("crossval.answer_precision", name=name, mean=mean)
    else:
        test = words.stated(model.test.average_precision, "index")
        yield Message("crossval.answer_precision_test", name=name, mean=mean, test=test)


def methods(estimate: Estimate) -> Iterator[Message]:
    yield Message("areas.method_precision")
    yield Message("crossval.method_precision", level=estimate.confidence_level)


def _prevalence(found: FoldPrecision) -> Message:
    key = "areas.at_stated" if found.stated else "areas.at_own"
    return Message("crossval.precision_is", at=Message(key, prevalence=found.prevalence))


def _table(found: FoldPrecision) -> Table:
    header: list[Text] = ["", Message("crossval.mean"), Message("crossval.sd")]
    rows: list[list[Cell]] = []
    for name, each in found.models.items():
        rows.append([name, words.number(each.average_precision, "index"), Number(each.sd, "index")])
        if each.test is not None:
            rows[-1].append(words.number(each.test.average_precision, "index"))
    if len(rows[0]) > len(header):
        header.append(charts.TEST_SET)
    title = words.with_level(term("average_precision"), found.average_precision.confidence_level)
    return Table(title, header, rows, [_prevalence(found)])


def chart(found: FoldPrecision) -> LineChart:
    def legend(name: Text, area: Estimate) -> Text:
        return Message("crossval.with_precision", name=name, area=words.stated(area, "index"))

    (name, first), *others = found.models.items()
    if others:
        lines = [
            Line(legend(name, each.average_precision), *each.outline[:2])
            for name, each in found.models.items()
        ]
    else:
        outlines = ((first.outline[0], heights) for heights in first.heights)
        lines = list(charts.fold_lines(outlines, len(first.by_fold)))
        lines.append(charts.with_spread(legend(name, first.average_precision), *first.outline))
        if test := first.test:
            named = legend(charts.TEST_SET, test.average_precision)
            lines.append(Line(named, *test.steps(curves.DRAWN_POINTS)))
    baseline = Message("figures.baseline", prevalence=found.prevalence)
    return LineChart(
        TITLE,
        [*words.caption(found.sample), _prevalence(found)],
        Axis.proportion(Message("figures.recall")),
        Axis.proportion(Message("figures.precision")),
        lines,
        [Guide(baseline, "horizontal", found.prevalence)],
        square=True,
    )
