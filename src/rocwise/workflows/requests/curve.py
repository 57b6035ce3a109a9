"""What can be asked of a marker's curve."""

from typing import TypedDict, get_args

from rocwise.core.defaults import AUC_INTERVAL, AucInterval
from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import Request, declared
from rocwise.workflows.requests.shared import Prevalences, TableIntervals


class TargetKeywords(TypedDict):
    min_sensitivity: tuple[float, ...]
    min_specificity: tuple[float, ...]
    min_ppv: tuple[float, ...]
    cost_ratio: float | None


@declared
class CutoffRules(Request):
    cutoffs: tuple[str, ...] = option(
        Kind.TEXT,
        "options.cutoffs",
        default=(),
        flag="--cutoff",
        many=True,
        choices=("topleft", "youden", "cost", "f1", "mcc"),
        metavar="RULE",
        group=Group.CUTOFFS,
    )
    min_sensitivity: tuple[float, ...] = option(
        Kind.RATE, "options.min_sensitivity", default=(), many=True, group=Group.CUTOFFS
    )
    min_specificity: tuple[float, ...] = option(
        Kind.RATE, "options.min_specificity", default=(), many=True, group=Group.CUTOFFS
    )
    min_ppv: tuple[float, ...] = option(
        Kind.RATE, "options.min_ppv", default=(), many=True, group=Group.CUTOFFS
    )
    cost_ratio: float | None = option(
        Kind.NUMBER, "options.cost_ratio", default=None, group=Group.CUTOFFS
    )

    def targets(self) -> TargetKeywords:
        return {
            "min_sensitivity": self.min_sensitivity,
            "min_specificity": self.min_specificity,
            "min_ppv": self.min_ppv,
            "cost_ratio": self.cost_ratio,
        }


@declared
class CurveOptions(CutoffRules, Prevalences, TableIntervals):
    auc_interval: AucInterval = option(
        Kind.CHOICE,
        "options.auc_interval",
        default=AUC_INTERVAL,
        choices=get_args(AucInterval),
        group=Group.INTERVALS,
    )
    partial_specificity: tuple[float, float] | None = option(
        Kind.RANGE, "options.partial_specificity", default=None, group=Group.MORE
    )
    partial_sensitivity: tuple[float, float] | None = option(
        Kind.RANGE, "options.partial_sensitivity", default=None, group=Group.MORE
    )
    band: str | None = option(
        Kind.CHOICE,
        "options.band",
        default=None,
        choices=("pointwise", "simultaneous"),
        group=Group.MORE,
    )
    precision_recall: bool = option(
        Kind.SWITCH, "options.precision_recall", default=False, group=Group.MORE
    )
    smooth: bool = option(Kind.SWITCH, "smoothing.option", default=False, group=Group.MORE)
    grey_zone: tuple[float, float] | None = option(
        Kind.RANGE, "zones.option_grey", default=None, group=Group.MORE
    )
    ranges: tuple[str, ...] = option(
        Kind.TEXT, "zones.option_ranges", default=(), many=True, metavar="VALUES", group=Group.MORE
    )
