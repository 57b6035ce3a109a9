import numpy as np
import pytest


@pytest.fixture(scope="session")
def draw():
    """Draw correlated markers, whose cases are shifted by `shifts`, in a haphazard order."""

    def study(n_cases, n_controls, shifts=(1.2, 0.6), seed=0):
        rng = np.random.default_rng(seed)
        truth = rng.permutation(n_cases + n_controls) < n_cases
        common = rng.normal(size=len(truth))
        return truth, {
            name: 0.7 * (common + rng.normal(size=len(truth))) + shift * truth
            for name, shift in zip("abcdefgh", shifts, strict=False)
        }

    return study
