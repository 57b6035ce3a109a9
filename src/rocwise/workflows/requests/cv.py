"""The options of `rocwise cv`."""

from rocwise.workflows.option import Group, Kind, Source, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.curve import CutoffRules
from rocwise.workflows.requests.shared import (
    Clusters,
    Directions,
    Groups,
    Outcome,
    Prevalences,
    Seed,
)
from rocwise.workflows.requests.study_file import StudyFile
from rocwise.workflows.requests.weights import Weights


@declared
class CvRequest(
    Prevalences, CutoffRules, Seed, Weights, Clusters, Directions, Groups, Outcome, StudyFile
):
    """Summarise, or compare, saved out-of-fold scores."""

    command = "cv"

    scores: tuple[str, ...] = option(Kind.COLUMN, "crossval.scores", flag="--score", many=True)
    fold: str = option(Kind.COLUMN, "options.fold")
    repeat: str | None = option(Kind.COLUMN, "options.repeat", default=None)
    test_file: Source | None = option(
        Kind.FILE, "options.test_file", default=None, flag="--test", group=Group.DESIGN
    )
    precision_recall: bool = option(
        Kind.SWITCH, "options.precision_recall", default=False, group=Group.MORE
    )
    risk: bool = option(Kind.SWITCH, "crossval.risk", default=False, group=Group.MORE)
