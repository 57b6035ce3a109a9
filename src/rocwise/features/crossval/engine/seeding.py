"""Seed whatever the user left to chance, so that a rerun, on any workers, gives the same."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator

from rocwise.features.crossval.engine.parts import parts


def seeded(original: Any, seed: int) -> Any:
    """Copy a model or splitter, unfitted, and give each `random_state` of None its own seed.

    With one seed for all, the trees of a voter would be one tree.
    """
    copy = clone(original, safe=False)
    # A frozen part is shared with the user, not copied.
    states = [(p, _random_state(p)) for p in parts(copy) if not isinstance(p, FrozenEstimator)]
    taken = {state for _, state in states if isinstance(state, int | np.integer)}
    seeds = (each for each in _seeds(seed) if each not in taken)
    for part, state in states:
        if state is None and hasattr(part, "set_params"):
            part.set_params(random_state=next(seeds))
        elif state is None:
            part.random_state = next(seeds)
    return copy


def _random_state(part: Any) -> Any:
    """Give a part's own seed, None if it wants one, and "unused" if it draws nothing."""
    if hasattr(part, "get_params"):
        return part.get_params(deep=False).get("random_state", "unused")
    return getattr(part, "random_state", "unused") if getattr(part, "shuffle", True) else "unused"


def _seeds(first: int) -> Iterator[int]:
    yield first
    rng = np.random.default_rng(first)
    while True:
        yield int(rng.integers(2**31))
