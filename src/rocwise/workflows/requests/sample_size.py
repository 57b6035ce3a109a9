"""The options of `rocwise sample-size`."""

from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import declared
from rocwise.workflows.requests.shared import Level

_AUC, _TWO, _MARGIN = "planning.aim_auc", "planning.aim_two_aucs", "planning.aim_margin"


@declared
class SampleSizeRequest(Level):
    command = "sample-size"

    auc: float | None = option(Kind.RATE, "options.auc", default=None, goals=(_AUC, _TWO))
    null_auc: float | None = option(Kind.RATE, "options.null_auc", default=None, goals=(_AUC,))
    second_auc: float | None = option(Kind.RATE, "options.second_auc", default=None, goals=(_TWO,))
    correlation: float | None = option(
        Kind.NUMBER, "options.correlation", default=None, goals=(_TWO,)
    )
    controls_per_case: float | None = option(
        Kind.NUMBER, "options.controls_per_case", default=None, goals=(_AUC, _TWO)
    )
    spread_ratio: float | None = option(
        Kind.NUMBER, "planning.spread_ratio", default=None, goals=(_AUC, _TWO)
    )
    power: float | None = option(Kind.RATE, "options.power", default=None, goals=(_AUC, _TWO))
    sensitivity: float | None = option(
        Kind.RATE, "options.sensitivity", default=None, goals=(_MARGIN,)
    )
    specificity: float | None = option(
        Kind.RATE, "options.specificity", default=None, goals=(_MARGIN,)
    )
    margin: float | None = option(Kind.RATE, "options.margin", default=None, goals=(_MARGIN,))
    prevalence: float | None = option(
        Kind.RATE, "options.prevalence", default=None, goals=(_MARGIN,)
    )
    method: str | None = option(
        Kind.CHOICE,
        "planning.method",
        default=None,
        choices=("obuchowski", "buderer"),
        group=Group.INTERVALS,
    )
