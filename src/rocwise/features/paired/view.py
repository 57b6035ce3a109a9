"""Two yes/no tests set against each other."""

from functools import partial

from rocwise.core.result import describe
from rocwise.features.paired.paired_tests import PairedTests, RateDifference
from rocwise.present.charts import ForestChart
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text, format_limits, format_number
from rocwise.views import methods, words
from rocwise.views.words import label, term

_DIFFERENT = {
    "sensitivity": "paired.answer_more_sensitive",
    "specificity": "paired.answer_more_specific",
}
_ALIKE = {
    "sensitivity": "paired.answer_alike_sensitivity",
    "specificity": "paired.answer_alike_specificity",
}


@describe.register
def _paired_tests(both: PairedTests) -> list[Section]:
    first, second = (test.name or "" for test in both.tests)
    gaps = {"sensitivity": both.sensitivity, "specificity": both.specificity}
    level = both.sensitivity.difference.confidence_level
    title = Message("paired.tests_title", first=first, second=second)
    name = label("minus", first=first, second=second)
    header: list[Text] = ["", "n", first, second, Message("paired.discordant")]
    table = Table(
        words.with_level(name, level),
        [*header, Message("paired.points"), "χ²", "P"],
        [_row(measure, gap) for measure, gap in gaps.items()],
        [Message("paired.footnote_discordant")],
    )
    exact = Table(
        Message("paired.exact_title"),
        [name, "P"],
        [[term(measure), Number(gap.p_mcnemar_exact, "p")] for measure, gap in gaps.items()],
        [Message("paired.footnote_exact")],
        detail=True,
    )
    described = [
        methods.SOFTWARE,
        *(each for test in both.tests for each in methods.of_sample(test.sample, test.name)),
        Message("paired.method_mcnemar", level=level),
    ]
    if both.sample.n_patients:
        described.append(methods.sentence("effective_sizes"))
    drawn = [
        (term(measure), words.number(gap.difference, "points")) for measure, gap in gaps.items()
    ]
    panel = ForestChart.Panel(Message("paired.points_axis", name=name), drawn, 0)
    forest = partial(
        ForestChart, words.with_level(title, level), words.caption(both.sample), [panel]
    )
    section = Section(
        title=title,
        answer=[_answer(measure, gap, first, second) for measure, gap in gaps.items()],
        notes=both.notes,
        data=words.data_table(both.sample),
        tables=[table, exact],
        methods=described,
        charts={"forest": forest},
        reported=["forest"],
    )
    return [section]


def _answer(measure: str, gap: RateDifference, first: str, second: str) -> Message:
    """Name the test with the higher rate first, so that the difference is never negative."""
    sign, names = (1, (first, second)) if gap.first >= gap.second else (-1, (second, first))
    difference = gap.difference
    lowest, highest = sorted((sign * difference.low, sign * difference.high))
    low, high = format_limits(lowest, highest, "points")
    stated = Message(
        "paired.gap",
        value=format_number(abs(difference.value), "points"),
        level=difference.confidence_level,
        low=low,
        high=high,
        p=words.p_value(gap.p_value),
    )
    return Message(
        _DIFFERENT[measure] if gap.differs else _ALIKE[measure],
        better=names[0],
        worse=names[1],
        high=max(gap.first, gap.second),
        low=min(gap.first, gap.second),
        gap=stated,
    )


def _row(measure: str, gap: RateDifference) -> list[Cell]:
    return [
        term(measure),
        Number(gap.n, "count"),
        Number(gap.first, "percent"),
        Number(gap.second, "percent"),
        Message("paired.versus", first=gap.only_first, second=gap.only_second),
        words.number(gap.difference, "points"),
        Number(gap.statistic, "ratio"),
        Number(gap.p_value, "p"),
    ]
