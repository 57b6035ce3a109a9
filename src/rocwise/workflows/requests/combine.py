"""The options of `rocwise combine`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.cohorts import Cohorts
from rocwise.workflows.requests.curve import CutoffRules
from rocwise.workflows.requests.shared import Design, Outcome, Prevalences, Seed


@declared
class CombineRequest(CutoffRules, Prevalences, Seed, Design, Outcome, Cohorts):
    """A logistic model of two or more markers."""

    command = "combine"

    scores: tuple[str, ...] = option(Kind.COLUMN, "combine.scores", flag="--score", many=True)
    log: tuple[str, ...] = option(Kind.COLUMN, "combine.log", default=(), many=True, of="scores")
    categorical: tuple[str, ...] = option(
        Kind.COLUMN, "combine.categorical", default=(), many=True, of="scores"
    )
    cutoffs: tuple[str, ...] = option(
        Kind.TEXT,
        "combine.cutoffs",
        default=(),
        flag="--cutoff",
        many=True,
        choices=("youden", "topleft", "cost", "f1", "mcc"),
        metavar="RULE",
        group=Group.CUTOFFS,
    )
    reference: tuple[str, ...] = option(
        Kind.TEXT, "combine.reference", default=(), many=True, metavar="COL=LABEL", group=Group.MORE
    )
    harrell: bool = option(Kind.SWITCH, "combine.harrell", default=False, group=Group.MORE)
