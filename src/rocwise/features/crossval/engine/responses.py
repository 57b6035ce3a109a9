"""A fitted model's scores, by each method that it has."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from rocwise.features.crossval.engine.searches import last_step, without_search
from rocwise.stats.areas import average_precision, whole_area
from rocwise.stats.numerics import Bools, Floats
from rocwise.stats.tally import tally
from rocwise.text import InputError

DECISION, PROBABILITY = "decision_function", "predict_proba"
Responses: TypeAlias = Mapping[str, Floats]
"""By method, in the order that scikit-learn's `roc_auc` scorer prefers: a column for each class."""


def respond(model: Any, X: Any, labels: Sequence[Any], asked: str | None) -> Responses:
    """Score rows by the method asked for, or else by every method."""
    methods = [name for name in (DECISION, PROBABILITY) if asked in (None, name)]
    if not (methods := [name for name in methods if hasattr(model, name)]):
        if asked is None:
            raise InputError("crossval.no_scores", model=type(model).__name__)
        raise InputError("crossval.no_such_response", model=type(model).__name__, method=asked)
    if len(labels) > 2:  # the classes' decision values need not be on one scale
        methods = methods[-1:]
        if methods == [DECISION] and _scores_pairs(model):
            raise InputError("multiclass.scores_of_pairs")
    order = [list(model.classes_).index(label) for label in labels]
    responses = {}
    for name in methods:
        values = np.asarray(getattr(model, name)(X), float)
        if values.ndim == 1 or values.shape[1] == 1:
            values = np.column_stack([-values, values])
        if values.shape[1] != len(labels):
            raise ValueError(f"{name} returned {values.shape[1]} columns for {len(labels)} classes")
        if np.isnan(values).any():
            raise FloatingPointError(f"{name} returned NaN")
        responses[name] = values[:, order]
    return responses


def _scores_pairs(model: Any) -> bool:
    """Three classes make three pairs, whose scores would pass for those of the classes."""
    last = last_step(without_search(model))
    return getattr(last, "decision_function_shape", None) == "ovo"


def by_method(responses: Responses, preferred: str) -> tuple[str, Floats]:
    """Take one method's scores. In a grid of several kinds of model, some may lack it."""
    method = preferred if preferred in responses else next(iter(responses))
    return method, responses[method]


def rank_alike(responses: Responses, column: int, cases: Bools, controls: Bools) -> bool:
    """Tell whether probabilities give the same areas as decision values.

    They do not where they saturate into ties, or where Platt's scaling turns them over.
    """
    if len(responses) < 2 or not (cases.any() and controls.any()):
        return True
    tallies = [tally(values[:, column], cases, controls, 1, None) for values in responses.values()]
    first, second = ([whole_area(t.tp, t.fp), average_precision(t.tp, t.fp, None)] for t in tallies)
    return bool(np.allclose(first, second, rtol=0, atol=1e-13))
