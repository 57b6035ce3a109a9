"""The estimators and splitters inside a model."""

from collections.abc import Iterator
from typing import Any

from sklearn.frozen import FrozenEstimator


def parts(model: Any, *, into_frozen: bool = False) -> Iterator[Any]:
    """Yield a model and all that it holds, at any depth: steps, voters, a grid's candidates."""
    if isinstance(model, type):
        return
    if isinstance(model, dict | list | tuple):
        for each in model.values() if isinstance(model, dict) else model:
            yield from parts(each, into_frozen=into_frozen)
        return
    yield model
    if hasattr(model, "get_params") and (into_frozen or not isinstance(model, FrozenEstimator)):
        yield from parts(model.get_params(deep=False), into_frozen=into_frozen)
