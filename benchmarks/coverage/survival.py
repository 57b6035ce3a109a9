"""Intervals and tests of the time-dependent AUC, concordance and cutoffs, under censoring."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import percent, table

TIME = 1.0
STRENGTHS = (0.8, 2.5)  # the log hazard ratio for a standard deviation of severity
PRESET = 0.5
RATES = ("sensitivity", "specificity", "ppv", "npv")
COLUMNS = ("AUC", "Harrell's C", "Uno's C", "Youden's cutoff", "A preset cutoff")
TESTS = ("AUCs called different", "Cs called different")


@dataclass(frozen=True)
class Design:
    n: int
    incidence: float  # by the time, were there no competing events
    censored: float  # the chance that censoring comes before the time
    competing: float = 0.0  # the hazard of a competing event
    rows_each: int = 1

    def base_hazard(self, strength):
        nodes, weights = np.polynomial.hermite_e.hermegauss(80)

        def excess(log_hazard):
            risks = 1 - np.exp(-np.exp(log_hazard + strength * nodes))
            return weights @ risks / weights.sum() - self.incidence

        return np.exp(brentq(excess, -30, 30))

    def draw(self, rng, n, hazard, strength, censored):
        """Give the times, outcomes and clusters, and two equally good markers."""
        patient = np.arange(n) // self.rows_each
        severity, *noise = (rng.normal(size=(3, n))[:, patient] + rng.normal(size=(3, n))) / 2**0.5
        luck = rng.exponential(size=(3, n))
        luck[0] = luck[0, patient]  # a patient's rows are censored together
        rates = -np.log1p(-censored), hazard * np.exp(strength * severity), self.competing
        ends = np.array([each / (rate + 1e-30) for each, rate in zip(luck, rates, strict=True)])
        clusters = patient if self.rows_each > 1 else None
        return ends.min(axis=0), ends.argmin(axis=0), clusters, severity + 0.4 * np.array(noise)


DESIGNS = {
    "40 subjects, half with the event, 20% censored": Design(40, 0.5, 0.2),
    "110 subjects, 9% with the event, 20% censored": Design(110, 0.09, 0.2),
    "1,000 subjects, 0.5% with the event, 10% censored": Design(1000, 0.005, 0.1),
    "220 subjects, 91% with the event, 20% censored": Design(220, 0.91, 0.2),
    "100 subjects, 30% with the event, 80% censored": Design(100, 0.3, 0.8),
    "400 subjects, 30% with the event, 90% censored": Design(400, 0.3, 0.9),
    "150 subjects, competing events, 60% censored": Design(150, 0.3, 0.6, competing=0.5),
    "15 patients of 6 rows, 30% censored": Design(90, 0.4, 0.3, rows_each=6),
    "100 patients of 3 rows, 50% censored": Design(300, 0.3, 0.5, rows_each=3),
}


def analyse(time, outcome, clusters, markers):
    named = dict(zip("ab", markers, strict=False))
    return rw.survival_roc(
        time,
        outcome,
        named,
        times=TIME,
        positive=1,
        competing=2 if (outcome == 2).any() else None,
        cluster=clusters,
        cutoffs={"a": ["youden", PRESET]},
        n_resamples=200,
    )


class Population:
    """A very large study stands for the truth. Harrell's C alone depends on the censoring."""

    def __init__(self, design, rng, hazard, strength):
        size = min(int(20_000 / min(design.incidence, 1 - design.incidence, 0.1)), 1_000_000)
        time, outcome, _, markers = design.draw(rng, size, hazard, strength, design.censored)
        harrell = analyse(time, outcome, None, markers[:1]).concordance
        time, outcome, _, markers = design.draw(rng, size, hazard, strength, 0.0)
        whole = analyse(time, outcome, None, markers[:1]).markers["a"]
        self.values = whole.auc[TIME].value, harrell.value, whole.uno_concordance.value
        is_case = (outcome == 1) & (time <= TIME)
        self.cases, self.controls = np.sort(markers[0][is_case]), np.sort(markers[0][~is_case])

    def rates(self, cutoff):
        fn, tn = np.searchsorted(self.cases, cutoff), np.searchsorted(self.controls, cutoff)
        tp, fp = len(self.cases) - fn, len(self.controls) - tn
        with np.errstate(invalid="ignore"):
            return np.divide([tp, tn, tp, tn], [tp + fn, tn + fp, tp + fp, tn + fn])


def simulate(design, strength, n_studies):
    rng, hazard = np.random.default_rng([design.n, int(strength)]), design.base_hazard(strength)
    population, results = Population(design, rng, hazard, strength), []
    while len(results) < n_studies:
        try:
            found = analyse(*design.draw(rng, design.n, hazard, strength, design.censored))
        except rw.InputError:  # no event by the time, or nobody left at risk
            continue
        marker = found.markers["a"]
        estimates = [marker.auc[TIME], marker.concordance, marker.uno_concordance]
        truths = list(population.values)
        for point in marker.points[TIME]:
            estimates += [getattr(point, name) for name in RATES]
            truths += list(population.rates(point.cutoff))
        rejected = [pair.p_value < 0.05 for pair in (*found.pairs, *found.concordance_pairs)]
        results.append([*map(holds, estimates, truths), *rejected])
    overall, chosen, preset, tests = np.split(np.nanmean(results, axis=0), [3, 7, 11])
    return [*overall, chosen.min(), preset.min(), *tests]


def run(n_studies):
    rows = []
    for name, design in DESIGNS.items():
        shares = np.array([simulate(design, strength, n_studies) for strength in STRENGTHS])
        worst = [*shares[:, :-2].min(axis=0), *shares[:, -2:].max(axis=0)]
        rows.append([name, *map(percent, worst)])
    table(["Study", *COLUMNS, *TESTS], rows)
