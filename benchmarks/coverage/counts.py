"""The exact coverage of the default intervals of a 2x2 table, by listing every table."""

from itertools import product

import numpy as np
from scipy.stats import binom, multinomial

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, spread, table

SIZES = ((10, 10), (10, 40), (20, 20), (50, 50), (5, 1000), (10, 100), (200, 20))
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


def discordant_pairs(n):
    """Return the size of McNemar's test, and the coverage of Tango's interval, for n subjects."""
    counts = [(b, c) for b in range(n + 1) for c in range(n + 1 - b) if max(b, c) <= n / 3 + 15]
    tests = {"first": [1, 1, 0, 0], "second": [1, 0, 1, 0]}
    gaps = [
        rw.compare_tests([1, 1, 1, 0], tests, counts=[n - b - c, b, c, 1]).sensitivity
        for b, c in counts
    ]
    tables = [(b, c, n - b - c) for b, c in counts]
    rejected, held = [], []
    for shares in product((0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25), repeat=2):
        chances = multinomial.pmf(tables, n, [*shares, 1 - sum(shares)])
        held.append(chances @ [holds(gap.difference, shares[0] - shares[1]) for gap in gaps])
        if shares[0] == shares[1]:
            rejected.append(chances @ [gap.p_value < 0.05 for gap in gaps])
    return rejected, held


def run(_n_studies):
    sizes = 5, 10, 20, 40, 100, 200
    by_size = zip(sizes, across(discordant_pairs, [(n,) for n in sizes]), strict=True)
    header = ["Subjects in the class", "McNemar's test rejects", "The difference is held"]
    table(header, ([n, *map(spread, found)] for n, found in by_size))
    results = across(enumerate_tables, SIZES)
    rows = [[name, *(spread(each[name]) for each in results)] for name in TRUTHS]
    table(["Cases/controls", *(f"{a}/{b}" for a, b in SIZES)], rows)
