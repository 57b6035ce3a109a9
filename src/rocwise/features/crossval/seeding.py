"""Seed whatever the user left to chance, so that a rerun, on any workers, gives the same."""

from typing import Any

from sklearn.base import clone
from sklearn.frozen import FrozenEstimator


def seeded(original: Any, seed: int) -> Any:
    """Copy a model or splitter, unfitted, and fill in every `random_state` that is None."""
    copy = clone(original, safe=False)
    _seed(copy, seed)
    return copy


def _seed(part: Any, seed: int) -> None:
    if isinstance(part, type | FrozenEstimator):  # these are shared with the user, not copied
        return
    if isinstance(part, dict | list | tuple):  # a Pipeline's steps, or a grid that holds models
        for each in part.values() if isinstance(part, dict) else part:
            _seed(each, seed)
    elif hasattr(part, "get_params"):
        params = part.get_params(deep=False)
        if params.get("random_state", 0) is None:
            part.set_params(random_state=seed)
        _seed(params, seed)
    elif getattr(part, "random_state", 0) is None and getattr(part, "shuffle", True):
        part.random_state = seed
