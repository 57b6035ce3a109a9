"""The intervals of percent agreement and kappa."""

import numpy as np

import rocwise as rw
from benchmarks.coverage.grid import averaged, report, seeded
from benchmarks.coverage.populations import holds

SIZES = ((5, 1000), (10, 100), (200, 20), (18, 22), (100, 100))
RATES = {
    f"agreement {positive:.0%} and {negative:.1%}": (positive, negative)
    for positive, negative in [(0.5, 0.5), (0.8, 0.8), (0.6, 0.95), (0.95, 0.95), (0.9, 0.995)]
}


def coverage(name, sizes, n_studies, rows_each=1):
    """Subjects are a cohort. A patient's second row repeats the first four times in five."""
    (positive, negative), share, rng = RATES[name], sizes[0] / sum(sizes), seeded(name, sizes)
    cells = np.r_[share * np.array([positive, 1 - positive]), 0, 0]
    cells[2:] = (1 - share) * (1 - negative), (1 - share) * negative
    by_test = cells[0] + cells[2]
    chance = share * by_test + (1 - share) * (1 - by_test)
    kappa, studies = (cells[0] + cells[3] - chance) / (1 - chance), []
    patient = np.arange(sum(sizes)).repeat(rows_each) if rows_each > 1 else None
    for study in range(n_studies):
        cell = rng.choice(4, (sum(sizes), rows_each), p=cells)
        cell = np.where(rng.random(cell.shape) < 0.8, cell[:, :1], cell).ravel()
        found = rw.agreement(cell < 2, cell % 2 == 0, cluster=patient, rng=study)
        studies.append(
            {
                "Positive": holds(found.positive_agreement, positive),
                "Negative": holds(found.negative_agreement, negative),
                "Kappa": holds(found.kappa, kappa),
            }
        )
    return averaged(studies)


def clustered(name, sizes, n_studies):
    return coverage(name, sizes, n_studies, rows_each=2)


def run(n_studies):
    report(coverage, RATES, SIZES, n_studies, min, "Comparator positive/negative")
    report(clustered, RATES, SIZES[:4], n_studies // 2, min, "Patients with two rows")
