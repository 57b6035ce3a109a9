"""The options of `rocwise survival`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Design, Grades, Seed
from rocwise.workflows.requests.study_file import StudyFile


@declared
class SurvivalRequest(Seed, Grades, Design, StudyFile):
    """Judge markers against an event that takes time."""

    command = "survival"

    time: str = option(Kind.COLUMN, "survival.time")
    truth: str = option(Kind.COLUMN, "survival.truth")
    scores: tuple[str, ...] = option(Kind.COLUMN, "options.scores", flag="--score", many=True)
    times: tuple[float, ...] = option(
        Kind.NUMBER, "survival.times", flag="--at", many=True, metavar="TIME"
    )
    positive: tuple[str, ...] = option(
        Kind.LABEL, "survival.positive", default=(), many=True, of="truth"
    )
    negative: tuple[str, ...] = option(
        Kind.LABEL, "survival.negative", default=(), many=True, of="truth"
    )
    competing: tuple[str, ...] = option(
        Kind.LABEL, "survival.competing_option", default=(), many=True, of="truth"
    )
    lower: tuple[str, ...] = option(
        Kind.COLUMN, "options.lower", default=(), many=True, of="scores"
    )
    cutoffs: tuple[str, ...] = option(
        Kind.TEXT,
        "survival.cutoffs",
        default=(),
        flag="--cutoff",
        many=True,
        choices=("youden", "topleft"),
        metavar="RULE",
        group=Group.CUTOFFS,
    )
    min_sensitivity: tuple[float, ...] = option(
        Kind.RATE, "options.min_sensitivity", default=(), many=True, group=Group.CUTOFFS
    )
    min_specificity: tuple[float, ...] = option(
        Kind.RATE, "options.min_specificity", default=(), many=True, group=Group.CUTOFFS
    )
