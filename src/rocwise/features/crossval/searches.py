"""Parameter searches, alone or as the last step of a Pipeline."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline

from rocwise.features.crossval.splitting import is_fixed
from rocwise.text import InputError


def last_step(model: Any) -> Any:
    return last_step(model.steps[-1][1]) if isinstance(model, Pipeline) else model


def search_in(model: Any) -> Any:
    """Return the search, or None. Any class with a search's parameters counts as one."""
    last = last_step(model)
    # A tuned threshold has the first three as well, but it leaves the scores as they are.
    return last if {"estimator", "cv", "refit", "error_score"} <= vars(last).keys() else None


def settled(model: Any, params: Mapping[str, Any]) -> Any:
    """Replace the search with its estimator at these parameters."""
    if isinstance(model, Pipeline):
        name, last = model.steps[-1]
        return clone(model).set_params(**{name: settled(last, params)})
    return clone(model.estimator).set_params(**clone(dict(params), safe=False))


def check_repeatable(search: Any) -> None:
    """Refuse a search that could not choose its parameters again within a fold."""
    if is_fixed(search.cv):
        raise InputError("crossval.fixed_inner_splits")


def checked(model: Any) -> Any:
    """Refuse what cannot be fitted afresh as a classifier."""
    if not isinstance(model, BaseEstimator) or not is_classifier(model):
        raise InputError("crossval.not_a_classifier", model=type(model).__name__)
    if isinstance(last_step(model), FrozenEstimator):
        raise InputError("crossval.frozen")
    search = search_in(model)
    if search is not None and isinstance(search.cv, Iterator):
        raise InputError("crossval.spent_splits")
    if (
        search is not None
        and not search.refit
        and isinstance(search.scoring, list | tuple | set | dict)
    ):
        raise InputError("crossval.no_refit_metric")
    return model


def own_auc(search: Any) -> float | None:
    """Return a fitted search's best score, if that is an AUC."""
    scorer = getattr(search, "scorer_", None)
    if isinstance(scorer, dict):
        scorer = scorer.get(search.refit)
    # A scorer shows its function only in its repr. The AUC of labels, or a partial one, is not it.
    shown = repr(scorer)
    scored_by_auc = "roc_auc_score" in shown and not re.search("'predict'|max_fpr", shown)
    return float(search.best_score_) if scored_by_auc and hasattr(search, "best_score_") else None
