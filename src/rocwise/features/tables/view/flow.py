"""The flow of subjects through a study, as STARD asks for it."""

from collections.abc import Sequence

from rocwise.core.study import Sample
from rocwise.features.tables.point import Point
from rocwise.features.tables.two_by_two import CountedPoint
from rocwise.present.charts import Box, FlowChart
from rocwise.text import Message, Text
from rocwise.views.words import label, term


def chart(point: Point, sample: Sample, caption: Sequence[Text]) -> FlowChart:
    tp, fn, fp, tn = point.measured.cells
    results = [_result("test_positive", tp, fp), _result("test_negative", fn, tn)]
    if isinstance(point, CountedPoint) and (unsure := point.inconclusive):
        results.append(_result("inconclusive", unsure["cases"], unsure["controls"]))
    root = Box(Message("tables.flow_analysed"), sample.n_analysed, results)
    reasons = [
        (Message("tables.flow_missing"), sample.n_dropped),
        (label("left_out"), sample.n_left_out),
    ]
    if excluded := [(reason, n) for reason, n in reasons if n]:
        root = Box(Message("tables.flow_read"), sample.n_read, [root], excluded)
    return FlowChart(Message("tables.flow_title", name=point.name), caption, root)


def _result(name: str, cases: float, controls: float) -> Box:
    truths = [Box(term("diseased"), cases), Box(term("healthy"), controls)]
    return Box(term(name), cases + controls, truths)
