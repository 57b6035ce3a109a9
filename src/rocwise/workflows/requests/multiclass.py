"""The options of `rocwise multiclass`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Design, Grades, Level
from rocwise.workflows.requests.study_file import StudyFile


@declared
class MulticlassRequest(Level, Grades, Design, StudyFile):
    """Judge scores against several classes, labels or stages."""

    command = "multiclass"

    truths: tuple[str, ...] = option(Kind.COLUMN, "multiclass.truths", flag="--truth", many=True)
    scores: tuple[str, ...] = option(Kind.COLUMN, "multiclass.scores", flag="--score", many=True)
    labels: tuple[str, ...] = option(
        Kind.TEXT, "multiclass.labels", default=(), flag="--label", many=True, metavar="LABEL"
    )
    lower: tuple[str, ...] = option(
        Kind.COLUMN, "multiclass.lower", default=(), many=True, of="scores", group=Group.MORE
    )
    positive: tuple[str, ...] = option(
        Kind.TEXT, "multiclass.positive", default=(), many=True, metavar="LABEL", group=Group.MORE
    )
