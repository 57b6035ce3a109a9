"""Intervals and the paired test under sampling weights."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, draw_markers, holds

NAMES = "Normal, AUC 0.70", "Normal, AUC 0.93"
PRESET = 0.8
# A cohort's cases and controls, the SD of its log weights, the share of screen-negatives that is
# verified, and each patient's rows.
DESIGNS = {
    "5/1000, uneven": ((5, 1000), 1, 1, 1),
    "10/100, uneven": ((10, 100), 1, 1, 1),
    "200/20, uneven": ((200, 20), 1, 1, 1),
    "50/150, very uneven": ((50, 150), 2, 1, 1),
    "30/60, uneven, two eyes each": ((30, 60), 1, 1, 2),
    "30/970, 1 in 10 verified": ((30, 970), 0, 0.1, 1),
    "200/1800, 1 in 20 verified": ((200, 1800), 0, 0.05, 1),
}


def coverage(name, design, n_studies):
    """The first marker is also the screen, which is positive in a tenth of the controls."""
    (sizes, spread, verified, rows_each), population = DESIGNS[design], POPULATIONS[name]
    rng, prevalence, studies = seeded(name, design), sizes[0] / sum(sizes), []
    auc, area = population.auc(), population.area("specificity", 0.8, 1)
    precision = population.average_precision(prevalence)
    for study in range(n_studies):
        truth, scores, patient = draw_markers(rng, [population] * 2, sizes, rows_each=rows_each)
        chance = np.where(scores["m0"] > 1.28, 1, verified)
        weights = rng.lognormal(0, spread, sum(sizes)).repeat(rows_each) / chance
        weights *= rng.random(len(truth)) < chance
        options = {"cluster": patient, "n_resamples": 100, "rng": study, "n_jobs": 1}
        both = rw.compare(truth, scores, sample_weight=weights, **options)
        curve = both.curves[0]
        found = {
            "AUC": holds(curve.auc, auc),
            "Paired difference": holds(both.pairs[0].difference, 0),
            "Partial AUC": holds(curve.partial_auc(specificity=(0.8, 1)).raw, area),
            "Average precision": holds(curve.precision_recall().average_precision, precision),
        }
        for key, point in {"Preset": curve.at(PRESET), "Youden": curve.at("youden")}.items():
            true = population.measures(point.cutoff, prevalence)
            measures = "sensitivity", "specificity", "ppv"
            found[f"{key} cutoff"] = [holds(getattr(point, m), true[m]) for m in measures]
        studies.append(found)
    return averaged(studies)


def run(n_studies):
    report(coverage, NAMES, DESIGNS, n_studies, min, "Design")
