"""What is said around a 2x2 table depends on where it came from. Each kind of Point frames it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from functools import singledispatch

from rocwise.core.result import load_views
from rocwise.features.tables.point import Point
from rocwise.features.tables.two_by_two import CountedPoint
from rocwise.features.tables.view.cells import stated_rates
from rocwise.features.tables.view.methods import of_intervals
from rocwise.present.charts import Chart
from rocwise.present.records import Cell, Table
from rocwise.record import record
from rocwise.text import Message, Text
from rocwise.views import methods, words


@record
class Framing:
    answer: Text
    methods: Sequence[Text]
    columns: Mapping[Text, Point]  # the tables that stand side by side, by their headings
    name: Text = ""  # tells the point from others of its marker
    data: Table | None = None
    caption: Sequence[Text] = ()
    footnotes: Sequence[Text] = ()
    chosen_cutoff: Cell | None = None  # with one, each measure is also shown corrected
    charts: Mapping[str, Callable[[], Chart]] = field(default_factory=dict)  # of the whole curve
    brief: bool = False  # whether a report leaves the teaching pictures out


def framing_of(point: Point) -> Framing:
    load_views(point)
    return frame(point)


@singledispatch
def frame(point: Point) -> Framing:
    """A test that is known by two rates. Other views register their own kinds of Point."""
    return _plain(point, "tables.answer_rates")


def _plain(point: Point, answer: str) -> Framing:
    return Framing(
        answer=Message(answer, **stated_rates(point)),
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(point.sample, point.name),
            *of_intervals(point),
        ],
        columns={Message("tables.estimate_column"): point},
    )


@frame.register
def _counted(point: CountedPoint) -> Framing:
    caption, data = words.caption(point.sample), None
    if point.sample:
        reading = Message("tables.positive_when", name=point.name, criterion=point.criterion)
        data = words.data_table(point.sample, [reading] if point.criterion else [])
        caption.insert(0, Message("tables.caption_test", name=point.name))
    plain = replace(
        _plain(point, "tables.answer_test"),
        data=data,
        caption=caption,
        footnotes=[Message(f"tables.footnote_interval_{point.interval}")],
    )
    if point.as_errors is None or point.inconclusive is None:
        return plain
    return replace(
        plain,
        methods=[*plain.methods, Message("tables.method_inconclusive")],
        columns={
            Message("tables.inconclusive_left_out"): point,
            Message("tables.inconclusive_as_errors"): point.as_errors,
        },
        caption=[*caption, Message("tables.caption_inconclusive", **point.inconclusive)],
    )
