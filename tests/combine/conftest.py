import numpy as np
import polars as pl
import pytest

import rocwise as rw


def cohort(n, seed, first_id=0):
    rng = np.random.default_rng(seed)
    ill = rng.random(n) < 0.4
    return pl.DataFrame(
        {
            "id": first_id + np.arange(n),
            "ill": ill,
            "enzyme": np.exp(rng.normal(2 + ill)).round(1) + 0.1,
            "protein": rng.normal(40 - 4 * ill, 5).round(),
            "smoker": np.where(rng.random(n) < 0.3 + 0.2 * ill, "yes", "no"),
            "site": rng.choice(["east", "north", "west"], n),
        }
    )


@pytest.fixture(scope="session")
def study():
    return cohort(240, 0)


@pytest.fixture(scope="session")
def other():
    return cohort(150, 1, first_id=1000)


@pytest.fixture(scope="session")
def model(study):
    return rw.combine("ill", ["enzyme", "protein", "smoker", "site"], data=study, log="enzyme")
