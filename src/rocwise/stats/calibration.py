"""Whether predicted risks come true as often as they say."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.stats.differences import joint_p
from rocwise.stats.logistic import logit
from rocwise.stats.numerics import Floats, Ints, Limits, student, z_value
from rocwise.stats.patients import effective_size
from rocwise.stats.proportions import wilson
from rocwise.stats.recalibration import Measured, Recalibration, SmoothCurve
from rocwise.stats.risk_rows import RiskRows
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


class FitTest(NamedTuple):
    """A test of perfect calibration. A normal deviate has no `df`."""

    statistic: float
    df: int | None
    p_value: float


@dataclass(frozen=True, eq=False)
class Calibrated:
    """Every measure of calibration. The tests are None where they would not be valid."""

    intercept: Measured
    slope: Measured
    observed_over_expected: Measured
    brier: Measured
    curve: SmoothCurve
    groups: tuple[Group, ...]
    histogram: Ints  # of controls and of cases, in equal bins from 0 to 1
    hosmer_lemeshow: FitTest | None
    spiegelhalter: FitTest | None
    n_certain: int  # risks of exactly 0 or 1, which have no log odds to regress on
    n_contradicted: int  # those of them that proved wrong


def calibrate(given: RiskRows, level: float) -> Calibrated:
    """Compare predicted risks with outcomes.

    Parameters
    ----------
    given : RiskRows
        The risks and outcomes.
    level : float
        The confidence level of every interval.

    Returns
    -------
    Calibrated

    References
    ----------
    Van Calster et al. (2016), Journal of Clinical Epidemiology 74, 167.

    Examples
    --------
    >>> risk, is_case = np.array([0.1, 0.1, 0.9, 0.9]), np.array([True, False, True, False])
    >>> found = calibrate(RiskRows.of(risk, is_case, np.array([25, 75, 75, 25])), 0.95)
    >>> round(found.slope.value, 3), round(found.brier.value, 3)
    (0.5, 0.21)
    """
    tally = given.tally()
    rows = given.merged(tally)
    certain = (rows.risk == 0) | (rows.risk == 1)
    uncertain = rows.only(~certain) if certain.any() else rows
    intercept, slope, curve = Measured.undefined(), Measured.undefined(), SmoothCurve.undefined()
    if 0 < uncertain.n_cases < uncertain.size:
        model = Recalibration(uncertain, logit(uncertain.risk), level)
        intercept, slope, curve = model.intercept(), model.slope(), model.curve()
    groups = _groups(rows, tally, level)
    testable = rows.n_units == rows.size and rows.class_weights is None
    return Calibrated(
        intercept=intercept,
        slope=slope,
        observed_over_expected=_observed_over_expected(rows, level),
        brier=_brier(rows, level),
        curve=curve,
        groups=groups,
        histogram=_histogram(rows),
        hosmer_lemeshow=_hosmer_lemeshow(groups) if testable else None,
        spiegelhalter=_spiegelhalter(rows) if testable else None,
        n_certain=rows.size - uncertain.size,
        n_contradicted=int(rows.count[certain & (rows.risk != rows.is_case)].sum()),
    )


def _variance_of_mean(rows: RiskRows, values: Floats) -> float:
    return float(rows.covariance(values[None])[0, 0]) / rows.size**2


def _observed_over_expected(rows: RiskRows, level: float) -> Measured:
    observed, expected = rows.mean(rows.is_case), rows.mean(rows.risk)
    if not expected or observed / expected == math.inf:
        return Measured(math.inf, Limits(0.0, math.inf, "log_wald"), math.nan)
    ratio = observed / expected
    variance = _variance_of_mean(rows, rows.is_case - ratio * rows.risk) / observed**2
    # A small sample may lack surprises: allow for a missed case, and for a control like a case.
    of_control, of_case = rows.class_weights or (1.0, 1.0)
    case_like = rows.mean(rows.risk * rows.is_case) / observed
    unseen = math.hypot(of_case / observed, of_control * case_like / expected) / rows.n_units
    log_se = math.sqrt(variance + unseen**2)
    factor = math.exp(student(z_value(level), rows.df) * log_se)
    return Measured(ratio, Limits(ratio / factor, ratio * factor, "log_wald"), ratio * log_se)


def _brier(rows: RiskRows, level: float) -> Measured:
    """Treat the mean loss as a proportion of as many subjects as would give it its variance."""
    losses = np.square(rows.is_case - rows.risk)
    score, variance = rows.mean(losses), _variance_of_mean(rows, losses)
    # Large losses are rare, so a small sample often has none: allow for one that was not seen.
    padded = variance + 0.25 / rows.n_units**2
    size = score * (1 - score) / padded * (z_value(level) / student(z_value(level), rows.df)) ** 2
    size = max(size, rows.n_units / 2)
    return Measured(score, wilson(score * size, size, level), math.sqrt(variance))


def _groups(rows: RiskRows, tally: Tally, level: float) -> tuple[Group, ...]:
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


def _histogram(rows: RiskRows) -> Ints:
    bins = np.minimum(rows.risk * HISTOGRAM_BINS, HISTOGRAM_BINS - 1).astype(np.intp)
    counts = np.bincount(bins + HISTOGRAM_BINS * rows.is_case, rows.count, 2 * HISTOGRAM_BINS)
    return counts.astype(np.int64).reshape(2, HISTOGRAM_BINS)


def _hosmer_lemeshow(groups: tuple[Group, ...]) -> FitTest | None:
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


def _spiegelhalter(rows: RiskRows) -> FitTest | None:
    lean = 1 - 2 * rows.risk
    variance = rows.weight @ (lean * lean * rows.risk * (1 - rows.risk))
    if not variance:
        return None
    z = float(rows.weight @ (lean * (rows.is_case - rows.risk))) / math.sqrt(variance)
    return FitTest(z, None, joint_p(z * z, 1, math.inf))
