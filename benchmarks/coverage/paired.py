"""How often the tests of markers on the same subjects reject, at 5%, equally good markers."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import SIZES, averaged, report, seeded
from benchmarks.coverage.populations import (
    POPULATIONS,
    USELESS,
    Population,
    draw_markers,
    rating_with_auc,
)

NAMES = "Normal, AUC 0.70", "Normal, AUC 0.93", "Five-level rating", "Normal, AUC 0.50"
MARKERS = {name: [(POPULATIONS | USELESS)[name]] * 8 for name in NAMES}
SHAPES = [Population.with_auc(0.8, spread=2), Population.with_auc(0.8), rating_with_auc(0.8)]
MARKERS["Three shapes, AUC 0.80"] = (SHAPES * 3)[:8]


def rejections(name, sizes, n_studies):
    """Every pair among eight markers counts, and so does the joint test of the first few."""
    rng, studies = seeded(name, sizes), []
    for _ in range(n_studies):
        truth, scores, _ = draw_markers(rng, MARKERS[name], sizes)
        three = dict(list(scores.items())[:3])
        eight = rw.compare(truth, scores)
        plain = rw.compare(truth, three, auc_interval="delong")
        studies.append(
            {
                "A pair": np.mean([pair.p_value < 0.05 for pair in eight.pairs]),
                "Three at once": rw.compare(truth, three).joint.p_value < 0.05,
                "Eight at once": eight.joint.p_value < 0.05,
                "Plain: a pair": np.mean([pair.p_value < 0.05 for pair in plain.pairs]),
                "Plain: three": plain.joint.p_value < 0.05,
            }
        )
    return averaged(studies)


def run(n_studies):
    report(rejections, MARKERS, (*SIZES[:5], (30, 300)), n_studies, max)
