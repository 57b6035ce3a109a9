"""How time and memory grow with the rows, against NumPy's sort and polars' reader."""

import tracemalloc

import numpy as np
import polars as pl

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.speed.inputs import write
from benchmarks.tables import duration, table


def whole_job(truth, score):
    return rw.roc(truth, score).table("topleft", min_sensitivity=[0.9, 0.95])


def peak_bytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(n_rows, seed):
    rng = np.random.default_rng([seed, n_rows])
    truth = rng.random(n_rows) < 0.5
    score = rng.gamma(2 + 1.8 * truth)
    ours, sort = seconds(lambda: whole_job(truth, score), 1), seconds(lambda: np.sort(score), 1)
    memory = peak_bytes(lambda: whole_job(truth, score))
    row = [
        f"{n_rows:,}",
        duration(ours),
        duration(sort),
        f"{ours / sort:.1f}",
        f"{memory / 1e6:,.0f} MB",
    ]
    row.append(f"{memory / score.nbytes:.1f}")
    if n_rows > 10_000_000:
        return [*row, "not run"]
    both = {"a": score, "b": score + rng.gamma(2, size=n_rows)}
    return [*row, f"{peak_bytes(lambda: rw.compare(truth, both)) / 1e6:,.0f} MB"]


def run(folder, seed, _jobs, most_rows):
    sizes = [10**power for power in range(5, 9) if 10**power <= 10 * most_rows]
    header = ["Rows", "Whole job", "np.sort", "Ratio", "Peak memory", "Times the scores' size"]
    table([*header, "Paired comparison's memory"], (measure(n, seed) for n in sizes))

    path = write(folder, most_rows, "continuous", seed).with_suffix(".csv")

    def by_polars():
        return whole_job(*pl.read_csv(path, columns=["truth", "a"]).get_columns())

    def by_reader():
        table = rw.read(path, ["truth", "a"])
        return whole_job(table.column("truth"), table.column("a"))

    ours, theirs = seconds(by_reader, 5), seconds(by_polars, 5)
    row = [f"{most_rows:,}", duration(ours), duration(theirs), f"{ours / theirs:.2f}"]
    table(["Rows in a CSV", "rw.read and analysis", "polars.read_csv and analysis", "Ratio"], [row])
