"""rw.read against polars.read_csv, on long and wide files."""

from pathlib import Path

import numpy as np
import polars as pl

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table
from rocwise.columns import classes, scores


def long_row(path, with_ids, n_rows=10_000_000):
    rng = np.random.default_rng(0)
    frame = pl.DataFrame({"truth": rng.integers(0, 2, n_rows), "a": rng.normal(size=n_rows)})
    (frame.with_row_index("id") if with_ids else frame).write_csv(path)

    def by_reader():
        found = rw.read(path, ["truth", "a"])
        return found.design(), classes(found.column("truth")), scores(found.column("a"))

    name = f"{n_rows:,} rows" + (", with IDs" if with_ids else "")
    return compared(name, by_reader, lambda: pl.read_csv(path))


def wide_row(path, kind, n_columns=20_000):
    rng, shape = np.random.default_rng(0), (200, n_columns)
    values = rng.poisson(300, shape) if kind == "counts" else rng.normal(5, 2, shape).round(4)
    pl.DataFrame(values).write_csv(path)
    name = f"{n_columns:,} columns of {kind}"
    return compared(name, lambda: rw.read(path).plain_numbers(), lambda: pl.read_csv(path))


def compared(name, by_reader, by_polars):
    ours, theirs = seconds(by_reader, 2), seconds(by_polars, 2)
    return [name, duration(ours), duration(theirs), f"{ours / theirs:.2f}"]


def run(folder, *_):
    path = Path(folder) / "study.csv"
    rows = [long_row(path, with_ids) for with_ids in (False, True)]
    rows += [wide_row(path, kind) for kind in ("decimals", "counts")]
    table(["File", "rw.read, to numbers", "polars.read_csv", "Ratio"], rows)
