"""Intervals at a chosen cutoff, and for the cutoff itself."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.populations import POPULATIONS, RULES, SIZES, holds
from benchmarks.tables import across, spread, table

MEASURES = ("sensitivity", "specificity", "lr_positive", "lr_negative", "ppv")
N_RESAMPLES = 400  # enough for a mean optimism; percentile limits get no better with more


def simulate(name, sizes, n_studies, rules=RULES):
    """Return coverage by interval: rules by measures for a table, by rule for the cutoff."""
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *sizes])
    prevalence = sizes[0] / sum(sizes)
    best = {rule: population.best_cutoff(**how) for rule, how in rules.items()}
    held = {key: [] for key in ("adjusted", "bootstrap", "cutoff")}
    for study in range(n_studies):
        truth, score = population.draw(rng, *sizes, cohort=True)
        curve = rw.roc(truth, score, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        points = [curve.at(**how) for how in rules.values()]
        held["cutoff"].append(
            [holds(p.cutoff_interval, best[r]) for p, r in zip(points, rules, strict=True)]
        )
        true = [population.measures(point.cutoff, prevalence) for point in points]
        fixed = [curve.at(point.cutoff, interval="bootstrap") for point in points]
        for key, estimated in (("adjusted", points), ("bootstrap", fixed)):
            pairs = zip(estimated, true, strict=True)
            held[key].append([[holds(getattr(p, m), t[m]) for m in MEASURES] for p, t in pairs])
    return {key: np.nanmean(values, axis=0) for key, values in held.items()}


def run(n_studies):
    cells = [(name, sizes) for name in POPULATIONS for sizes in SIZES]
    results = across(simulate, [(*cell, n_studies) for cell in cells])
    held = {key: np.array([each[key] for each in results]) for key in results[0]}
    table(
        ["Interval", *MEASURES],
        [
            [key, *(spread(held[key][..., m]) for m in range(5))]
            for key in ("adjusted", "bootstrap")
        ],
    )
    table(
        ["Rule", "adjusted", "bootstrap", "The cutoff itself"],
        [
            [rule, *(spread(held[key][:, r]) for key in ("adjusted", "bootstrap", "cutoff"))]
            for r, rule in enumerate(RULES)
        ],
    )
    for key in ("adjusted", "cutoff"):
        worst = np.unravel_index(held[key].argmin(), held[key].shape)
        names = (axis[i] for axis, i in zip((cells, list(RULES), MEASURES), worst, strict=False))
        print(f"Lowest for {key}:", *names)
