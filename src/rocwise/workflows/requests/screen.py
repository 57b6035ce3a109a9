"""The options of `rocwise screen`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Design, Outcome, Seed
from rocwise.workflows.requests.study_file import StudyFile


@declared
class ScreenRequest(Seed, Design, Outcome, StudyFile):
    """Rank every numeric column of a file."""

    command = "screen"

    exclude: tuple[str, ...] = option(Kind.COLUMN, "screen.exclude", default=(), many=True)
    scores: tuple[str, ...] = option(
        Kind.COLUMN, "screen.scores", default=(), flag="--score", many=True, group=Group.MORE
    )
