"""Populations whose true ROC curve is known."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri


@dataclass(frozen=True)
class Population:
    """Latent scores are N(0, 1) in controls and N(shift, spread²) in cases."""

    shift: float
    spread: float = 1.0
    skewed: bool = False  # the marker is exp(latent)
    grade_edges: tuple[float, ...] = ()  # the marker is a rating: the edges that it passes

    @classmethod
    def with_auc(cls, auc, spread=1.0, **more):
        return cls(float(ndtri(auc) * np.hypot(1, spread)), spread, **more)

    def observe(self, noise, is_case):
        latent = np.where(is_case, self.shift + self.spread * noise, noise)
        if self.grade_edges:
            return np.searchsorted(self.grade_edges, latent).astype(float)
        return np.exp(latent) if self.skewed else latent

    def draw(self, rng, n_cases, n_controls, *, cohort=False):
        """A cohort's number of cases is random, as PPV's interval assumes."""
        n = n_cases + n_controls
        cases = np.clip(rng.binomial(n, n_cases / n), 1, n - 1) if cohort else n_cases
        is_case = np.arange(n) < cases
        return is_case, self.observe(rng.normal(size=n), is_case)

    def rates(self, cutoff):
        """The true sensitivity and false-positive rate of `marker >= cutoff`."""
        if self.grade_edges:
            edges = np.r_[-np.inf, self.grade_edges, np.inf]
            cutoff = edges[np.clip(np.ceil(cutoff), 0, len(edges) - 1).astype(int)]
        elif self.skewed:
            with np.errstate(divide="ignore"):
                cutoff = np.log(np.maximum(cutoff, 0))
        return ndtr((self.shift - cutoff) / self.spread), ndtr(-cutoff)

    def measures(self, cutoff, prevalence):
        se, fpr = self.rates(cutoff)
        with np.errstate(divide="ignore", invalid="ignore"):
            return {
                "sensitivity": se,
                "specificity": 1 - fpr,
                "lr_positive": se / fpr,
                "lr_negative": (1 - se) / (1 - fpr),
                "ppv": prevalence * se / (prevalence * se + (1 - prevalence) * fpr),
            }

    def curve(self):
        """Every cutoff, with its sensitivity and false-positive rate, from strict to lax."""
        if self.grade_edges:
            cutoffs = np.arange(len(self.grade_edges) + 1, -1, -1) - 0.5
        else:
            latent = np.linspace(16, -16, 32_001)
            cutoffs = np.exp(latent) if self.skewed else latent
        return cutoffs, *self.rates(cutoffs)

    def auc(self, most_fpr=1.0):
        _, se, fpr = self.curve()
        grid = np.linspace(0, most_fpr, 20_001)
        return np.trapezoid(np.interp(grid, fpr, se), grid)

    def area(self, axis, low, high):
        """The area over a range of one rate or, if the range is a point, the other rate there."""
        _, se, fpr = self.curve()
        grid = np.linspace(low, high, 2001)
        if axis == "specificity":
            heights = np.interp(1 - grid, fpr, se)
        else:
            heights = 1 - np.interp(grid, se, fpr)
        return heights[0] if low == high else np.trapezoid(heights, grid)

    def average_precision(self, prevalence):
        _, se, fpr = self.curve()
        found, alarms = prevalence * se[1:], (1 - prevalence) * fpr[1:]
        return np.sum(np.diff(se) * found / (found + alarms))

    def best_cutoff(self, rule="", min_sensitivity=None, min_specificity=None, **cost):
        cutoffs, se, fpr = self.curve()
        if min_sensitivity:
            return cutoffs[se >= min_sensitivity][0]
        if min_specificity:
            return cutoffs[1 - fpr >= min_specificity][-1]
        weight = cost["cost_ratio"] * cost["prevalence"] / (1 - cost["prevalence"]) if cost else 1
        loss = np.hypot(1 - se, fpr) if rule == "topleft" else weight * (1 - se) + fpr
        return cutoffs[loss.argmin()]


POPULATIONS = {
    "Normal, AUC 0.70": Population.with_auc(0.70),
    "Normal, AUC 0.93": Population.with_auc(0.93),
    "Cases twice as spread, AUC 0.80": Population.with_auc(0.80, spread=2),
    "Log-normal, AUC 0.85": Population.with_auc(0.85, spread=1.3, skewed=True),
    "Five-level rating": Population.with_auc(0.85, grade_edges=(-0.3, 0.4, 1.0, 1.7)),
}
SIZES = ((10, 100), (18, 22), (50, 150), (500, 500))
RULES = {
    "Top-left": {"rule": "topleft"},
    "Youden": {"rule": "youden"},
    "Cost 3:1 at 30%": {"rule": "cost", "cost_ratio": 3, "prevalence": 0.3},
    "Sensitivity 90%": {"min_sensitivity": 0.9},
    "Sensitivity 95%": {"min_sensitivity": 0.95},
    "Specificity 90%": {"min_specificity": 0.9},
}


def holds(estimate, truth):
    """NaN where the measure is undefined, in the sample or in the population."""
    if np.isnan(estimate.value) or np.isnan(truth):
        return np.nan
    return float(estimate.low - 1e-9 <= truth <= estimate.high + 1e-9)


def rating_with_auc(auc):
    edges = POPULATIONS["Five-level rating"].grade_edges
    shift = brentq(lambda shift: Population(shift, grade_edges=edges).auc() - auc, -1, 6)
    return Population(shift, grade_edges=edges)


USELESS = {
    "Normal, AUC 0.50": Population(0),
    "Cases twice as spread, AUC 0.50": Population(0, spread=2),
    "Rating, AUC 0.50": rating_with_auc(0.5),
    "96% below a limit, AUC 0.50": Population(0, grade_edges=(1.75, 2, 2.3)),
}


def draw_markers(rng, populations, sizes, correlation=0.5, rows_each=1):
    """Draw a marker from each population. A patient's rows correlate at 0.5."""
    patient = np.arange(sum(sizes)).repeat(rows_each)
    noise = rng.normal(size=(len(populations) + 1, len(patient)))
    if rows_each > 1:
        noise = (noise + rng.normal(size=(len(noise), sum(sizes)))[:, patient]) / np.sqrt(2)
    mixed = np.sqrt(correlation) * noise[0] + np.sqrt(1 - correlation) * noise[1:]
    is_case = patient < sizes[0]
    scores = {f"m{i}": p.observe(mixed[i], is_case) for i, p in enumerate(populations)}
    return is_case, scores, patient if rows_each > 1 else None
