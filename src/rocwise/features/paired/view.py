"""Two yes/no tests set against each other."""

from functools import partial

from rocwise.core.result import describe
from rocwise.features.paired.paired_tests import PairedTests
from rocwise.present.charts import ForestChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text
from rocwise.views import methods, words
from rocwise.views.words import label, term


@describe.register
def _paired_tests(both: PairedTests) -> list[Section]:
    first, second = (test.name for test in both.tests)
    gaps = {name: getattr(both, name) for name in ("sensitivity", "specificity")}
    level, name = (
        both.sensitivity.difference.confidence_level,
        label("minus", first=first, second=second),
    )
    rows: list[list[Cell]] = [
        [
            term(measure),
            Number(gap.n, "count"),
            *(Number(rate, "percent") for rate in (gap.first, gap.second)),
            Message("paired.versus", first=gap.only_first, second=gap.only_second),
            words.number(gap.difference, "percent"),
            Number(gap.p_value, "p"),
        ]
        for measure, gap in gaps.items()
    ]
    header: list[Text] = [
        "",
        "n",
        first or "",
        second or "",
        Message("paired.discordant"),
        label("difference"),
        "p",
    ]
    panel = ForestChart.Panel(
        name, [(term(m), words.number(g.difference, "percent")) for m, g in gaps.items()], 0
    )
    title = Message("paired.tests_title")
    section = Section(
        title=title,
        answer=[
            Message(
                "answers.difference",
                area=term(measure),
                first=first,
                second=second,
                difference=words.stated(gap.difference, "percent"),
                p=words.p_value(gap.p_value),
            )
            for measure, gap in gaps.items()
        ],
        notes=both.notes,
        data=words.data_table(both.sample),
        tables=[
            Table(
                words.with_level(name, level), header, rows, [Message("paired.footnote_discordant")]
            )
        ],
        methods=[
            methods.SOFTWARE,
            *(each for test in both.tests for each in methods.of_sample(test.sample, test.name)),
            Message("paired.method_mcnemar", level=level),
            *([methods.sentence("effective_sizes")] if both.sample.n_patients else []),
        ],
        charts={
            "forest": partial(
                ForestChart, words.with_level(title, level), words.caption(both.sample), [panel]
            )
        },
        reported=["forest"],
    )
    return [section]
