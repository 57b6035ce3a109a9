"""Intervals at a chosen cutoff, and for the cutoff itself."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, RULES, USELESS, Population, holds
from benchmarks.tables import across, percent, spread, table

MEASURES = ("sensitivity", "specificity", "lr_positive", "lr_negative", "ppv")
N_RESAMPLES = 200  # enough for a mean optimism
COARSE = "Whole numbers, AUC 0.74"
CELLS = {
    "Noise": USELESS["Normal, AUC 0.50"],
    **{name: POPULATIONS[name] for name in list(POPULATIONS)[:3]},
    COARSE: Population(1, grade_edges=(-2, -1, 0, 1, 2, 3)),
}
ALL_RULES = {
    **{name: RULES[name] for name in ("Top-left", "Youden", "Sensitivity 90%", "Specificity 90%")},
    "F1": {"rule": "f1"},
    "MCC": {"rule": "mcc"},
    "PPV 50%": {"min_ppv": 0.5},
}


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


def every_rule(name, sizes, n_studies):
    """Return coverage by rule and measure, that of the cutoffs, and the mean errors of J."""
    population, rng, prevalence = CELLS[name], seeded(name, sizes), sizes[0] / sum(sizes)
    # On noise, every cutoff is the best one.
    best = {k: population.best_cutoff(**RULES[k]) for k in ALL_RULES if k in RULES}
    studies = []
    for study in range(n_studies):
        rows = population.draw(rng, *sizes, cohort=True)
        curve = rw.roc(*rows, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        points = {rule: curve.at(**how) for rule, how in ALL_RULES.items()}
        true = {rule: population.measures(p.cutoff, prevalence) for rule, p in points.items()}
        found = {k: [holds(getattr(p, m), true[k][m]) for m in MEASURES] for k, p in points.items()}
        found["cutoffs"] = [holds(points[rule].cutoff_interval, best[rule]) for rule in best]
        j, rates = points["Youden"].youden, true["Youden"]
        found["errors"] = np.array([j.value, j.corrected]) + 1 - rates["sensitivity"]
        found["errors"] -= rates["specificity"]
        studies.append(found)
    return averaged(studies)


def gaps(name, sizes, n_studies):
    """Two groups are alike: one of the size given, and one of 50/150."""
    population, rng, studies = CELLS[name], seeded(name, sizes), []
    by = np.repeat(["a", "b"], [sum(sizes), 200])
    for _ in range(n_studies):
        truth, score = np.hstack([population.draw(rng, *each) for each in (sizes, (50, 150))])
        positive = population.rates(score)[1] < 0.3
        found = rw.subgroup_results(truth > 0, positive, by=by).gaps
        studies.append({g.measure: holds(g.difference, 0) for g in found if g.measure != "ppv"})
    return averaged(studies)


def run(n_studies):
    sizes = (5, 1000), (10, 100), (200, 20), (18, 22), (50, 150)
    cells = [(name, size) for size in sizes for name in CELLS]
    found = dict(zip(cells, across(every_rule, [(*c, n_studies) for c in cells]), strict=True))
    rows = []
    for rule in ALL_RULES:
        held = {(*c, m): x for c in cells for m, x in zip(MEASURES, found[c][rule], strict=True)}
        held = {key: share for key, share in held.items() if not np.isnan(share)}
        name, size, measure = min(held, key=held.get)
        by_size = (spread([x for key, x in held.items() if key[1] == each]) for each in sizes)
        rows.append([rule, *by_size, "{}/{}; {}; {}".format(*size, name, measure)])
    written = ["{}/{}".format(*size) for size in sizes]
    table(["Rule", *written, "Worst cell"], rows)
    rows = [
        [rule, *(spread([found[n, s]["cutoffs"][r] for n in list(CELLS)[1:]]) for s in sizes)]
        for r, rule in enumerate(list(ALL_RULES)[:4])
    ]
    table(["The cutoff itself", *written], rows)
    errors = {c: "{} → {}".format(*map(percent, found[c]["errors"])) for c in cells}
    table(["Population", *written], ([n, *(errors[n, size] for size in sizes)] for n in CELLS))
    report(gaps, list(CELLS)[1:4], SIZES[:5], 2 * n_studies, min)
