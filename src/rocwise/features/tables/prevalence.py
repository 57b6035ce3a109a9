"""What a test does in a population other than the sample."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from rocwise.core.defaults import SMALLEST_RATE
from rocwise.core.estimate import Estimate
from rocwise.features.tables.measuring import Measured
from rocwise.stats.measures import measure, prevalence_needed, probability_after
from rocwise.stats.numerics import Floats, percentile


def after(prevalence: float, ratio: Estimate) -> Estimate:
    """Give the probability of disease after a result that has this likelihood ratio."""
    value, low, high = (
        float(probability_after(prevalence, each)) for each in (ratio.value, ratio.low, ratio.high)
    )
    return Estimate(value, low, high, ratio.method, ratio.confidence_level)


def predictive(table: Measured, prevalence: float) -> Mapping[str, Estimate]:
    """Give PPV, NPV and accuracy, with the sample's uncertainty."""
    missed = after(prevalence, table.estimates["lr_negative"])
    return {
        "ppv": after(prevalence, table.estimates["lr_positive"]),
        "npv": replace(missed, value=1 - missed.value, low=1 - missed.high, high=1 - missed.low),
        "accuracy": _accuracy(table, prevalence),
    }


def _accuracy(table: Measured, prevalence: float) -> Estimate:
    value = float(measure("accuracy", table.cells.at_prevalence(prevalence)))
    if table.draws is None:
        return Estimate(value)
    level, drawn = table.settings.level, measure("accuracy", table.draws.at_prevalence(prevalence))
    methods = {table.estimates[name].method for name in ("sensitivity", "specificity")}
    method = table.interval if table.interval and methods == {table.interval} else "jeffreys_draws"
    return Estimate.within(value, percentile(drawn, level, method), level)


def needed_for(ppv: float, lr_positive: Estimate) -> Estimate:
    """Find the lowest prevalence at which a test reaches this PPV."""
    needed = partial(prevalence_needed, ppv)
    value, low, high = map(needed, (lr_positive.value, lr_positive.high, lr_positive.low))
    return Estimate(value, low, high, lr_positive.method, lr_positive.confidence_level)


def sweep(table: Measured, through: float) -> tuple[Floats, Mapping[str, Floats]]:
    """Give prevalences from rare to common, and rows of value, low and high for each measure."""
    rarest, commonest = min(1e-4, through), max(0.999, through)
    odds = np.geomspace(rarest / (1 - rarest), commonest / (1 - commonest), 70)
    grid = np.unique(np.r_[odds / (1 + odds), through].clip(SMALLEST_RATE, 1 - 1e-16))
    along = [predictive(table, prevalence) for prevalence in grid]
    return grid, {
        name: np.array([[at[name].value, at[name].low, at[name].high] for at in along]).T
        for name in along[0]
    }
