"""A screen: its false discoveries, and the AUC that it expects of its best marker."""

from itertools import product

import numpy as np
from scipy.special import ndtri

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

DESIGNS = [(20, 20, 200), (10, 100, 100), (200, 20, 100), (60, 60, 100), (40, 40, 5), (5, 1000, 10)]
REAL = {"None": [], "One of 0.7": [0.7], "One of 0.8": [0.8], "Five of 0.7": [0.7] * 5}
NOISE_SIZES = [(20, 20), (50, 150), (30, 170), (10, 100)]
NOISE_MARKERS = 500


def simulate_best(design, real, n_studies):
    n_cases, n_controls, n_markers = design
    rng, y = np.random.default_rng(design), np.arange(n_cases + n_controls) < n_cases
    aucs = np.r_[real, [0.5] * (n_markers - len(real))]
    true_auc = {f"score[:, {k}]": auc for k, auc in enumerate(aucs)}
    outcomes = []
    for _ in range(n_studies):
        found = rw.screen(y, rng.normal(np.outer(y, np.sqrt(2) * ndtri(aucs))))
        best, expected = found.markers[0], found.expected_auc
        true = true_auc[best.name] if best.direction == "higher" else 1 - true_auc[best.name]
        outcomes.append([best.auc.value - true, expected.value - true, holds(expected, true)])
    return np.mean(outcomes, axis=0)


def simulate_noise(sizes, mostly_zero, n_studies):
    rng, y = np.random.default_rng(sizes), np.arange(sum(sizes)) < sizes[0]
    floors = rng.uniform(0, 2, NOISE_MARKERS) if mostly_zero else -np.inf
    studies = (
        np.maximum(rng.normal(size=(len(y), NOISE_MARKERS)), floors) for _ in range(n_studies)
    )
    return np.mean([rw.screen(y, values).n_discoveries > 0 for values in studies])


def run(n_studies):
    cells = list(product(DESIGNS, REAL))
    found = across(simulate_best, [(design, REAL[real], n_studies) for design, real in cells])
    rows = [
        [f"{n1}/{n0}", n, real, f"{apparent:+.3f}", f"{expected:+.3f}", percent(held)]
        for ((n1, n0, n), real), (apparent, expected, held) in zip(cells, found, strict=True)
    ]
    table(["Cases/controls", "Markers", "Real ones", "Apparent", "Expected", "Held"], rows)
    rows = []
    for sizes in NOISE_SIZES:
        shares = across(simulate_noise, [(sizes, kind, n_studies) for kind in (False, True)])
        rows.append([f"{sizes[0]}/{sizes[1]}", *map(percent, shares)])
    table(["Cases/controls", "Normal", "Mostly zero"], rows)
