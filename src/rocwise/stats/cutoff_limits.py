"""The interval of a chosen cutoff itself."""

import math
from bisect import bisect, bisect_left
from typing import Any

import numpy as np

from rocwise.stats.numerics import Limits, percentile, z_value
from rocwise.stats.reselection import Reselection
from rocwise.stats.rules import Rule
from rocwise.stats.tally import Tally


def of_optimum(tally: Tally, position: int, again: Reselection, level: float) -> Limits:
    return _never_empty(percentile(again.cutoffs(tally), level, "percentile"), tally, position)


def widened(limits: Limits, tally: Tally, rule: Rule, one: int = 1) -> Limits:
    """Reach as far past each limit as one more subject there could move the optimum.

    Resamples hold only the scores that were seen. With ten cases, the true optimum often lies
    below the lowest of them, where no resample's cutoff can go.
    """
    strict, lax = sorted(map(tally.position, limits[:2]))
    tp, fp = tally.tp, tally.fp

    def loss(found: Any, alarms: Any) -> Any:
        return rule.loss(int(found), int(alarms), tally.n_cases, tally.n_controls)

    one_missed, one_alarm = loss(tp[lax] - one, fp[lax]), loss(tp[strict], fp[strict] + one)
    positions = range(len(tp))
    laxest = bisect(positions, one_missed, lax, key=lambda at: loss(tp[lax], fp[at])) - 1
    strictest = bisect_left(
        positions, -one_alarm, 0, strict, key=lambda at: -loss(tp[at], fp[strict])
    )
    for start, reached in ((lax, laxest), (strict, strictest)):
        if reached != start:
            limits = limits.containing(float(tally.cutoff(reached)))
    return limits._replace(method="widened_percentile")


def of_target(
    tally: Tally, position: int, among_cases: bool, share: float, size: float, level: float
) -> Limits:
    """Bound the score that `share` of one class exceeds by two order statistics.

    `size` is the class's effective size. With too few subjects, an end is infinite.
    """
    totals = tally.tp if among_cases else tally.fp
    n = max(round(size), 1)
    inner, outer = _surely_reached(n, share, level), n + 1 - _surely_reached(n, 1 - share, level)
    rows = [math.ceil(k * int(totals[-1]) / n) for k in (inner, outer)]
    low, high = np.sort(tally.score(np.searchsorted(totals, rows) - 1))
    return _never_empty(Limits(low, high, "order_statistics"), tally, position)


def _surely_reached(n: int, share: float, level: float) -> int:
    """Find the largest k that a binomial count misses at most (1 - level) / 2 of the time."""
    mean, sd = n * share, math.sqrt(n * share * (1 - share))
    if not 0 < sd < 10_000:  # the count is certain, or as good as normal
        return round(mean - z_value(level) * sd)
    counts = np.arange(max(int(mean - 12 * sd) - 20, 0), min(int(mean + 12 * sd) + 20, n) + 1)
    steps = np.log((n - counts[:-1]) / counts[1:] * (share / (1 - share)))
    log_chances = np.r_[0, steps.cumsum()]
    below = np.exp(log_chances - log_chances.max()).cumsum()
    return int(counts[np.searchsorted(below, below[-1] * (1 - level) / 2, side="right")])


def _never_empty(limits: Limits, tally: Tally, position: int) -> Limits:
    """Where all resamples agree, any cutoff between the same two scores is as good."""
    limits = limits.containing(float(tally.cutoff(position)))
    if limits.collapsed:
        low, high = np.sort(tally.score([position - 1, position]))
        return Limits(float(low), float(high), limits.method)
    return limits
