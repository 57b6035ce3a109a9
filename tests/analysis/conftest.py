import numpy as np
import pytest

import rocwise as rw


@pytest.fixture(scope="session")
def curve_of():
    """Build a curve from the scores of cases and the scores of controls."""

    def build(cases, controls, **options):
        return rw.roc([1] * len(cases) + [0] * len(controls), [*cases, *controls], **options)

    return build


@pytest.fixture(scope="session")
def base(curve_of):
    return curve_of([3, 5, 7, 8, 9], [1, 2, 4, 6])


@pytest.fixture
def study():
    """Columns of 60 rows from 25 patients: two tied markers, a group and frequency counts."""
    rng = np.random.default_rng(7)
    truth = rng.permutation(np.repeat([1, 0], [24, 36]))
    return {
        "truth": truth,
        "a": np.round(rng.normal(1.4 * truth), 1),
        "b": np.round(rng.normal(0.8 * truth), 1),
        "patient": rng.integers(25, size=60),
        "site": rng.choice(["north", "south"], 60),
        "n": rng.integers(4, size=60),
    }


@pytest.fixture(scope="session")
def notes():
    """Give a result's notes, as data, by their codes."""
    return lambda result: {note["code"]: note for note in result.to_dict()["notes"]}


@pytest.fixture(scope="session")
def about():
    """Compare with a number that was written down to so many decimals."""
    return lambda expected, decimals=6: pytest.approx(expected, abs=0.51 * 10**-decimals)
