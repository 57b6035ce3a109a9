"""Whether predicted risks come true as often as they say."""

import math

import numpy as np

from rocwise.record import record
from rocwise.stats.logistic import logit
from rocwise.stats.numerics import Floats, Limits, student, z_value
from rocwise.stats.proportions import wilson
from rocwise.stats.risk.groups import (
    FitTest,
    Group,
    RiskHistogram,
    hosmer_lemeshow,
    risk_groups,
    risk_histogram,
    spiegelhalter,
)
from rocwise.stats.risk.recalibration import Measured, Recalibration, SmoothCurve
from rocwise.stats.risk.rows import RiskRows


@record
class Calibrated:
    """Every measure of calibration. The tests are None where they would not be valid."""

    intercept: Measured
    slope: Measured
    observed_over_expected: Measured
    brier: Measured
    curve: SmoothCurve
    groups: tuple[Group, ...]
    histogram: RiskHistogram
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
    groups = risk_groups(rows, tally, level)
    testable = rows.n_units == rows.size and rows.class_weights is None
    return Calibrated(
        intercept=intercept,
        slope=slope,
        observed_over_expected=_observed_over_expected(rows, level),
        brier=_brier(rows, level),
        curve=curve,
        groups=groups,
        histogram=risk_histogram(rows),
        hosmer_lemeshow=hosmer_lemeshow(groups) if testable else None,
        spiegelhalter=spiegelhalter(rows) if testable else None,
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
