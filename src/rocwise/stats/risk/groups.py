"""Subjects grouped by their predicted risk, and tests of whether the risks are right."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.stats.differences import joint_p
from rocwise.stats.numerics import Floats, Limits
from rocwise.stats.patients import effective_size
from rocwise.stats.proportions import wilson
from rocwise.stats.risk.rows import RiskRows
from rocwise.stats.tally import Tally

MOST_GROUPS = 10
LEAST_EXPECTED = 2  # cases, and controls, in a group of the Hosmer-Lemeshow test
HISTOGRAM_BINS = 50


class Group(NamedTuple):
    """Subjects with similar risks: their mean risk, and the share of cases among them."""

    n: int
    n_cases: int
    predicted: float
    observed: float
    limits: Limits


class RiskHistogram(NamedTuple):
    """How many cases and controls have risks between each pair of edges."""

    edges: Floats
    cases: Floats
    controls: Floats


class FitTest(NamedTuple):
    """A test of perfect calibration. A normal deviate has no `df`."""

    statistic: float
    df: int | None
    p_value: float


def risk_groups(rows: RiskRows, tally: Tally, level: float) -> tuple[Group, ...]:
    """Cut the subjects into tenths by risk, or into groups of ten, never between equal risks."""
    n_groups = min(max(rows.size // 10, 3), MOST_GROUPS)
    from_lowest = rows.size - (tally.tp + tally.fp)[-2::-1]
    ends = np.searchsorted(from_lowest, np.arange(1, n_groups + 1) * rows.size / n_groups)
    highest = np.unique(tally.scores[::-1][ends])
    if len(tally.scores) <= MOST_GROUPS:
        highest = tally.scores[::-1]
    group = np.searchsorted(highest.astype(float), rows.risk)
    return tuple(_group(rows.only(group == each), level) for each in range(len(highest)))


def _group(rows: RiskRows, level: float) -> Group:
    size: float = rows.size
    if rows.patient is not None:
        size = effective_size(rows.by_patient(rows.is_case), rows.by_patient(1))
    share = rows.n_cases / rows.size
    limits = wilson(share * size, size, level)
    of_control, of_case = rows.class_weights or (1.0, 1.0)

    def in_population(share: float) -> float:
        return of_case * share / (of_case * share + of_control * (1 - share))

    limits = Limits(in_population(limits.low), in_population(limits.high), limits.method)
    return Group(rows.size, rows.n_cases, rows.mean(rows.risk), in_population(share), limits)


def risk_histogram(rows: RiskRows) -> RiskHistogram:
    """Count each class in equal bins, from 0 to the highest risk."""
    top = max(float(rows.risk.max()), 1e-9)
    bins = np.minimum(rows.risk / top * HISTOGRAM_BINS, HISTOGRAM_BINS - 1).astype(np.intp)
    counts = np.bincount(bins + HISTOGRAM_BINS * rows.is_case, rows.count, 2 * HISTOGRAM_BINS)
    controls, cases = counts.astype(float).reshape(2, HISTOGRAM_BINS)
    return RiskHistogram(np.linspace(0, top, HISTOGRAM_BINS + 1), cases, controls)


def hosmer_lemeshow(groups: tuple[Group, ...]) -> FitTest | None:
    """Pool neighbouring groups that expect too few, or the test would reject far too often.

    Nothing was fitted to these rows, so each pool keeps its degree of freedom.
    """
    pools = [np.zeros(3)]  # cases seen, cases expected, controls expected
    for group in groups:
        pools[-1] += group.n_cases, group.n * group.predicted, group.n * (1 - group.predicted)
        if pools[-1][1:].min() >= LEAST_EXPECTED:
            pools.append(np.zeros(3))
    rest = pools.pop()
    if not pools:
        return None
    pools[-1] += rest
    seen, cases, controls = np.transpose(pools)
    statistic = float(np.square(seen - cases) @ (1 / cases + 1 / controls))
    return FitTest(statistic, len(pools), joint_p(statistic, len(pools), math.inf))


def spiegelhalter(rows: RiskRows) -> FitTest | None:
    """Test whether the Brier score is what right risks would give, if that can vary at all."""
    lean = 1 - 2 * rows.risk
    variance = rows.weight @ (lean * lean * rows.risk * (1 - rows.risk))
    if not variance:
        return None
    z = float(rows.weight @ (lean * (rows.is_case - rows.risk))) / math.sqrt(variance)
    return FitTest(z, None, joint_p(z * z, 1, math.inf))
