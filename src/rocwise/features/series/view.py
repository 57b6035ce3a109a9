"""Tests alone, in series and in parallel, in one table."""

from collections.abc import Sequence
from functools import partial

from rocwise.core.result import describe
from rocwise.features.series.series import CombinedTests
from rocwise.features.tables.view import cells
from rocwise.features.tables.view.methods import of_intervals, prevalence_footnotes
from rocwise.present.charts import ForestChart
from rocwise.present.records import Section, Table
from rocwise.text import Message, Text
from rocwise.views import methods, words
from rocwise.views.words import term

MEASURES = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative", "youden")


@describe.register
def _combined_tests(both: CombinedTests) -> list[Section]:
    names = [test.name for test in both.tests]
    labels: list[Text] = [f"{test.name} {test.criterion or ''}".strip() for test in both.tests]
    labels += [Message("series.series"), Message("series.parallel")]
    title = Message("series.title", names=names)
    level = both.series.measured.settings.level
    table = Table(
        words.with_level(title, level),
        ["", *map(term, MEASURES)],
        [
            [label, *(cells.measure_cell(point, name) for name in MEASURES)]
            for label, point in zip(labels, both.points, strict=True)
        ],
        [Message("series.footnote"), *prevalence_footnotes(both.series)],
        minor_columns=range(3, 8),
    )
    presets = [
        Message("cutoffs.method_preset", name=test.name, criterion=test.criterion)
        for test in both.tests
        if test.cutoff is not None
    ]
    unsure = any(test.inconclusive for test in both.tests)
    section = Section(
        title=title,
        answer=[
            Message("series.answer_series", **cells.stated_rates(both.series)),
            Message("series.answer_parallel", **cells.stated_rates(both.parallel)),
        ],
        notes=both.notes,
        data=words.data_table(both.sample),
        tables=[table],
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(both.sample, " + ".join(map(str, names))),
            *presets,
            Message("series.method"),
            *([Message("series.method_inconclusive")] if unsure else []),
            *of_intervals(both.series),
        ],
        charts={"forest": partial(_forest, both, table.title, labels)},
        reported=["forest"],
    )
    return [section]


def _forest(both: CombinedTests, title: Text, labels: Sequence[Text]) -> ForestChart:
    panels = []
    for name in ("sensitivity", "specificity"):
        rates = [words.number(point.measured.estimates[name], "percent") for point in both.points]
        panels.append(ForestChart.Panel(term(name), list(zip(labels, rates, strict=True)), None))
    return ForestChart(title, [Message("series.footnote"), *words.caption(both.sample)], panels)
