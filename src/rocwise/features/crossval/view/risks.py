"""Calibration and net benefit are shown as any others are, and said to be out of fold."""

from dataclasses import replace

from rocwise.core.result import describe
from rocwise.features.crossval.risks import FoldCalibration, FoldDecisions
from rocwise.features.risk.calibration import Calibration
from rocwise.features.risk.decision import DecisionCurve
from rocwise.present.records import Section
from rocwise.text import Message

POOLED = Message("crossval.method_risks_pooled")


@describe.register
def _calibration(found: FoldCalibration) -> list[Section]:
    widened = Message("crossval.method_risks_widened")
    return [_out_of_fold(each, POOLED, widened) for each in describe.dispatch(Calibration)(found)]


@describe.register
def _decisions(found: FoldDecisions) -> list[Section]:
    return [_out_of_fold(each, POOLED) for each in describe.dispatch(DecisionCurve)(found)]


def _out_of_fold(section: Section, *methods: Message) -> Section:
    title = Message("crossval.out_of_fold", title=section.title)
    return replace(section, title=title, methods=[*section.methods, *methods])
