"""Parameter searches, alone or as the last step of a Pipeline."""

import re
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import get_scorer
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from rocwise.features.crossval.engine.parts import parts
from rocwise.features.crossval.engine.splitting import is_fixed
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
    for part in parts(model):
        if isinstance(part, FrozenEstimator) and _learns_from_labels(part.estimator):
            raise InputError("crossval.frozen", model=type(part.estimator).__name__)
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


def _learns_from_labels(model: Any) -> bool:
    """A frozen scaler carries no label from one fold to another. A frozen selector does."""
    estimators = (
        each for each in parts(model, into_frozen=True) if isinstance(each, BaseEstimator)
    )
    # SelectKBest does not declare that it needs labels, since some score functions do not.
    return any(get_tags(e).target_tags.required or hasattr(e, "score_func") for e in estimators)


def without_search(model: Any) -> Any:
    """Replace a fitted search with the model that it chose."""
    if isinstance(model, Pipeline):
        (name, last), shorter = model.steps[-1], copy(model)
        shorter.steps = [*model.steps[:-1], (name, without_search(last))]
        return shorter
    return model if search_in(model) is None else model.best_estimator_


def area_scored(search: Any, positive: Any) -> tuple[str, bool] | None:
    """Name the area that a search maximises, and tell whether it prefers decision values."""
    scorer = search.scoring
    if isinstance(scorer, dict):
        scorer = scorer.get(search.refit)
    elif isinstance(scorer, list | tuple | set):
        scorer = search.refit
    # A scorer shows its function only in its repr. An area of labels, or a partial one, is not it.
    shown = repr(get_scorer(scorer) if isinstance(scorer, str) else scorer)
    found = re.match(r"make_scorer\((roc_auc|average_precision)_score", shown)
    if not found or re.search("'predict'|max_fpr|multi_class|greater_is_better", shown):
        return None
    stated = re.search(r"pos_label=([^,)]+)", shown)
    # Average precision is of one class, which is 1 unless the scorer names another.
    same_class = stated[1] == repr(positive) if stated else positive == 1
    if found[1] == "average_precision" and not same_class:
        return None
    return found[1], bool(re.search(r"response_method=[(\[]?'decision_function", shown))
