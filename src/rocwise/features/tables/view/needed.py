"""The prevalence that a test needs to reach a PPV."""

from rocwise.core.estimate import Estimate
from rocwise.features.tables.projections import PrevalenceNeeded
from rocwise.features.tables.view.framing import framing_of
from rocwise.present.records import Cell, Section, Table
from rocwise.text import Message, Text
from rocwise.views import words


def section(result: PrevalenceNeeded) -> Section:
    rows: list[list[Cell]] = [
        [framing_of(point).name, words.number(each, "percent")]
        for point, each in zip(result.points, result.prevalences, strict=True)
    ]
    title: Text = Message("tables.needed_prevalence_title", ppv=result.ppv)
    if name := result.points[0].name:
        title = words.pair(name, title)
    first, alone = result.prevalences[0], len(rows) == 1
    header: list[Text] = ["", words.term("prevalence")]
    table = Table(words.with_level(title, first.confidence_level), header, rows, detail=alone)
    return Section(title, [_answer(result.ppv, first)] if alone else [], tables=[table])


def _answer(ppv: float, needed: Estimate) -> Text:
    if needed.value != 0:
        stated = words.stated(needed, "percent")
        return Message("tables.answer_needed_prevalence", ppv=ppv, prevalence=stated)
    if needed.confidence_level is None:
        return Message("tables.answer_needed_none")
    level = needed.confidence_level
    return Message("tables.answer_needed_up_to", ppv=ppv, high=needed.high, level=level)
