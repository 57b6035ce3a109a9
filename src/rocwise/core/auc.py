"""The AUC of a tally, with the interval that was asked for and the test that agrees with it."""

import math
from typing import get_args

import numpy as np

from rocwise.core import options
from rocwise.core.defaults import AucInterval
from rocwise.core.estimate import Estimate
from rocwise.core.settings import Settings, lost_resamples
from rocwise.record import record
from rocwise.stats import areas
from rocwise.stats import auc as aucs
from rocwise.stats.numerics import Floats, Ints, Limits, percentile, two_sided
from rocwise.stats.patients import Patients, degrees_of_freedom
from rocwise.stats.pivots import Pivot
from rocwise.stats.resampling import Plan, Statistic, replicate, replicate_patients
from rocwise.stats.tally import Tally
from rocwise.text import Message

CHANCE = 0.5


@record
class AucFit:
    """An AUC, and all that is needed to test it."""

    estimate: Estimate
    p_value: float  # against chance: under 1 - level exactly when the interval leaves out 0.5
    pivot: Pivot  # by which it is compared with the AUC of another sample
    cluster_df: float  # finite only where its variance rests on a few large clusters
    notes: list[Message]


def estimate_auc(
    tally: Tally,
    patients: Patients | None,
    n_patients: int | None,
    interval: str,
    settings: Settings,
) -> AucFit:
    """Estimate the AUC. Where the `interval` asked for is undefined, Newcombe's stands in."""
    options.choice("auc_interval", interval, get_args(AucInterval))
    value, variance = aucs.delong(tally)
    sizes, cluster_df, df = aucs.effective_sizes(tally, patients), math.inf, math.inf
    unseen = 0.0
    if patients is not None:
        influence = aucs.Influence.of(tally, patients, value)
        variance = max(influence.covariance(influence), 0.0)
        if n_patients is not None:
            cluster_df = degrees_of_freedom(n_patients, sum(sizes))
        df = min(cluster_df, aucs.lopsided_df(*influence.sizes))
        if patients.weighting is not None and aucs.usable(variance):
            unseen = patients.weighting.unseen_variance(value, (tally.n_cases, tally.n_controls))
    level, notes = settings.level, []
    pivot = aucs.pivot(value, variance + unseen, *sizes, df)
    limits, p = Limits(math.nan, math.nan, interval), math.nan
    if interval == "bootstrap":
        drawn = replicates_of(areas.whole_area, tally, patients, tally.corners(), settings.plan)
        notes = lost_resamples(len(drawn), settings.plan)
        limits, p = percentile(drawn, level, interval), _percentile_p(drawn, value, level)
    elif interval == "logit":
        limits, p = pivot.limits(level), pivot.p_value(CHANCE)
    elif aucs.usable(variance) and 0 < value < 1:
        limits = aucs.plain_limits(value, variance, level)
        p = two_sided((value - CHANCE) / math.sqrt(variance))
    if limits.collapsed or min(sizes) <= 1:  # resampling a lone subject shows nothing
        by_size = aucs.newcombe(value, *sizes, df)
        limits, p = by_size.limits(level), by_size.p_value(CHANCE)
    if patients is not None:
        name = "obuchowski" if patients.weighting is None else "weighted"
        limits = limits._replace(method=limits.method.replace("delong", name))
    estimate = Estimate.within(value, limits, level, se=math.sqrt(variance))
    return AucFit(estimate, p, pivot, cluster_df, notes)


def replicates_of(
    statistic: Statistic, tally: Tally, patients: Patients | None, positions: Ints, plan: Plan
) -> Floats:
    """Bootstrap a statistic of the curve at `positions`: by row, or by patient if there are any."""
    if patients is None:
        return replicate(statistic, tally, positions, plan)
    replicates: Floats = replicate_patients(statistic, [(patients, positions)], plan)[0]
    return replicates


def _percentile_p(replicates: Floats, value: float, level: float) -> float:
    """Double the share of resamples that reach chance."""
    reaching = np.count_nonzero(np.sign(value - CHANCE) * (replicates - CHANCE) <= 0)
    if not reaching:
        return min(1 / len(replicates), (1 - level) / 2)
    return min(2 * float(reaching) / len(replicates), 1.0)
