"""How often a cross-validated cutoff's intervals hold the final model's rates on new subjects."""

import warnings
from itertools import product

import numpy as np
import sklearn
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import rocwise as rw
from benchmarks.coverage.crossval_deployed import MODELS, SIZES, draw, scores_of
from benchmarks.coverage.grid import averaged, seeded
from benchmarks.coverage.populations import holds
from benchmarks.tables import across, percent, table

RULES = ({"rule": "youden"}, {"min_sensitivity": 0.9})
RATES = ("sensitivity", "specificity")
N_NEW = 3000  # of each class
# Each model with its cases and controls, and its folds and repeats, on `heavy_tailed` features.
OTHER_DESIGNS = {
    "Logistic regression": (LogisticRegression(), (40, 360), (5, 1)),
    "Ridge classifier": (RidgeClassifier(), (25, 25), (3, 2)),
    "Quadratic discriminant": (QuadraticDiscriminantAnalysis(reg_param=0.1), (120, 60), (4, 1)),
    "Naive Bayes": (GaussianNB(), (12, 120), (10, 1)),
    "15 nearest neighbours": (KNeighborsClassifier(15), (80, 120), (3, 1)),
    "SVC, C = 10": (SVC(C=10), (7, 500), (5, 1)),
    "Logistic regression, C = 0.001": (LogisticRegression(C=0.001), (400, 400), (5, 1)),
    "One decision tree": (DecisionTreeClassifier(max_depth=4), (150, 150), (5, 1)),
}


def heavy_tailed(rng, n_cases, n_controls):
    """Six correlated features with Student's tails, of which three differ between the classes."""
    y = np.arange(n_cases + n_controls) < n_cases
    X = rng.standard_t(5, (len(y), 6)) + 0.6 * rng.normal(size=(len(y), 1))
    return X + np.outer(y, [1.4, 1, 0.6, 0, 0, 0]), y


def true_rates(scores, y, cutoff):
    right = (scores >= cutoff) == y
    return right[y].mean(), right[~y].mean()


def judged(points, scores, y):
    """Whether each point's sensitivity, specificity and PPV hold, and then the rates' width."""
    held, widths = [], []
    for point in points:
        se, sp = true_rates(scores, y, point.cutoff)
        found, alarms = se * point.prevalence, (1 - sp) * (1 - point.prevalence)
        held += [holds(point.sensitivity, se), holds(point.specificity, sp)]
        held.append(holds(point.ppv, found / (found + alarms)))
        widths += [getattr(point, name).high - getattr(point, name).low for name in RATES]
    return [*held, np.mean(widths)]


def in_subgroups(found, scores, y, groups):
    """Whether the subgroups' rates hold, and their gaps."""
    rates, gaps = [], []
    for point, results in zip(found.common, found.at_cutoffs, strict=True):
        true = {g: true_rates(scores[groups == g], y[groups == g], point.cutoff) for g in "ab"}
        for i, name in enumerate(RATES):
            rates += [holds(getattr(results.groups[g], name), true[g][i]) for g in "ab"]
            own = [gap for gap in results.gaps if gap.measure == name]
            held = [holds(g.difference, true[g.first][i] - true[g.second][i]) for g in own]
            gaps += held or [np.nan]
    return {"Rates": rates, "Gaps": gaps}


def told_apart(found):
    return [
        any(gap.difference.low > 0 for gap in results.gaps if gap.measure == name)
        for results, name in product(found.at_cutoffs, RATES)
    ]


def by_feature(X):
    return np.where(X[:, 0] > 0.5, "a", "b")


def one_study(folds, X, new, y, scores, preset, rng):
    saved = rw.cv_scores("truth", "score", fold="fold", repeat="repeat", data=folds.scores())
    points = {
        "Rules": [folds.at(**rule) for rule in RULES],
        "Saved": [saved.at(**rule) for rule in RULES],
        "Plain": [folds.at(**rule, interval="score") for rule in RULES],
        "Preset": [folds.at(preset)],
        "Plain preset": [folds.at(preset, interval="score")],
    }
    found = {key: judged(own, scores, y) for key, own in points.items()}
    common = [points["Rules"][0], *points["Preset"]]
    found |= in_subgroups(
        folds.subgroups(by_feature(X)).applying(common), scores, y, by_feature(new)
    )
    at_random = folds.subgroups(rng.random(len(X)) < 1 / 3).applying(common)
    return found | {"Told apart": told_apart(at_random)}


def simulate(name, model, sizes, scheme, population, n_studies):
    rng, studies, preset = seeded(name, sizes), [], None
    fast = sklearn.config_context(skip_parameter_validation=True, assume_finite=True)
    with fast, warnings.catch_warnings(action="ignore"):  # some rates are undefined in every study
        for study in range(n_studies + 1):
            (X, y), (new, truth) = population(rng, *sizes), population(rng, N_NEW, N_NEW)
            cv = RepeatedStratifiedKFold(n_splits=scheme[0], n_repeats=scheme[1])
            folds = rw.cv_roc(model, X, y, cv=cv, rng=study)
            scores = scores_of(folds, new)
            if preset is None:  # the first study is a pilot, which only sets the preset cutoff
                preset = float(scores[truth].mean())
            else:
                studies.append(one_study(folds, X, new, truth, scores, preset, rng))
        return averaged(studies)


def lowest(found):
    return f"{percent(np.nanmin(found[:-1]))} [{found[-1]:.2f}]"


def row(name, sizes, found):
    cutoffs = (lowest(found[key]) for key in ("Rules", "Saved", "Plain", "Preset", "Plain preset"))
    groups = np.nanmin(found["Rates"]), np.nanmin(found["Gaps"]), found["Told apart"].max()
    return [name, f"{sizes[0]}/{sizes[1]}", *cutoffs, *map(percent, groups)]


def cells(n_studies):
    usual = [
        (name, model, sizes, (5, 1), draw, int(share * n_studies))
        for (name, (model, share)), sizes in product(MODELS.items(), SIZES)
    ]
    return usual + [(name, *own, heavy_tailed, n_studies) for name, own in OTHER_DESIGNS.items()]


def run(n_studies):
    rw.show_progress(False)
    designs = cells(n_studies // 5)
    results = zip(designs, across(simulate, designs), strict=True)
    rows = [row(name, sizes, found) for (name, _, sizes, *_), found in results]
    first = ["Model", "Cases/controls"]
    cutoffs = ["Rules", "Rules, saved scores", "Rules, plain", "Preset", "Preset, plain"]
    table([*first, *cutoffs], [each[:7] for each in rows])
    groups = ["Subgroups' rates", "Gaps", "Equal subgroups told apart"]
    table([*first, *groups], [each[:2] + each[7:] for each in rows])
