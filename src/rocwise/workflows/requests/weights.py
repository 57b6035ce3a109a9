"""The option of the commands that take sampling weights."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import Request, declared


@declared
class Weights(Request):
    """A column of sampling weights."""

    sample_weight: str | None = option(
        Kind.COLUMN, "weights.option", default=None, flag="--weights", group=Group.DESIGN
    )
