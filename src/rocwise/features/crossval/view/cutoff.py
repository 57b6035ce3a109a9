"""What is said around a cross-validated 2x2 table."""

from collections.abc import Iterator

from rocwise.features.crossval.cutoff import FoldPoint
from rocwise.features.crossval.view.charts import TEST_SET
from rocwise.features.cutoffs.view import sentences
from rocwise.features.tables.point import Point
from rocwise.features.tables.view.cells import stated_rates
from rocwise.features.tables.view.framing import Framing, frame
from rocwise.features.tables.view.methods import of_intervals
from rocwise.text import Message, Text
from rocwise.views import methods, words


@frame.register
def _across_folds(point: FoldPoint) -> Framing:
    if point.chosen:
        answer, caption = "crossval.answer_chosen", "crossval.caption_chosen"
    else:
        answer, caption = "crossval.answer_preset", "crossval.caption_preset"
    columns: dict[Text, Point] = {Message("crossval.cross_validated"): point}
    if point.test:
        columns[TEST_SET] = point.test
    reading = Message("tables.positive_when", name=point.name, criterion=point.criterion)
    return Framing(
        answer=Message(
            answer, criterion=point.criterion, rule=point.asked.label, **stated_rates(point)
        ),
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(point.sample, point.name),
            *_methods(point),
        ],
        columns=columns,
        name=sentences.name(point),
        data=words.data_table(point.sample, [reading]) if point.sample else None,
        caption=[sentences.caption(point), Message(caption), *words.caption(point.sample)],
        footnotes=[footnote(point)],
        brief=True,
    )


def footnote(point: FoldPoint) -> Message:
    return Message("crossval.footnote_chosen" if point.chosen else "crossval.footnote_preset")


def choice_of(point: FoldPoint) -> Text:
    if not point.chosen:
        return sentences.fixed_in_advance(point)
    key = "crossval.method_cutoff" if point.source.has_model else "crossval.method_cutoff_saved"
    return Message(key, rule=sentences.goal(point))


def _methods(point: FoldPoint) -> Iterator[Text]:
    yield choice_of(point)
    if point.interval != "adjusted":
        yield from of_intervals(point)
        return
    yield Message("crossval.method_deployed", level=point.measured.settings.level)
    if point.test:
        yield from of_intervals(point.test)
