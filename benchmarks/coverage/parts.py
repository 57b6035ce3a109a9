"""Comparisons of partial areas, of rates at one point, and of whole curves."""

from functools import partial

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import POPULATIONS, Population, draw_markers, holds

N_RESAMPLES = 199
SPANS = {
    "Sensitivity 90% to 100%": {"sensitivity": (0.9, 1)},
    "Specificity 50% to 100%": {"specificity": (0.5, 1)},
    "At specificity 90%": {"specificity": 0.9},
}
NAMES = "Normal, AUC 0.70", "Cases twice as spread, AUC 0.80", "Five-level rating"
BETTER = "AUC 0.88 against 0.70"


def rejections(name, sizes, n_studies):
    """Five equally good markers, of which every pair counts. A rating's correlate most."""
    rng, studies = seeded(name, sizes), []
    correlation = dict(zip(NAMES, (0.5, 0, 0.8), strict=True))[name]
    for study in range(n_studies):
        truth, scores, _ = draw_markers(rng, [POPULATIONS[name]] * 5, sizes, correlation)
        compare = partial(rw.compare, truth, scores, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        found = {key: compare(**span) for key, span in SPANS.items()}
        rates = {key: _share_rejected(each.pairs) for key, each in found.items()}
        joint = [each.joint.p_value < 0.05 for each in found.values()]
        studies.append(rates | {"Five at once": np.mean(joint)})
    return averaged(studies)


def curve_rejections(name, sizes, n_studies):
    """The second of two separate samples has 40 cases and 80 controls."""
    population, rng, studies = POPULATIONS[name], seeded(name, sizes), []
    for study in range(n_studies):
        options = {"n_resamples": 99, "rng": study, "n_jobs": 1}
        truth, scores, _ = draw_markers(rng, [population] * 2, sizes)
        paired = rw.compare(truth, scores, venkatraman=True, **options)
        curves = {"a": paired.curves[0], "b": rw.roc(*population.draw(rng, 40, 80), **options)}
        unpaired = rw.compare_independent(curves, venkatraman=True)
        parts = [rw.compare_independent(curves, **span) for span in SPANS.values()]
        studies.append(
            {
                "Venkatraman, paired": paired.curve_tests[0].p_value <= 0.05,
                "Venkatraman, separate": unpaired.curve_tests[0].p_value <= 0.05,
                "The three spans, separate": [each.pairs[0].p_value < 0.05 for each in parts],
            }
        )
    return averaged(studies)


def real_differences(_name, sizes, n_studies):
    """Return each span's power, and how often its interval holds the difference."""
    populations, rng = [Population.with_auc(0.88), Population.with_auc(0.7)], seeded(sizes)
    true = {}
    for key, span in SPANS.items():
        ((axis, ends),) = span.items()
        true[key] = np.subtract(*(p.area(axis, np.min(ends), np.max(ends)) for p in populations))
    studies = []
    for study in range(n_studies):
        truth, scores, _ = draw_markers(rng, populations, sizes)
        compare = partial(rw.compare, truth, scores, n_resamples=N_RESAMPLES, rng=study, n_jobs=1)
        pairs = {key: compare(**span).pairs[0] for key, span in SPANS.items()}
        held = [holds(pair.difference, true[key]) for key, pair in pairs.items()]
        powers = {key: pair.p_value < 0.05 for key, pair in pairs.items()}
        studies.append(powers | {"The difference is held": held})
    return averaged(studies)


def _share_rejected(pairs):
    return np.mean([pair.p_value < 0.05 for pair in pairs])


def run(n_studies):
    report(rejections, NAMES, SIZES[:5], n_studies // 5, max)
    report(real_differences, [BETTER], SIZES, n_studies // 3, min)
    report(curve_rejections, NAMES, SIZES[:5], n_studies // 3, max)
