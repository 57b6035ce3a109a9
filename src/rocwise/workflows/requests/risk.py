"""The options of `rocwise risk`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Design, Level, Outcome
from rocwise.workflows.requests.study_file import StudyFile


@declared
class RiskRequest(Level, Design, Outcome, StudyFile):
    """Judge columns of predicted probabilities."""

    command = "risk"

    scores: tuple[str, ...] = option(Kind.COLUMN, "risk.scores", flag="--score", many=True)
    thresholds: tuple[float, ...] = option(
        Kind.RATE, "risk.thresholds", default=(), flag="--threshold", many=True, group=Group.CUTOFFS
    )
    prevalence: float | None = option(
        Kind.RATE, "risk.prevalence", default=None, group=Group.PREVALENCE
    )
