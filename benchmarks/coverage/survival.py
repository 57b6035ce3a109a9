"""Intervals and tests of the time-dependent AUC, concordance and cutoffs, under censoring."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from benchmarks.tables import percent, table
from rocwise.stats.measures import measure
from rocwise.stats.resampling import Plan
from rocwise.stats.rules import Rule, best_positions
from rocwise.stats.survival.auc import auc_at, ranks
from rocwise.stats.survival.concordance import harrell, uno
from rocwise.stats.survival.cutoffs import WeightedCurve
from rocwise.stats.survival.follow_up import FollowUp

TIME = 1.0
STRENGTHS = (0.8, 2.5)  # the log hazard ratio for a standard deviation of severity
RATES = ("sensitivity", "specificity", "ppv")
COLUMNS = ("AUC", "Harrell's C", "Uno's C", "Se", "Sp", "PPV", "AUCs differ", "Cs differ")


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
        """Give the follow-up, and two equally good markers."""
        patient = np.arange(n) // self.rows_each
        severity, *noise = (rng.normal(size=(3, n))[:, patient] + rng.normal(size=(3, n))) / 2**0.5
        luck = rng.exponential(size=(3, n))
        luck[0] = luck[0, patient]  # a patient's rows are censored together
        rates = -np.log1p(-censored), hazard * np.exp(strength * severity), self.competing
        ends = np.array([each / (rate + 1e-30) for each, rate in zip(luck, rates, strict=True)])
        clusters = patient if self.rows_each > 1 else None
        follow_up = FollowUp.of(ends.min(axis=0), ends.argmin(axis=0), None, clusters)
        return follow_up, severity + 0.4 * np.array(noise)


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


def simulate(design, strength, n_studies):
    rng, hazard = np.random.default_rng([design.n, int(strength)]), design.base_hazard(strength)
    size = int(20_000 / min(design.incidence, 1 - design.incidence, 0.1))
    # Harrell's C depends on the censoring, so its truth is taken with censoring.
    large, (marker, _) = design.draw(rng, min(size, 500_000), hazard, strength, design.censored)
    true_harrell = harrell(large, ranks(-marker)).value
    large, (marker, _) = design.draw(rng, min(size, 500_000), hazard, strength, 0.0)
    rank, population = ranks(-marker), WeightedCurve.of(large, TIME, marker, 1).tally
    truths = (
        auc_at(large, large.horizon(TIME), rank).value,
        true_harrell,
        uno(large, rank, TIME).value,
    )
    results = []
    while len(results) < n_studies:
        follow_up, markers = design.draw(rng, design.n, hazard, strength, design.censored)
        standing = follow_up.standing(TIME)
        if not (standing.n_events and standing.n_at_risk):
            continue
        one, other = (ranks(-each) for each in markers)
        horizon = follow_up.horizon(TIME)
        found = auc_at(follow_up, horizon, one), harrell(follow_up, one), uno(follow_up, one, TIME)
        limits = [each.pivot().limits(0.95) for each in found]
        held = [low <= true <= high for (low, high, _), true in zip(limits, truths, strict=True)]
        held += holds_at_cutoff(WeightedCurve.of(follow_up, TIME, markers[0], 1), population)
        rivals = auc_at(follow_up, horizon, other), harrell(follow_up, other)
        rejected = [a.against(b, 0.95)[1] < 0.05 for a, b in zip(found[:2], rivals, strict=True)]
        results.append(held + rejected)
    return np.mean(results, axis=0)


def holds_at_cutoff(curve, population):
    """Check the intervals at Youden's cutoff against how that cutoff does on new subjects."""
    rule = Rule("youden")
    position = int(best_positions(curve.tally, rule)[-1])
    evidence = curve.evidence(position, 0.95, seed=0)
    optimism = curve.optimism(rule, evidence, Plan(200, n_jobs=1))
    draws = evidence.draws(evidence.corrected(optimism))
    true_cells = population.cells(population.position(float(curve.tally.cutoff(position))))
    held = []
    for name in RATES:
        limits = evidence.over(draws, name, "").containing(float(measure(name, evidence.cells)))
        held.append(limits.low <= measure(name, true_cells) <= limits.high)
    return held


def run(n_studies):
    rows = []
    for name, design in DESIGNS.items():
        shares = np.array([simulate(design, strength, n_studies) for strength in STRENGTHS])
        worst = [*shares[:, :-2].min(axis=0), *shares[:, -2:].max(axis=0)]
        rows.append([name, *map(percent, worst)])
    table(["Study", *COLUMNS], rows)
