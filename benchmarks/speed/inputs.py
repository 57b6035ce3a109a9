"""Studies to time, written once so that every contender reads the same numbers."""

from pathlib import Path

import numpy as np
import polars as pl

SHAPES = ("continuous", "tied", "continuous-rare", "tied-rare")


def make(n_rows, shape, seed):
    """Return truth, two markers and patient IDs. Scores are skewed, as laboratory values are."""
    rng = np.random.default_rng([seed, n_rows, len(shape)])
    n_cases = max(round(n_rows * (0.01 if shape.endswith("rare") else 0.5)), 4)
    truth = rng.permutation(n_rows) < n_cases
    first = rng.gamma(2 + 1.8 * truth)
    second = first + rng.gamma(2, size=n_rows)
    if shape.startswith("tied"):
        first, second = first.round(), second.round()
    return {"truth": truth, "a": first, "b": second, "pair": np.arange(n_rows) // 2}


def write(folder, n_rows, shape, seed):
    """Write raw doubles for the libraries and a CSV for the commands; return their stem."""
    columns, stem = make(n_rows, shape, seed), Path(folder) / f"{n_rows}-{shape}"
    np.array(list(columns.values()), float).tofile(stem.with_suffix(".bin"))
    pl.DataFrame(columns).cast({"truth": pl.Int8}).write_csv(stem.with_suffix(".csv"))
    return stem


def load(stem):
    truth, a, b, patient = np.fromfile(f"{stem}.bin").reshape(4, -1)
    return truth.astype(bool), a, b, patient.astype(np.int64)
