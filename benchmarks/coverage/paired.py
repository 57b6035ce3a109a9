"""How often the paired test rejects, at 5%, two markers that are equally good."""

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
    is_case, rejected = patient < sizes[0], 0

    def noise():
        return (rng.normal(size=sum(sizes))[patient] + rng.normal(size=len(patient))) / np.sqrt(2)

    for _ in range(n_studies):
        common = noise()
        scores = {m: population.observe((common + noise()) / np.sqrt(2), is_case) for m in "ab"}
        both = rw.compare(is_case, scores, cluster=patient if eyes > 1 else None)
        rejected += both.pairs[0].p_value < 0.05
    return rejected / n_studies


def run(n_studies):
    cells = list(product(POPULATIONS, SIZES, (1, 2), [2 * n_studies]))
    rates = np.reshape(across(rejections, cells), (len(POPULATIONS), len(SIZES), 2))
    rows = [
        [f"{a}, {b}", *(spread(rates[:, s, e]) for e in (0, 1))] for s, (a, b) in enumerate(SIZES)
    ]
    table(["Cases, controls", "One row each", "Two eyes each"], rows)
