"""An area's value, bootstrap variance and interval."""

import math
from dataclasses import dataclass

import numpy as np

from rocwise.core.auc import replicates_of
from rocwise.core.curve import CurveData
from rocwise.core.estimate import Estimate
from rocwise.core.settings import lost_resamples
from rocwise.stats import bins
from rocwise.stats.area_limits import AreaMargins, area_margins
from rocwise.stats.auc import lopsided_df, patients_by_class
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.resampling import Statistic, replicate
from rocwise.text import Message

FRAGILE_SHARE = 0.15  # of an area's range: half a subject should not move it further


@dataclass(frozen=True)
class Area:
    """A partial AUC, an average precision, or the height of the curve at one point."""

    estimate: Estimate
    variance: float
    margins: AreaMargins  # of the area as a share of its maximum
    notes: list[Message]


def uses_bins(curve: CurveData) -> bool:
    """Tell whether a curve's areas are resampled in bins. A bootstrap asked for by name is not."""
    return curve.sample.n_analysed > bins.LARGE and curve.auc_interval != "bootstrap"


def measure_area(
    curve: CurveData,
    statistic: Statistic,
    positions: Ints,
    most: float,
    variance: float | None = None,
) -> Area:
    """Measure a `statistic` that needs the curve only at `positions`, and is at `most` that.

    Its variance is found by bootstrap, unless it is given.
    """
    tally = curve.tally
    notes: list[Message] = []
    value = min(max(float(statistic(tally.tp[positions], tally.fp[positions])), 0.0), most)
    edges = bins.bin_edges(tally, positions)
    if variance is None:
        replicates = _replicates(curve, statistic, positions, edges)
        variance = float(np.var(replicates))
        notes = lost_resamples(len(replicates), curve.settings.plan)

    def share(tp: Ints, fp: Ints) -> Floats:
        return statistic(tp, fp) / most

    margins = area_margins(
        value / most,
        variance / most**2,
        share,
        (tally.tp[edges], tally.fp[edges]),
        curve.effective_sizes,
        "binned_wilson" if uses_bins(curve) else "bootstrap_wilson",
        min(curve.cluster_df, lopsided_df(*patients_by_class(tally, curve.patients))),
    )
    if margins.value - margins.floor > FRAGILE_SHARE:
        cautious = margins.floor * most
        notes.append(Message("areas.fragile_area", name=curve.name, value=value, cautious=cautious))
    level = curve.settings.level
    limits = margins.limits(level).times(most)
    estimate = Estimate.within(value, limits, level, se=math.sqrt(variance))
    return Area(estimate, variance, margins, notes)


def _replicates(curve: CurveData, statistic: Statistic, positions: Ints, edges: Ints) -> Floats:
    plan = curve.settings.plan
    if not uses_bins(curve):
        return replicates_of(statistic, curve.tally, curve.patients, positions, plan)
    if curve.patients is None:
        return replicate(statistic, curve.tally, edges, plan)
    return bins.replicate_buckets(statistic, curve.patients, edges, plan)
