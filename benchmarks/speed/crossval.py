"""What cv_roc costs over scikit-learn's bare loop, and what a second core gains."""

from sklearn.base import clone
from sklearn.model_selection import cross_validate

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table
from examples.cross_validation import make_data, make_search


def run(*_):
    X, _, y, _ = make_data()
    search = make_search()
    rows = []
    for name, model, budget in (
        ("One Pipeline", clone(search.estimator), 3),
        ("Nested search", search, 1),
    ):
        bare = seconds(
            lambda m=model: cross_validate(m, X, y, cv=search.cv, scoring="roc_auc"), budget
        )
        one = seconds(lambda m=model: rw.cv_roc(m, X, y, cv=search.cv), budget)
        rw.cv_roc(search.estimator, X, y, n_jobs=2)  # starts the workers
        two = seconds(lambda m=model: rw.cv_roc(m, X, y, cv=search.cv, n_jobs=2), budget)
        rows.append(
            [
                name,
                duration(bare),
                duration(one),
                f"{one / bare - 1:+.1%}",
                duration(two),
                f"{one / two:.2f}×",
            ]
        )
    table(["Model", "cross_validate", "cv_roc", "Cost", "Two cores", "Gain"], rows)
