"""How often cross-validated areas and risks hold the final model's results on new subjects."""

import warnings
from itertools import count, islice, product

import numpy as np
import sklearn
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.svm import SVC

import rocwise as rw
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

SIZES = ((5, 1000), (10, 100), (200, 20), (20, 20), (50, 150), (300, 300))
# Each model, and the share of the studies that it can afford.
MODELS = {
    "LDA": (LinearDiscriminantAnalysis(), 1),
    "SVC": (SVC(), 1),
    "Forest": (RandomForestClassifier(10), 0.5),
}
N_NEW = 2000  # of each class
THRESHOLD = 0.3


def draw(rng, n_cases, n_controls):
    """Five normal features, with a best possible AUC of 0.8."""
    y = np.arange(n_cases + n_controls) < n_cases
    return rng.normal(size=(len(y), 5)) + 0.53 * y[:, None], y


def scores_of(folds, X):
    scores = getattr(folds.estimator, folds.response_method)(X)
    return scores[:, 1] if scores.ndim > 1 else scores


def of_risks(folds, risks, y, prevalence):
    """Whether the slope, observed/expected, Brier score and a net benefit hold."""
    ours, new = folds.calibration(), rw.calibration(y, risks, prevalence=prevalence)
    held = [holds(getattr(ours, n), getattr(new, n).value) for n in ours.estimates]
    treated, odds = risks >= THRESHOLD, THRESHOLD / (1 - THRESHOLD)
    true = prevalence * treated[y].mean() - (1 - prevalence) * odds * treated[~y].mean()
    return [*held, holds(folds.decision_curve().at(THRESHOLD)[folds.name], true)]


def studies(name, sizes):
    model, rng, prevalence = MODELS[name][0], np.random.default_rng(sizes), sizes[0] / sum(sizes)
    for study in count():
        with sklearn.config_context(skip_parameter_validation=True, assume_finite=True):
            folds = rw.cv_roc(model, *draw(rng, *sizes), rng=study)
            X, y = draw(rng, N_NEW, N_NEW)
            scores = scores_of(folds, X)
        weights = np.where(y, prevalence, 1 - prevalence)
        area = average_precision_score(y, scores, sample_weight=weights)
        risks = of_risks(folds, scores, y, prevalence) if name != "SVC" else [np.nan] * 5
        areas = holds(folds.auc, roc_auc_score(y, scores)), holds(folds.average_precision, area)
        yield [*areas, *risks]


def simulate(name, sizes, n_studies):
    found = list(islice(studies(name, sizes), int(n_studies * MODELS[name][1])))
    with warnings.catch_warnings(action="ignore"):  # an SVC has no risks to average
        return np.nanmean(found, axis=0)


def run(n_studies):
    rw.show_progress(False)
    cells = list(product(MODELS, SIZES, [n_studies // 5]))
    rows = [
        [name, f"{cases}/{controls}", *("" if np.isnan(each) else percent(each) for each in found)]
        for (name, (cases, controls), _), found in zip(cells, across(simulate, cells), strict=True)
    ]
    risks = ["Intercept", "Slope", "Observed/expected", "Brier", "Net benefit"]
    table(["Model", "Cases/controls", "AUC", "Average precision", *risks], rows)
