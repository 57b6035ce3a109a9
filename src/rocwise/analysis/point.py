"""One 2x2 table with every measure, wherever the table came from."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, get_args

from rocwise.analysis import options
from rocwise.analysis.estimate import Estimate
from rocwise.analysis.options import Rate, Settings
from rocwise.analysis.prevalence import AtPrevalence
from rocwise.analysis.result import Result, estimate_columns, localized, result
from rocwise.analysis.study import Sample
from rocwise.analysis.views import points
from rocwise.present.records import Section
from rocwise.stats.intervals import Evidence, resample_patients, resample_table
from rocwise.stats.measures import MEASURES, Cells, measure, prevalence_needed
from rocwise.stats.numerics import Limits
from rocwise.stats.resampling import Plan
from rocwise.text import InputError, Message

if TYPE_CHECKING:
    from rocwise.analysis.curve import Curve

Interval = Literal["adjusted", "score", "bootstrap", "reselect", "log"]
INTERVALS: tuple[str, ...] = get_args(Interval)


@result
class Point(Result):
    """A test's performance. PPV, NPV, accuracy, F1 and MCC hold at the sample's `prevalence`."""

    rule: str
    name: str | None = None
    target: float | None = None
    cost: Mapping[str, float] | None = None  # the "ratio" and "prevalence" of the cost rule
    chosen: bool = False  # whether the cutoff was chosen on these same data
    cutoff: float | None = None
    criterion: str | None = None  # "≥ 52"
    cutoff_interval: Estimate | None = None
    tp: float | None = None  # None where only rates are known
    fn: float | None = None
    fp: float | None = None
    tn: float | None = None
    prevalence: float | None = None
    sensitivity: Estimate
    specificity: Estimate
    lr_positive: Estimate
    lr_negative: Estimate
    ppv: Estimate
    npv: Estimate
    accuracy: Estimate
    balanced_accuracy: Estimate
    odds_ratio: Estimate
    youden: Estimate
    f1: Estimate
    mcc: Estimate
    interval: str | None = None
    seed: int | None = None
    n_resamples: int | None = None
    sample: Sample | None = None
    inconclusive: Mapping[str, int] | None = None  # "cases" and "controls"; left out of this table
    as_errors: "Point | None" = None  # the table with inconclusive results counted as wrong
    fold_cutoffs: tuple[float, ...] | None = None  # where the table is cross-validated
    test: "Point | None" = None  # the same cutoff on a test set

    _cells: Cells
    _draws: Cells | None = None  # plausible tables, for intervals at another prevalence
    _settings: Settings
    _curve: "Curve | None" = None

    @localized
    def at_prevalence(
        self, prevalence: Rate, *, population: int = 10_000, lang: str | None = None
    ) -> AtPrevalence:
        """Say what the test does among `population` people with this prevalence."""
        size = options.whole("population", population, 1)
        return AtPrevalence.of(
            self, options.rate("prevalence", prevalence), size, lang or self.lang
        )

    @localized
    def prevalence_for(self, *, ppv: Rate) -> Estimate:
        """Find the lowest prevalence at which the test reaches this PPV."""
        needed = partial(prevalence_needed, options.rate("ppv", ppv))
        ratio = self.lr_positive
        value, low, high = map(needed, (ratio.value, ratio.high, ratio.low))
        return Estimate(value, low, high, ratio.method, ratio.confidence_level)

    def sections(self) -> list[Section]:
        return [points.section(self)]

    def _fields(self) -> dict[str, Any]:
        occasional = "cost", "sample", "inconclusive", "as_errors", "fold_cutoffs", "test"
        return {k: v for k, v in super()._fields().items() if v is not None or k not in occasional}

    def _columns(self) -> Mapping[str, Any]:
        columns = estimate_columns({name: getattr(self, name) for name in MEASURES})
        return columns | {"prevalence": [self.prevalence] * len(MEASURES)}


def interval_for(asked: str | None, chosen: bool, clustered: bool) -> str:
    """Settle the method. With no rule to apply again, two of them reduce to their fixed kin."""
    interval = options.choice("interval", "adjusted" if asked is None else asked, INTERVALS)
    if interval == "log" and clustered:
        raise InputError("errors.log_with_clusters")
    return (
        interval
        if chosen
        else {"adjusted": "score", "reselect": "bootstrap"}.get(interval, interval)
    )


def measured(
    cells: Cells,
    by_patient: Cells | None,
    interval: str,
    settings: Settings,
    optimism: tuple[float, float] | None = None,
    reselected: Cells | None = None,
) -> dict[str, Any]:
    """Estimate every measure, and return the fields of a Point that follow from the table."""
    plan = settings.plan
    evidence = Evidence(cells, by_patient, settings.level, plan.seed)
    corrected = None if optimism is None else evidence.corrected(optimism)
    notes, draws = [], None
    if interval == "adjusted":
        draws = evidence.draws(corrected or cells)
    elif interval == "reselect":
        draws = reselected
    elif interval == "bootstrap":
        draws = resample_patients(by_patient, plan) if by_patient else resample_table(cells, plan)
        notes += lost_resamples(len(draws.tp), plan)
    limits_of: Callable[[str], Limits] = evidence.log if interval == "log" else evidence.score
    if draws is not None:
        limits_of = partial(evidence.over, draws, method=interval)

    estimates, replaced = {}, []
    for name in MEASURES:
        value, limits = float(measure(name, cells)), limits_of(name)
        if limits.collapsed and not math.isnan(value):
            limits = evidence.score(name)
            replaced.append(name)
        honest = None if corrected is None else float(measure(name, corrected))
        estimates[name] = Estimate.within(value, limits, settings.level, corrected=honest)
    if replaced:
        names = [Message(f"terms.{name}") for name in replaced]
        notes.append(Message("notes.interval_replaced", interval=interval, measures=names))
    if draws is None or {"sensitivity", "specificity"} & set(replaced):
        draws = evidence.jeffreys
    return {
        **cells._asdict(),
        **estimates,
        "prevalence": float(measure("prevalence", cells)),
        "interval": interval,
        "seed": plan.seed,
        "n_resamples": plan.n_resamples if optimism or interval == "bootstrap" else None,
        "notes": tuple(notes),
        "lang": settings.lang,
        "_cells": cells,
        "_draws": draws,
        "_settings": settings,
    }


def lost_resamples(kept: int, plan: Plan) -> list[Message]:
    """Report the unstratified resamples that held no case or no control."""
    if not kept:
        raise InputError("errors.all_resamples_lost")
    lost = plan.n_resamples - kept
    return [Message("notes.resamples_lost", n=lost, total=plan.n_resamples)] if lost else []
