"""How often the paired and the joint test reject, at 5%, markers that are equally good."""

from itertools import product

import numpy as np

import rocwise as rw
from benchmarks.coverage.populations import POPULATIONS
from benchmarks.tables import across, spread, table

SIZES = ((18, 22), (30, 30), (50, 150), (500, 500))


def rejections(name, sizes, eyes, n_studies):
    """The markers correlate at 0.5, and so do a patient's eyes."""
    population, rng = POPULATIONS[name], np.random.default_rng([len(name), *sizes, eyes])
    patient = np.arange(sum(sizes)).repeat(eyes)
    is_case, rejected = patient < sizes[0], np.zeros(2)

    def noise():
        return (rng.normal(size=sum(sizes))[patient] + rng.normal(size=len(patient))) / np.sqrt(2)

    for _ in range(n_studies):
        common = noise()
        scores = {m: population.observe((common + noise()) / np.sqrt(2), is_case) for m in "abc"}
        three = rw.compare(is_case, scores, cluster=patient if eyes > 1 else None)
        rejected += np.less([three.pairs[0].p_value, three.joint.p_value], 0.05)
    return rejected / n_studies


def run(n_studies):
    cells = list(product(POPULATIONS, SIZES, (1, 2), [2 * n_studies]))
    rates = np.reshape(across(rejections, cells), (len(POPULATIONS), len(SIZES), 2, 2))
    rows = [
        [f"{a}, {b}", *(spread(rates[:, s, e, 0]) for e in (0, 1)), spread(rates[:, s, :, 1])]
        for s, (a, b) in enumerate(SIZES)
    ]
    table(["Cases, controls", "One row each", "Two eyes each", "Joint test of three"], rows)
