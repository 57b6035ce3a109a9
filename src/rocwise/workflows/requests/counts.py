"""The options of `rocwise counts`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import (
    Prevalences,
    TableIntervals,
)


@declared
class CountsRequest(Prevalences, TableIntervals):
    command = "counts"

    tp: int = option(Kind.WHOLE, "options.tp")
    fn: int = option(Kind.WHOLE, "options.fn")
    fp: int = option(Kind.WHOLE, "options.fp")
    tn: int = option(Kind.WHOLE, "options.tn")
    inconclusive_cases: int = option(
        Kind.WHOLE, "options.inconclusive_cases", default=0, group=Group.MORE
    )
    inconclusive_controls: int = option(
        Kind.WHOLE, "options.inconclusive_controls", default=0, group=Group.MORE
    )
