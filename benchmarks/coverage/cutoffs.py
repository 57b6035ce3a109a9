"""Intervals at a chosen cutoff, and for the cutoff itself."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, RULES, USELESS, Population, holds
from benchmarks.tables import across, percent, spread, table
from rocwise.features.cutoffs.asking import one_asked
from rocwise.stats.measures import measure
from rocwise.stats.rules import best_positions
from rocwise.stats.tally import tally

MEASURES = ("sensitivity", "specificity", "lr_positive", "lr_negative", "ppv")
ALL_MEASURES = (*MEASURES, "npv", "youden")
N_RESAMPLES = 200  # enough for a mean optimism
MOST_TRIES = 40  # times the studies, in search of those that define a measure
COARSE = "Whole numbers, AUC 0.74"
CELLS = {
    "Noise": USELESS["Normal, AUC 0.50"],
    **{name: POPULATIONS[name] for name in list(POPULATIONS)[:3]},
    COARSE: Population(1, grade_edges=(-2, -1, 0, 1, 2, 3)),
    "Rating, AUC 0.85": POPULATIONS["Five-level rating"],
    "Noise rating": USELESS["Rating, AUC 0.50"],
}
ALL_RULES = {
    **{name: RULES[name] for name in ("Top-left", "Youden", "Sensitivity 90%", "Specificity 90%")},
    "F1": {"rule": "f1"},
    "MCC": {"rule": "mcc"},
    "PPV 50%": {"min_ppv": 0.5},
}


def true_measures(population, sizes, cutoff):
    se, fpr = population.rates(cutoff)
    # Written out, so that the truth does not rest on the code under test.
    cleared, missed = sizes[1] * (1 - fpr), sizes[0] * (1 - se)
    with np.errstate(invalid="ignore"):
        more = {"npv": cleared / (cleared + missed), "youden": se - fpr}
    return population.measures(cutoff, sizes[0] / sum(sizes)) | more


def measures_held(point, population, sizes, names=ALL_MEASURES):
    true = true_measures(population, sizes, point.cutoff)
    return [holds(getattr(point, name), true[name]) for name in names]


def simulate(name, sizes, n_studies, rules=RULES):
    """Return coverage by interval: rules by measures for a table, by rule for the cutoff."""
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *sizes])
    best = {rule: population.best_cutoff(**how) for rule, how in rules.items()}
    held = {key: [] for key in ("adjusted", "bootstrap", "cutoff")}
    for study in range(n_studies):
        truth, score = population.draw(rng, *sizes, cohort=True)
        curve = rw.roc(truth, score, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        points = [curve.at(**how) for how in rules.values()]
        held["cutoff"].append(
            [holds(p.cutoff_interval, best[r]) for p, r in zip(points, rules, strict=True)]
        )
        fixed = [curve.at(point.cutoff, interval="bootstrap") for point in points]
        for key, estimated in (("adjusted", points), ("bootstrap", fixed)):
            held[key].append([measures_held(p, population, sizes, MEASURES) for p in estimated])
    return {key: np.nanmean(values, axis=0) for key, values in held.items()}


def every_rule(name, sizes, n_studies, rules=ALL_RULES):
    """Return coverage by rule and measure, that of the cutoffs, widths, and the errors of J."""
    population, rng = CELLS[name], seeded(name, sizes)
    # On noise, every cutoff is the best one.
    best = {k: population.best_cutoff(**RULES[k]) for k in rules if k in RULES}
    studies, held = [], {rule: [] for rule in rules}
    for study in range(n_studies):
        rows = population.draw(rng, *sizes, cohort=True)
        curve = rw.roc(*rows, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        points = {rule: curve.at(**how) for rule, how in rules.items()}
        found = {"cutoffs": [holds(points[rule].cutoff_interval, best[rule]) for rule in best]}
        for rule, point in points.items():
            held[rule].append(measures_held(point, population, sizes))
            rates = point.sensitivity, point.specificity
            found["widths", rule] = [rate.high - rate.low for rate in rates]
        if point := points.get("Youden"):
            true = true_measures(population, sizes, point.cutoff)["youden"]
            found["errors"] = [point.youden.value - true, point.youden.corrected - true]
        studies.append(found)
    results = averaged(studies)
    for rule, how in rules.items():
        held[rule] += further_studies(name, sizes, how, held[rule])
        results["defined", rule] = np.isfinite(held[rule]).sum(axis=0)
        results[rule] = np.nansum(held[rule], axis=0) / np.maximum(results["defined", rule], 1)
    return results


def further_studies(name, sizes, how, held):
    """Draw on, for the measures that under half of the studies defined, until as many have."""
    population, rng, wanted = CELLS[name], seeded(name, sizes, how), len(held) // 2
    defined = np.isfinite(held).sum(axis=0)
    rare, further = defined < wanted, []
    curve = rw.roc([0, 1], [0, 1])
    targets = {key: value for key, value in how.items() if key != "rule"}
    rule = one_asked(curve.data.scale, curve.data.sample, how.get("rule"), targets).rule
    for study in range(MOST_TRIES * len(held)):
        if defined.min() >= wanted:
            break
        truth, score = population.draw(rng, *sizes, cohort=True)
        counted = tally(score, truth, ~truth, 1, None)  # far quicker than the whole analysis
        cells = counted.cells(best_positions(counted, rule)[-1])
        if all(np.isnan(measure(each, cells)) for each in np.compress(rare, ALL_MEASURES)):
            continue
        point = rw.roc(truth, score, n_resamples=N_RESAMPLES, rng=study, n_jobs=1).at(**how)
        further.append(np.where(rare, measures_held(point, population, sizes), np.nan))
        defined += np.isfinite(further[-1])
    return further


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


def rule_row(rule, found, sizes):
    """Give a rule's coverage at each size, and its worst cell."""
    held = {
        (*cell, each): (share, n)
        for cell, results in found.items()
        for each, share, n in zip(
            ALL_MEASURES, results[rule], results["defined", rule], strict=True
        )
        if n
    }
    name, size, worst = min(held, key=held.get)
    by_size = (spread([x for key, (x, _) in held.items() if key[1] == each]) for each in sizes)
    n_defined = held[name, size, worst][1]
    return [rule, *by_size, "{}/{}; {}; {}; {} studies".format(*size, name, worst, n_defined)]


def run(n_studies):
    sizes = (5, 1000), (10, 100), (200, 20), (10, 10), (18, 22), (50, 150)
    cells = [(name, size) for size in sizes for name in CELLS]
    found = dict(zip(cells, across(every_rule, [(*c, n_studies) for c in cells]), strict=True))
    written = ["{}/{}".format(*size) for size in sizes]
    table(["Rule", *written, "Worst cell"], (rule_row(rule, found, sizes) for rule in ALL_RULES))
    useful = [name for name in CELLS if not name.startswith("Noise")]

    def widths(rule, size):
        means = 100 * np.mean([found[name, size]["widths", rule] for name in useful], axis=0)
        return "{:.0f}, {:.0f}".format(*means)

    table(["Widths", *written], ([rule, *(widths(rule, s) for s in sizes)] for rule in ALL_RULES))
    rows = [
        [rule, *(spread([found[n, s]["cutoffs"][r] for n in useful]) for s in sizes)]
        for r, rule in enumerate(list(ALL_RULES)[:4])
    ]
    table(["The cutoff itself", *written], rows)
    errors = {c: "{} → {}".format(*map(percent, found[c]["errors"])) for c in cells}
    table(["Population", *written], ([n, *(errors[n, size] for size in sizes)] for n in CELLS))
    report(gaps, list(CELLS)[1:4], SIZES[:5], n_studies, min)
