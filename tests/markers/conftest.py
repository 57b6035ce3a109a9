import numpy as np
import polars as pl
import pytest


@pytest.fixture
def study():
    """Three markers in 120 patients, of two sexes and two cohorts."""
    rng, row = np.random.default_rng(3), np.arange(120)
    ill = rng.random(120) < 0.4
    a, b, c = (ill * [[1.4], [0.8], [-0.6]] + rng.normal(size=(3, 120))).round(3)
    return pl.DataFrame(
        {
            "patient_id": [f"P{each:03}" for each in row],
            "ill": ill.astype(int),
            "a": a,
            "b": b,
            "c": c,
            "rating": np.digitize(a, [-0.5, 0.3, 1, 2]) + 1,
            "sex": np.where(row % 2, "F", "M"),
            "site": np.where(row % 3, "north", "south"),
            "cohort": np.where(row < 80, "development", "validation"),
        }
    )
