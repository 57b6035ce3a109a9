"""The options of `rocwise cv`."""

from rocwise.text import Message
from rocwise.workflows.option import Group, Kind, Source, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import (
    Clusters,
    Outcome,
    Prevalences,
    Seed,
)
from rocwise.workflows.requests.study_file import StudyFile


@declared
class CvRequest(Prevalences, Seed, Clusters, Outcome, StudyFile):
    command = "cv"
    summary = Message("options.command_cv")

    score: str = option(Kind.COLUMN, "options.score")
    fold: str = option(Kind.COLUMN, "options.fold")
    repeat: str | None = option(Kind.COLUMN, "options.repeat", default=None)
    lower: tuple[str, ...] = option(Kind.COLUMN, "options.lower", default=(), many=True, of="score")
    test_file: Source | None = option(
        Kind.FILE, "options.test_file", default=None, flag="--test", group=Group.DESIGN
    )
    presets: tuple[str, ...] = option(
        Kind.TEXT,
        "options.presets",
        default=(),
        flag="--cutoff",
        many=True,
        metavar="NUMBER",
        group=Group.CUTOFFS,
    )
