"""Cohen's kappa for two yes/no tests."""

import numpy as np

from rocwise.stats.intervals import N_DRAWS
from rocwise.stats.numerics import Floats, Limits, percentile
from rocwise.stats.patients import effective_size


def kappa(table: Floats) -> Floats:
    """Give the agreement beyond chance (Cohen 1960). It is NaN where all results are the same.

    The first axis holds: both positive, only the one, only the other, and both negative.
    """
    a, b, c, d = table
    with np.errstate(invalid="ignore"):
        values: Floats = 2 * (a * d - b * c) / ((a + b) * (b + d) + (a + c) * (c + d))
    return values


def kappa_limits(table: Floats, level: float, seed: int) -> Limits:
    """Take percentiles over tables drawn from the Jeffreys posterior of the four cells.

    After a single disagreement the upper limit is 1, as in the modified Jeffreys interval of Brown,
    Cai and DasGupta (2001).
    """
    drawn = np.random.default_rng(seed).dirichlet(table + 0.5, N_DRAWS)
    limits = percentile(kappa(drawn.T), level, "jeffreys_draws")
    return limits._replace(high=1.0) if table[1] + table[2] <= 1 else limits


def effective_table(by_patient: Floats) -> Floats:
    """Add up the patients' tables, and shrink the sum by the design effect of its kappa."""
    table: Floats = by_patient.sum(axis=1)
    n = table.sum()
    # What one more row in each cell does to kappa. These average 0, as kappa ignores the total.
    step = 1e-6 * n
    slopes = np.nan_to_num(kappa(table[:, None] + step * np.eye(4)) - kappa(table)) * n / step
    variance = float(table @ slopes**2 / n)
    return table * effective_size(slopes @ by_patient, by_patient.sum(axis=0), variance) / float(n)
