"""What cv_roc and cv_compare cost over scikit-learn's bare loop, and what a second core gains."""

from functools import partial

from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_validate

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table
from examples.cross_validation import make_data, make_search

BUDGET = 4  # seconds for each timing


def bare_loop(models, X, y, cv):
    return [cross_validate(model, X, y, cv=cv, scoring="roc_auc") for model in models.values()]


def ours(models, X, y, cv, n_jobs=None):
    if len(models) > 1:
        return rw.cv_compare(models, X, y, cv=cv, n_jobs=n_jobs)
    return rw.cv_roc(*models.values(), X, y, cv=cv, n_jobs=n_jobs)


def run(*_):
    rw.show_progress(False)
    X, _, y, _ = make_data()
    search, cv = make_search().set_params(cv=3), StratifiedKFold(10)
    linear = {f"C = {C}": LogisticRegression(C=C) for C in (0.01, 0.1, 1)}
    mixed = {
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(random_state=0),
        "boosting": HistGradientBoostingClassifier(),
    }
    jobs = {
        "`cv_roc`, one Pipeline": {"svc": clone(search.estimator)},
        "`cv_roc`, a nested search": {"search": search},
        "`cv_compare`, three logistic models": linear,
        "`cv_compare`, logistic, forest and boosting": mixed,
    }
    ours(linear, X, y, cv, n_jobs=2)  # starts the workers
    rows = []
    for name, models in jobs.items():
        calls = bare_loop, ours, partial(ours, n_jobs=2)
        bare, one, two = (seconds(partial(call, models, X, y, cv), BUDGET) for call in calls)
        costs = duration(bare), duration(one), f"{one / bare - 1:+.1%}"
        rows.append([name, *costs, duration(two), f"{one / two:.2f}×"])
    table(["Ten folds of", "cross_validate", "rocwise", "Cost", "Two cores", "Gain"], rows)
