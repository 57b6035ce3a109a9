"""The options of `rocwise roc`."""

from rocwise.text import InputError
from rocwise.workflows.option import Group, Kind, option
from rocwise.workflows.request import Request, declared
from rocwise.workflows.requests.cohorts import Cohorts
from rocwise.workflows.requests.curve import CurveOptions
from rocwise.workflows.requests.shared import Classes, Design, Directions, Grades, Groups
from rocwise.workflows.requests.weights import Weights

_BY_ROW = ("truth", "scores", "positive", "negative")


@declared
class _Markers(Request):
    truth: str | None = option(Kind.COLUMN, "options.truth", default=None)
    scores: tuple[str, ...] = option(
        Kind.COLUMN, "options.scores", default=(), flag="--score", many=True
    )


@declared
class RocRequest(
    CurveOptions, Groups, Grades, Weights, Design, Directions, Classes, _Markers, Cohorts
):
    command = "roc"

    cases: tuple[str, ...] = option(
        Kind.COLUMN,
        "options.cases",
        default=(),
        many=True,
        needs="controls",
        instead_of=_BY_ROW,
        group=Group.READING,
    )
    controls: tuple[str, ...] = option(
        Kind.COLUMN,
        "options.controls",
        default=(),
        many=True,
        needs="cases",
        instead_of=_BY_ROW,
        group=Group.READING,
    )
    adjust: tuple[str, ...] = option(
        Kind.COLUMN, "adjusted.option", default=(), many=True, group=Group.MORE
    )
    strata: tuple[str, ...] = option(
        Kind.COLUMN, "adjusted.option_strata", default=(), many=True, group=Group.MORE
    )
    at_specificity: tuple[float, ...] = option(
        Kind.RATE,
        "compare.option_at_specificity",
        default=(),
        many=True,
        flag="--compare-at-specificity",
        group=Group.MORE,
    )
    at_sensitivity: tuple[float, ...] = option(
        Kind.RATE,
        "compare.option_at_sensitivity",
        default=(),
        many=True,
        flag="--compare-at-sensitivity",
        group=Group.MORE,
    )
    venkatraman: bool = option(
        Kind.SWITCH, "compare.option_venkatraman", default=False, group=Group.MORE
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        given = [each.name for each in self.given()]
        for name in ("truth", "scores"):
            if not (name in given or self.cases):
                raise InputError("options.missing_option", option=name)
        for name in (
            *_BY_ROW,
            "cluster",
            "counts",
            "sample_weight",
            "by",
            "adjust",
            "strata",
            "validation_rows",
        ):
            if name in given and self.cases:
                raise InputError("options.not_with", option=name, other="--cases")
        if self.sample_weight and (self.adjust or self.strata):
            raise InputError("weights.not_supported", option="adjust" if self.adjust else "strata")
        for name in ("at_specificity", "at_sensitivity", "venkatraman"):
            if name in given and len(self.scores) < 2 and not (name == "venkatraman" and self.by):
                raise InputError("compare.needs_markers", option=name)
