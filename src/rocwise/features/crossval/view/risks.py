"""Calibration and net benefit are shown as any others are, and said to be out of fold."""

from dataclasses import replace
from functools import partial

from rocwise.core.result import describe
from rocwise.features.crossval.risks import Calibrations, FoldCalibration, FoldDecisions
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.features.risk.view import calibrations
from rocwise.present.records import Section
from rocwise.text import Message

POOLED = Message("crossval.method_risks_pooled")
WIDENED = Message("crossval.method_risks_widened")


@describe.register
def _calibration(found: FoldCalibration) -> list[Section]:
    return [_out_of_fold(each, POOLED, WIDENED) for each in describe.dispatch(Calibration)(found)]


@describe.register
def _calibrations(found: Calibrations) -> list[Section]:
    models = found.models
    section = Section(
        title=Message("risk.calibration_title"),
        answer=[text for each in models.values() for text in calibrations.answer(each)],
        notes=found.notes,
        tables=[calibrations.table(models)],
        methods=[text for each in models.values() for text in calibrations.methods(each)],
        charts={"calibration": partial(calibrations.chart, models)},
        reported=["calibration"],
    )
    return [_out_of_fold(section, POOLED, WIDENED)]


@describe.register
def _decisions(found: FoldDecisions) -> list[Section]:
    return [_out_of_fold(each, POOLED) for each in describe.dispatch(DecisionCurve)(found)]


def _out_of_fold(section: Section, *methods: Message) -> Section:
    title = Message("crossval.out_of_fold", title=section.title)
    return replace(section, title=title, methods=[*section.methods, *methods])
