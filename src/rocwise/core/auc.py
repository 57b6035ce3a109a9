"""The AUC of a tally, with the interval that was asked for."""

import math
from typing import get_args

from rocwise.core import options
from rocwise.core.defaults import AucInterval
from rocwise.core.estimate import Estimate
from rocwise.core.settings import Settings, lost_resamples
from rocwise.stats import areas
from rocwise.stats import auc as aucs
from rocwise.stats.numerics import Floats, Ints, Limits, percentile
from rocwise.stats.patients import Patients, degrees_of_freedom
from rocwise.stats.pivots import Pivot
from rocwise.stats.resampling import Plan, Statistic, replicate, replicate_patients
from rocwise.stats.tally import Tally
from rocwise.text import Message


def estimate_auc(
    tally: Tally,
    patients: Patients | None,
    n_patients: int | None,
    interval: str,
    settings: Settings,
) -> tuple[Estimate, Pivot, list[Message]]:
    """Return the AUC, the pivot by which it is compared with other samples, and any notes."""
    options.choice("auc_interval", interval, get_args(AucInterval))
    value, variance = aucs.delong(tally)
    if patients is not None:
        influence = aucs.Influence.of(tally, patients, value)
        variance = max(influence.covariance(influence), 0.0)
    level, notes, sizes = settings.level, [], aucs.effective_sizes(tally, patients)
    df = math.inf if n_patients is None else degrees_of_freedom(n_patients, sum(sizes))
    pivot, limits = aucs.pivot(value, variance, *sizes, df), Limits(math.nan, math.nan, interval)
    if interval == "bootstrap":
        replicates = replicates_of(
            areas.whole_area, tally, patients, tally.corners(), settings.plan
        )
        limits = percentile(replicates, level, interval)
        notes = lost_resamples(len(replicates), settings.plan)
    elif interval == "logit":
        limits = pivot.limits(level)
    elif aucs.usable(variance) and 0 < value < 1:
        limits = aucs.plain_limits(value, variance, level)
    if limits.collapsed or min(sizes) <= 1:  # resampling a lone subject shows nothing
        limits = aucs.newcombe(value, *sizes, df).limits(level)
    if patients is not None:
        limits = limits._replace(method=limits.method.replace("delong", "obuchowski"))
    return Estimate.within(value, limits, level, se=math.sqrt(variance)), pivot, notes


def replicates_of(
    statistic: Statistic, tally: Tally, patients: Patients | None, positions: Ints, plan: Plan
) -> Floats:
    if patients is None:
        return replicate(statistic, tally, positions, plan)
    replicates: Floats = replicate_patients(statistic, [(patients, positions)], plan)[0]
    return replicates
