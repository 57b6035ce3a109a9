"""The smoothed AUC, the grey zone, ranges of the score, and the covariate-adjusted AUC."""

from contextlib import suppress

import numpy as np
from scipy.special import ndtr

import rocwise as rw
from benchmarks.coverage.populations import POPULATIONS, holds
from benchmarks.tables import across, spread, table

SIZES = ((5, 1000), (10, 100), (18, 22), (200, 20), (100, 300))
NAMES = ("Smoothed AUC", "Share in the grey zone", "A range's likelihood ratio")


def of_a_marker(name, sizes, n_studies):
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *sizes])
    prevalence, area = sizes[0] / sum(sizes), population.auc()
    if population.grade_edges:  # smoothing aims at the curve of the score behind the ratings
        area = ndtr(population.shift / np.hypot(1, population.spread))
    bounds = [population.best_cutoff(min_specificity=each) for each in (0.5, 0.9)]
    cases, controls = (a - b for a, b in zip(*map(population.rates, bounds), strict=True))
    held = np.full((n_studies, 3), np.nan)
    for study in range(n_studies):
        truth, score = population.draw(rng, *sizes, cohort=True)
        curve = rw.roc(truth, score, n_resamples=60, rng=study, n_jobs=1)
        with suppress(rw.InputError):  # too little overlap to smooth
            held[study, 0] = holds(curve.smooth().auc, area)
        zone = curve.grey_zone()
        between = np.subtract(*(population.rates(p.cutoff) for p in (zone.rule_out, zone.rule_in)))
        held[study, 1] = holds(zone.share, between @ [prevalence, 1 - prevalence])
        held[study, 2] = holds(curve.ranges(bounds)[1].likelihood_ratio, cases / controls)
    return np.nanmean(held, axis=0)


def adjusted(covariate, shift, sizes, n_studies):
    """The marker rises with age and differs between four centres, and so does the disease."""
    rng, truth = np.random.default_rng([int(10 * shift), *sizes]), np.repeat([1, 0], sizes)
    held = []
    for _ in range(n_studies):
        data = {"age": rng.normal(0.7 * truth), "centre": rng.binomial(3, 0.4 + 0.2 * truth)}
        data |= {"y": truth, "x": rng.normal(shift * truth) + sum(data[c] for c in covariate)}
        curve = rw.adjusted_roc("y", "x", covariates=list(covariate), data=data)
        held.append(holds(curve.auc, ndtr(shift / np.sqrt(2))))
    return np.mean(held)


def run(n_studies):
    cells = [(name, sizes) for name in POPULATIONS for sizes in SIZES]
    held = np.array(across(of_a_marker, [(*cell, n_studies) for cell in cells]))
    rows = [
        [name, spread(own), cells[own.argmin()]] for name, own in zip(NAMES, held.T, strict=True)
    ]
    for covariate in (("age",), ("centre",), ("age", "centre")):
        cells = [(covariate, shift, sizes) for shift in (0, 1, 2) for sizes in SIZES]
        own = np.array(across(adjusted, [(*cell, n_studies) for cell in cells]))
        rows.append(
            [f"AUC adjusted for {' and '.join(covariate)}", spread(own), cells[own.argmin()][1:]]
        )
    table(["Interval", "Coverage", "Lowest cell"], rows)
