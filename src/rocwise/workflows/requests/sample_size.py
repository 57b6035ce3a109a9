"""The options of `rocwise sample-size`."""

from rocwise.text import Message
from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Level


@declared
class SampleSizeRequest(Level):
    command = "sample-size"
    summary = Message("options.command_sample_size")

    auc: float | None = option(Kind.RATE, "options.auc", default=None)
    null_auc: float | None = option(Kind.RATE, "options.null_auc", default=None)
    second_auc: float | None = option(Kind.RATE, "options.second_auc", default=None)
    correlation: float | None = option(Kind.NUMBER, "options.correlation", default=None)
    controls_per_case: float | None = option(Kind.NUMBER, "options.controls_per_case", default=None)
    spread_ratio: float | None = option(Kind.NUMBER, "planning.spread_ratio", default=None)
    power: float | None = option(Kind.RATE, "options.power", default=None)
    sensitivity: float | None = option(Kind.RATE, "options.sensitivity", default=None)
    specificity: float | None = option(Kind.RATE, "options.specificity", default=None)
    margin: float | None = option(Kind.RATE, "options.margin", default=None)
    prevalence: float | None = option(Kind.RATE, "options.prevalence", default=None)
    method: str | None = option(
        Kind.CHOICE,
        "planning.method",
        default=None,
        choices=("obuchowski", "buderer"),
        group=Group.INTERVALS,
    )
