"""How often weighted intervals hold the final model's results, and weighted tests reject."""

import numpy as np
from scipy.special import ndtr

import rocwise as rw
from benchmarks.coverage.crossval_pairs import SIZES, out_of_fold
from benchmarks.coverage.grid import averaged, seeded
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

SHIFTS = np.array([0.25, 0.75])  # of five features, in the mild and in the severe cases
SHARES = np.array([0.8, 0.2])  # of those two kinds in the population
RIVAL = 0.33  # shifts all cases alike, for the same best AUC in the population
PRESET = 0.5
# Cases and controls, how much likelier the severe kind is to be sampled, the SD of the log of a
# further random weight, and each patient's rows.
DESIGNS = {
    **{f"{a}/{b}": ((a, b), 4, 0, 1) for a, b in SIZES},
    "50/150, weights of 20 to 1": ((50, 150), 20, 0, 1),
    "10/100, uneven": ((10, 100), 4, 1, 1),
    "50/150, very uneven": ((50, 150), 4, 2, 1),
    "30/60, uneven, two eyes each": ((30, 60), 4, 1, 2),
}


def draw(rng, sizes, favour, spread, rows_each):
    """Give the outcome, two models' features, and the options that describe the sample."""
    y, chances = np.arange(sum(sizes)) < sizes[0], np.array([1, favour])
    kind = rng.choice(2, len(y), p=SHARES * chances / (SHARES @ chances))
    weights = rng.lognormal(0, spread, len(y)) / chances[kind]
    folds = np.argsort(np.lexsort((rng.random(len(y)), y))) % 5
    rows = np.arange(len(y)).repeat(rows_each)
    noise = rng.normal(size=(2, len(y), 5))[:, rows] + rng.normal(size=(2, len(rows), 5))
    features = noise / np.sqrt(2) + np.array([y * SHIFTS[kind], y * RIVAL])[:, rows, None]
    cluster = rows if rows_each > 1 else None
    return (
        y[rows],
        features,
        {"fold": folds[rows], "sample_weight": weights[rows], "cluster": cluster},
    )


def rates(final, cutoffs):
    """Give the final linear model's sensitivity and specificity in the population."""
    sd = np.linalg.norm(final)
    return ndtr(np.add.outer(-cutoffs, SHIFTS * final.sum()) / sd) @ SHARES, ndtr(cutoffs / sd)


def average_precision(final, prevalence):
    se, sp = rates(final, np.linspace(6, -6, 400) * np.linalg.norm(final))
    precision = se * prevalence / (se * prevalence + (1 - sp) * (1 - prevalence))
    return np.diff(se) @ precision[1:]


def simulate(design, n_studies):
    rng, studies, sizes = seeded(design), [], DESIGNS[design][0]
    prevalence = sizes[0] / sum(sizes)
    for _ in range(n_studies):
        y, (X, rival), sample = draw(rng, *DESIGNS[design])
        scores = [out_of_fold(each, y, sample["fold"][None], False) for each in (X, rival)]
        models = rw.cv_compare_scores(y, dict(zip("ab", scores, strict=True)), **sample)
        folds, final = models.folds["a"], X[y].mean(axis=0) - X[~y].mean(axis=0)
        auc = ndtr(SHIFTS * final.sum() / np.sqrt(2 * final @ final)) @ SHARES
        found = {
            "AUC": holds(folds.auc, auc),
            "Average precision": holds(
                folds.average_precision, average_precision(final, prevalence)
            ),
        }
        points = {
            "Preset": folds.at(PRESET),
            "Youden": folds.at("youden"),
            "Se ≥ 90%": folds.at(min_sensitivity=0.9),
        }
        for key, point in points.items():
            se, sp = rates(final, np.float64(point.cutoff))
            found[key] = [holds(point.sensitivity, se), holds(point.specificity, sp)]
        by = (rng.random(sum(sizes)) < 1 / 3).repeat(len(y) // sum(sizes))
        groups = folds.subgroups(by).applying([points["Youden"]])
        gaps = (gap for gap in groups.at_cutoffs[0].gaps if gap.measure != "ppv")
        found["Equal models told apart"] = models.pairs[0].p_value < 0.05
        found["Equal subgroups: AUC"] = any(pair.p_value < 0.05 for pair in groups.pairs)
        found["Equal subgroups: Se or Sp"] = any(gap.difference.low > 0 for gap in gaps)
        studies.append(found)
    return {key: percent(np.min(each)) for key, each in averaged(studies).items()}


def run(n_studies):
    found = across(simulate, [(design, n_studies // 2) for design in DESIGNS])
    rows = [[design, *each.values()] for design, each in zip(DESIGNS, found, strict=True)]
    table(["Cases/controls", *found[0]], rows)
