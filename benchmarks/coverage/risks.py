"""Intervals of calibration and net benefit, for a fixed model on a validation cohort."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit, ndtr, ndtri

from benchmarks.tables import percent, table
from rocwise.stats.risk.calibration import calibrate
from rocwise.stats.risk.net_benefit import gain, net_benefit
from rocwise.stats.risk.rows import RiskRows

THRESHOLDS = np.array([0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9])
SIZES = ((5, 1000), (10, 100), (20, 20), (200, 20), (100, 300), (500, 1500))
# The AUC, and the slope and shift by which the stated log odds differ from the right ones.
MODELS = {
    "Calibrated, AUC 0.75": (0.75, 1.0, 0.0),
    "Calibrated, AUC 0.95": (0.95, 1.0, 0.0),
    "Overfitted, AUC 0.70": (0.70, 2.5, -0.5),
    "Noise": (0.5, None, 0.3),
}
MEASURES = ("intercept", "slope", "observed_over_expected", "brier")
COLUMNS = ("Intercept", "Slope", "O/E", "Brier", "Curve", "Net benefit", "Difference")
GRID = np.linspace(-9, 12, 4201)
RIVAL_NOISE = 0.8  # the second model sees the marker through this much noise


@dataclass(frozen=True)
class Population:
    """A marker is N(0, 1) in controls and N(shift, 1) in cases; log odds are linear in it."""

    prevalence: float
    shift: float
    base: float
    steepness: float

    @classmethod
    def of(cls, model, prevalence):
        auc, exaggeration, bias = MODELS[model]
        shift = float(ndtri(auc) * np.sqrt(2))
        steepness = exaggeration * shift if exaggeration else 1.5
        return cls(prevalence, shift, logit(prevalence) + bias - steepness * shift / 2, steepness)

    def risk(self, marker):
        return expit(self.base + self.steepness * marker)

    def observed(self, risk):
        marker = (logit(risk) - self.base) / self.steepness
        return expit(logit(self.prevalence) + self.shift * (marker - self.shift / 2))

    def measures(self):
        cases, controls = (np.exp(-((GRID - mean) ** 2) / 2) for mean in (self.shift, 0))
        cases *= self.prevalence / cases.sum()
        controls *= (1 - self.prevalence) / controls.sum()
        risk, everyone = self.risk(GRID), cases + controls
        log_odds = self.base + self.steepness * GRID
        return (
            brentq(lambda a: everyone @ expit(a + log_odds) - self.prevalence, -20, 20),
            self.shift / self.steepness,
            self.prevalence / (everyone @ risk),
            cases @ (1 - risk) ** 2 + controls @ risk**2,
        )

    def net_benefit(self, noise=0.0):
        cutoff, spread = (logit(THRESHOLDS) - self.base) / self.steepness, np.hypot(1, noise)
        found, alarms = ndtr((self.shift - cutoff) / spread), ndtr(-cutoff / spread)
        odds = THRESHOLDS / (1 - THRESHOLDS)
        return self.prevalence * found - (1 - self.prevalence) * alarms * odds


def draw(rng, design, sizes, prevalence):
    """Give outcomes, standard normal noise and patients. A cohort's number of cases is random."""
    n = sum(sizes)
    if design == "Case-control":
        return np.arange(n) < sizes[0], rng.normal(size=n), None
    if design == "Cohort":
        return rng.random(n) < prevalence, rng.normal(size=n), None
    patient = np.arange(n) // 4
    latent, noise = (rng.normal(size=(2, n))[:, patient] + rng.normal(size=(2, n))) / np.sqrt(2)
    return ndtr(latent) < prevalence, noise, patient


def simulate(design, model, sizes, n_studies):
    stated = 0.1 if design == "Case-control" else None
    population = Population.of(model, stated or sizes[0] / sum(sizes))
    rng = np.random.default_rng([len(design), len(model), *sizes])
    truths, benefit = population.measures(), population.net_benefit()
    advantage = benefit - population.net_benefit(RIVAL_NOISE)
    held = []
    while len(held) < n_studies:
        is_case, noise, patient = draw(rng, design, sizes, population.prevalence)
        if is_case.all() or not is_case.any():
            continue
        marker = noise + population.shift * is_case
        rival = population.risk(marker + RIVAL_NOISE * rng.normal(size=len(marker)))
        rows = RiskRows.of(population.risk(marker), is_case, None, patient, stated)
        found = calibrate(rows, 0.95)
        limits = np.array([getattr(found, name).limits[:2] for name in MEASURES]).T
        curve = np.array(found.curve)[:, 10::40]
        pairs = [
            (truths, limits),
            (population.observed(curve[0]), curve[2:]),
            (benefit, net_benefit(rows, THRESHOLDS, 0.95)[1:]),
            (advantage, gain(rows, rival, THRESHOLDS, 0.95)[1:]),
        ]
        held.append(np.concatenate([(lo <= true) & (true <= hi) for true, (lo, hi) in pairs]))
    shares = np.mean(held, axis=0)
    return [*shares[:4], *map(min, np.split(shares[4:], [3, 3 + len(THRESHOLDS)]))]


def rejections(model, sizes, n_studies):
    """How often each test finds fault with risks that are right."""
    population = Population.of(model, sizes[0] / sum(sizes))
    rng, rejected = np.random.default_rng(sizes), []
    while len(rejected) < n_studies:
        is_case, noise, _ = draw(rng, "Cohort", sizes, population.prevalence)
        if is_case.any():
            risk = population.risk(noise + population.shift * is_case)
            found = calibrate(RiskRows.of(risk, is_case), 0.95)
            tests = found.hosmer_lemeshow, found.spiegelhalter
            rejected.append([test is not None and test.p_value < 0.05 for test in tests])
    return np.mean(rejected, axis=0)


def run(n_studies):
    designs = {
        "Cohort": SIZES,
        "Case-control": ((10, 100), (20, 20), (100, 300)),
        "Four rows a patient": ((20, 40), (100, 300)),
    }
    rows = []
    for design, all_sizes in designs.items():
        for sizes in all_sizes:
            cells = product([design], MODELS, [sizes], [n_studies])
            worst = np.min([simulate(*cell) for cell in cells], axis=0)
            rows.append([design, "{}/{}".format(*sizes), *map(percent, worst)])
    table(["Design", "Cases/controls", *COLUMNS], rows)
    right = [name for name in MODELS if name.startswith("Calibrated")]
    worst = [np.max([rejections(each, sizes, n_studies) for each in right], 0) for sizes in SIZES]
    rows = [
        ["{}/{}".format(*sizes), *map(percent, each)]
        for sizes, each in zip(SIZES, worst, strict=True)
    ]
    table(["Cases/controls", "Hosmer-Lemeshow rejects", "Spiegelhalter rejects"], rows)
