"""Calibration and net benefit as sentences, tables and charts."""

from collections.abc import Sequence
from functools import partial

from rocwise.core.result import describe
from rocwise.features.risk.assessment import Assessment
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.view import calibrations, decisions
from rocwise.present.charts import LineChart, roc_chart
from rocwise.present.records import Section
from rocwise.text import Message
from rocwise.views import curves, methods, words


@describe.register
def _calibration(found: Calibration) -> list[Section]:
    named = {found.name: found}
    section = Section(
        title=Message("risk.calibration_of", name=found.name),
        answer=calibrations.answer(found),
        notes=found.notes,
        data=words.data_table(found.sample) if found.sample else None,
        tables=[calibrations.table(named), *calibrations.details(found)],
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(found.sample, found.name),
            *calibrations.methods(found),
        ],
        charts={"calibration": partial(calibrations.chart, named)},
        reported=["calibration"],
    )
    return [section]


@describe.register
def _decision_curve(found: DecisionCurve) -> list[Section]:
    section = Section(
        title=Message("risk.decision_title"),
        answer=decisions.answer(found),
        notes=found.notes,
        data=words.data_table(found.sample) if found.sample else None,
        tables=decisions.tables(found),
        methods=[
            methods.SOFTWARE,
            *methods.of_sample(found.sample, " & ".join(found.models)),
            *decisions.methods(found),
        ],
        charts={"decision": partial(decisions.chart, found)},
        reported=["decision"],
        listings=[decisions.listing(found)],
    )
    return [section]


@describe.register
def _assessment(found: Assessment) -> list[Section]:
    named = {each.name: each for each in found.calibrations}
    answer = [
        sentence
        for curve in found.curves
        for sentence in (
            Message("risk.answer_auc", name=curve.name, auc=words.stated(curve.auc, "index")),
            *calibrations.answer(named[curve.name]),
        )
    ]
    said = [
        sentence
        for curve in found.curves
        for sentence in (
            *methods.of_sample(curve.sample, curve.name),
            *methods.of_auc(curve),
            *calibrations.methods(named[curve.name]),
        )
    ]
    section = Section(
        title=Message("risk.title", names=list(named)),
        answer=[*answer, *decisions.answer(found.decisions)],
        notes=found.notes,
        data=words.data_table(found.decisions.sample or found.curves[0].sample),
        tables=[
            calibrations.table(named, [curve.auc for curve in found.curves]),
            *decisions.tables(found.decisions),
        ],
        methods=[methods.SOFTWARE, *said, *decisions.methods(found.decisions)],
        charts={
            "calibration": partial(calibrations.chart, named),
            "decision": partial(decisions.chart, found.decisions),
            "roc": partial(_roc_chart, found),
        },
        reported=["roc", "calibration", "decision"],
        listings=[decisions.listing(found.decisions)],
    )
    return [section, _details(found.calibrations)]


def _details(models: Sequence[Calibration]) -> Section:
    """Where the main figure overlays several models, each has one of its own here."""
    figures = {
        f"calibration_{place}": partial(calibrations.chart, {each.name: each})
        for place, each in enumerate(models, start=1)
        if len(models) > 1
    }
    return Section(
        title=Message("risk.calibration_title"),
        tables=[table for each in models for table in calibrations.details(each)],
        charts=figures,
        reported=list(figures),
        detail=True,
    )


def _roc_chart(found: Assessment) -> LineChart:
    lines = [curves.line(each, curves.with_auc(each.name, each)) for each in found.curves]
    caption = calibrations.caption({each.name: each for each in found.calibrations})
    title = calibrations.titled(Message("risk.roc_title"), [each.name for each in found.curves])
    return roc_chart(title, caption, lines)
