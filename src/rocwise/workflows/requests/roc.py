"""The options of `rocwise roc`."""

from rocwise.text import Message
from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.curve import CurveOptions
from rocwise.workflows.requests.shared import (
    Design,
    Directions,
    Outcome,
)
from rocwise.workflows.requests.study_file import StudyFile


@declared
class RocRequest(CurveOptions, Design, Directions, Outcome, StudyFile):
    command = "roc"
    summary = Message("options.command_roc")

    scores: tuple[str, ...] = option(Kind.COLUMN, "options.scores", flag="--score", many=True)
    order: tuple[str, ...] = option(
        Kind.TEXT, "options.order", default=(), many=True, metavar="GRADES", group=Group.DESIGN
    )
    by: str | None = option(Kind.COLUMN, "options.by", default=None, group=Group.DESIGN)
