"""A combined model's cross-validated measures, against the fitted model's truth on new subjects."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit, ndtr, ndtri

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

NORMAL = ndtri((np.arange(2000) + 0.5) / 2000)


class Cell(NamedTuple):
    """Independent normal markers, of which the first `useful` share the signal."""

    cases: int
    controls: int
    markers: int
    useful: int
    best_auc: float
    rows: int = 1  # of each patient, who accounts for half of every marker's variance
    mixed: bool = False  # whether a patient's rows differ in their outcome

    @property
    def shift(self):
        each = ndtri(self.best_auc) * np.sqrt(2 / self.useful)
        return each * (np.arange(self.markers) < self.useful)

    @property
    def prevalence(self):
        return self.cases / (self.cases + self.controls)

    def draw(self, rng, first_id=0):
        """A cohort, whose number of cases is left to chance."""
        n = self.cases + self.controls
        patient, ill = np.arange(n).repeat(self.rows), np.zeros(n * self.rows, bool)
        while min(len(set(patient[each])) for each in (ill, ~ill)) < 5:
            drawn = rng.random(len(patient)) < self.prevalence
            ill = drawn if self.mixed else drawn[patient]
        own, shared = (
            rng.normal(size=(len(patient), self.markers)),
            rng.normal(size=(n, self.markers)),
        )
        values = (own + shared[patient]) / np.sqrt(2) + np.outer(ill, self.shift)
        return {"ill": ill, "id": patient + first_id} | {f"x{i}": x for i, x in enumerate(values.T)}


CELLS = [
    Cell(20, 20, 2, 1, 0.5),
    Cell(20, 20, 2, 1, 0.75),
    Cell(20, 20, 3, 2, 0.95),
    Cell(20, 20, 15, 1, 0.5),
    Cell(20, 20, 15, 8, 0.95),
    Cell(30, 60, 10, 1, 0.5),
    Cell(30, 60, 10, 5, 0.75),
    Cell(30, 60, 15, 1, 0.9),
    Cell(10, 100, 5, 1, 0.85),
    Cell(200, 20, 5, 3, 0.7),
    Cell(100, 300, 8, 1, 0.5),
    Cell(100, 300, 15, 8, 0.65),
    Cell(100, 300, 5, 1, 0.95),
    Cell(500, 1500, 15, 1, 0.5),
    Cell(500, 1500, 5, 3, 0.8),
    Cell(15, 15, 4, 1, 0.8, rows=4),
    Cell(10, 20, 4, 1, 0.8, rows=6, mixed=True),
]


class Truth:
    """How log odds of `intercept + slopes @ x` do in the population, where they are normal."""

    def __init__(self, cell, intercept, slopes):
        self.share, self.spread = cell.prevalence, np.linalg.norm(slopes)
        self.of_controls, self.of_cases = intercept, intercept + slopes @ cell.shift[: len(slopes)]
        self.auc = ndtr((self.of_cases - self.of_controls) / self.spread / np.sqrt(2))

    def rates(self, risk):
        at = logit(np.clip(risk, 0, 1))
        return ndtr((self.of_cases - at) / self.spread), ndtr((at - self.of_controls) / self.spread)

    def net_benefit(self, risk):
        sensitivity, specificity = self.rates(risk)
        return self.share * sensitivity - (1 - self.share) * (1 - specificity) * risk / (1 - risk)

    def mean(self, function):
        cases = function(1, self.of_cases + self.spread * NORMAL).mean()
        controls = function(0, self.of_controls + self.spread * NORMAL).mean()
        return self.share * cases + (1 - self.share) * controls

    def calibration(self):
        return {
            "intercept": brentq(lambda a: self.mean(lambda y, x: y - expit(x + a)), -1e4, 1e4),
            "slope": (self.of_cases - self.of_controls) / self.spread**2,
            "observed_over_expected": self.share / self.mean(lambda y, x: expit(x)),
            "brier": self.mean(lambda y, x: (y - expit(x)) ** 2),
        }


def judged(result, truth, points, threshold):
    """Say which of a model's, or a validation's, intervals hold the truth."""
    held = {"auc": holds(result.auc, truth.auc)}
    for point in points:
        for name, rate in zip(
            ("sensitivity", "specificity"), truth.rates(point.cutoff), strict=True
        ):
            held[f"cutoff {point.rule} {name}"] = holds(getattr(point, name), rate)
    for name, value in truth.calibration().items():
        held[f"calibration {name}"] = holds(getattr(result.calibration, name), value)
    benefit = next(iter(result.decision_curve.at(threshold).values()))
    return held | {"benefit": holds(benefit, truth.net_benefit(threshold))}


def one_study(cell, rng, seed):
    names, cluster = [f"x{i}" for i in range(cell.markers)], "id" if cell.rows > 1 else None
    model = rw.combine("ill", names, data=cell.draw(rng), cluster=cluster, rng=seed)
    model = model.with_cutoffs("youden", min_sensitivity=0.9)
    slopes = np.array([each.value for each in model.coefficients.values()])
    truth, threshold = Truth(cell, model.intercept.value, slopes), round(cell.prevalence, 2)
    checked = model.validate(cell.draw(rng, first_id=10**6))
    found = judged(model, truth, model.points, threshold)
    found |= {f"new {k}": v for k, v in judged(checked, truth, checked.points, threshold).items()}
    found["error"] = model.auc.value - truth.auc
    found["apparent error"] = model.apparent_auc.value - truth.auc
    found["apparent"] = holds(model.apparent_auc, truth.auc)
    found["useless"] = np.mean([model.p_values[name] < 0.05 for name in names[cell.useful :]])
    if cell.useful == 1:
        added, alone = model.added_value["x0"], model.appraisal.singles[0].regression.coefficients
        gain = truth.net_benefit(added.threshold)
        gain -= Truth(cell, alone[0], alone[1:]).net_benefit(added.threshold)
        found |= {"adds": added.p_value < 0.05, "gain": holds(added.net_benefit_gain, gain)}
    return found


def simulate(cell, n_studies):
    rng = np.random.default_rng([*cell[:4], cell.rows])
    studies = [one_study(cell, rng, seed) for seed in range(n_studies)]
    return {key: np.nanmean([each[key] for each in studies]) for key in studies[0]}


def report(results):
    def name(cell):
        rows = f" × {cell.rows} rows{', mixed' if cell.mixed else ''}" if cell.rows > 1 else ""
        return f"{cell.cases}/{cell.controls}{rows}", cell.markers, cell.best_auc

    def lowest(found, start):
        shares = [share for key, share in found.items() if key.startswith(start)]
        return percent(min(shares)) if shares else ""

    about = ["Cases/controls", "Markers", "Best AUC"]
    measures = {
        "auc": "AUC",
        "cutoff": "At cutoffs",
        "calibration": "Calibration",
        "benefit": "Net benefit",
    }
    table(
        [
            *about,
            "Mean error",
            "Apparent error",
            "Apparent held",
            "Useless marker",
            "Useless others",
        ],
        [
            [
                *name(cell),
                *(f"{found[key]:+.3f}" for key in ("error", "apparent error")),
                percent(found["apparent"]),
                *(lowest(found, key) for key in ("useless", "adds")),
            ]
            for cell, found in results.items()
        ],
    )
    for starts, header in (
        ([*measures, "gain"], [*measures.values(), "Gain"]),
        ([f"new {key}" for key in measures], list(measures.values())),
    ):
        rows = [
            [*name(cell), *(lowest(found, key) for key in starts)]
            for cell, found in results.items()
        ]
        table([*about, *header], rows)


def run(n_studies):
    report(dict(zip(CELLS, across(simulate, [(cell, n_studies) for cell in CELLS]), strict=True)))
