"""The exact coverage of the default intervals of a 2x2 table, by listing every table."""

from itertools import product

import numpy as np
from scipy.stats import binom

import rocwise as rw
from benchmarks.tables import across, spread, table

SIZES = ((10, 10), (10, 40), (20, 20), (50, 50))
RATES = np.arange(0.50, 0.985, 0.02)
TRUTHS = {
    "sensitivity": lambda se, sp: se,
    "specificity": lambda se, sp: sp,
    "lr_positive": lambda se, sp: se / (1 - sp),
    "lr_negative": lambda se, sp: (1 - se) / sp,
    "odds_ratio": lambda se, sp: se * sp / ((1 - se) * (1 - sp)),
    "youden": lambda se, sp: se + sp - 1,
}


def enumerate_tables(n_cases, n_controls):
    """Return each measure's coverage at every pair of true rates. Undefined counts as a miss."""
    tp, tn = np.array(list(product(range(n_cases + 1), range(n_controls + 1)))).T
    points = [
        rw.from_counts(tp=a, fn=n_cases - a, fp=n_controls - d, tn=d)
        for a, d in zip(tp, tn, strict=True)
    ]
    se, sp = np.array(list(product(RATES, RATES))).T[..., None]
    chances = binom.pmf(tp, n_cases, se) * binom.pmf(tn, n_controls, sp)
    coverage = {}
    for name, truth in TRUTHS.items():
        low, high = np.array([getattr(point, name).limits[:2] for point in points]).T
        coverage[name] = (chances * ((low <= truth(se, sp)) & (truth(se, sp) <= high))).sum(axis=1)
    return coverage


def run(_n_studies):
    results = across(enumerate_tables, SIZES)
    rows = [[name, *(spread(each[name]) for each in results)] for name in TRUTHS]
    table(["Cases, controls", *(f"{a}, {b}" for a, b in SIZES)], rows)
