"""`rocwise screen` on 20,000 columns of 200 rows, beside a process that only reads the file."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table

SHAPE = (200, 20_000)


def process(*arguments):
    call = partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)
    return seconds(call, 5)


def run(folder, seed, *_):
    rng, path, rows = np.random.default_rng(seed), str(Path(folder) / "wide.csv"), []
    kinds = {
        "Measurements": rng.normal(8, 2, SHAPE).round(4),
        "Counts, many of them zero": rng.poisson(rng.lognormal(0, 2, SHAPE[1]), SHAPE),
    }
    for kind, values in kinds.items():
        frame = pl.DataFrame(values, schema=[f"gene_{k}" for k in range(SHAPE[1])])
        frame.insert_column(0, pl.Series("truth", rng.integers(2, size=SHAPE[0]))).write_csv(path)
        ours = process("-m", "rocwise", "screen", path, "--truth", "truth")
        reading = process("-c", f"import polars; polars.read_csv({path!r})")
        rows.append([kind, duration(ours), duration(reading), f"{ours / reading:.1f}×"])
    table(["Values", "rocwise screen", "polars.read_csv", "Cost"], rows)
