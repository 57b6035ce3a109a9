"""Every analysis of a file, in Python and as a command, and how its time grows with the rows."""

import shlex
import sys
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.speed.contenders import seconds
from benchmarks.speed.peers import whole_process
from benchmarks.tables import duration, table
from rocwise import workflows
from rocwise.workflows.reproducing import command_line

ONE, THREE = {"truth": "ill", "scores": ["a"]}, {"truth": "ill", "scores": ["a", "b", "c"]}
JOBS = {
    "One marker": ("roc", ONE),
    "Three markers": ("roc", THREE),
    "Subgroups": ("roc", ONE | {"by": ["site"]}),
    "Validation cohort": ("roc", ONE | {"validation_rows": ["site=north"]}),
    "Clusters": ("roc", ONE | {"cluster": "pair"}),
    "Sampling weights": ("roc", ONE | {"sample_weight": "dose"}),
    "Partial AUC": ("roc", ONE | {"partial_specificity": (0.9, 1)}),
    "Precision-recall": ("roc", ONE | {"precision_recall": True}),
    "Smoothing": ("roc", ONE | {"smooth": True}),
    "Grey zone and ranges": ("roc", ONE | {"grey_zone": (0.9, 0.9), "ranges": ["2,5"]}),
    "Covariates": ("roc", ONE | {"adjust": ["dose", "site"]}),
    "Combined model": ("combine", THREE),
    "Risks": ("risk", {"truth": "ill", "scores": ["risk"]}),
    "Over time": ("survival", ONE | {"time": "months", "times": [6, 12, 24], "positive": [1]}),
    "Ordered stages": ("multiclass", {"truths": ["stage"], "scores": ["a"]}),
    "Two yes/no tests": ("binary", {"truth": "ill", "tests": ["rapid", "slow"]}),
    "Saved folds": ("cv", {"truth": "ill", "scores": ["risk"], "fold": "fold"}),
    "Screening": ("screen", {"truth": "ill"}),
}


def study(folder, n_rows, seed):
    rng = np.random.default_rng([seed, n_rows])
    ill = rng.random(n_rows) < 0.3
    a, b, c = rng.gamma(2 + np.outer([1.8, 1.2, 0.5], ill))
    columns = {"ill": ill * 1, "a": a, "b": b, "c": c, "risk": 1 / (1 + np.exp(3 - 0.7 * a))}
    columns |= {"rapid": (a > 3) * 1, "slow": (b > 3) * 1, "dose": rng.lognormal(size=n_rows)}
    columns |= {"months": rng.exponential(np.where(ill, 15, 40)), "pair": np.arange(n_rows) // 2}
    columns |= {"stage": ill * rng.integers(1, 3, n_rows), "fold": rng.integers(5, size=n_rows)}
    columns["site"] = rng.choice(["north", "south", "east"], n_rows)
    path = Path(folder) / f"features-{n_rows}.csv"
    pl.DataFrame(columns).write_csv(path, float_precision=7)
    return path


def row(name, paths):
    command, options = JOBS[name]
    requests = [workflows.request_type(command)(file=path, **options) for path in paths]
    times = [seconds(lambda each=each: workflows.run(each).text(), 0.3) for each in requests]
    words = shlex.split(command_line(requests[0]).replace(paths[0].name, str(paths[0])))
    process = whole_process([sys.executable, "-m", *words])
    return [name, duration(process), *map(duration, times), f"{times[-1] / times[-2]:.1f}×"]


def run(folder, seed, jobs, most_rows):
    sizes = [200, min(most_rows, 1_000_000) // 10, min(most_rows, 1_000_000)]
    paths = [study(folder, n_rows, seed) for n_rows in sizes]
    header = ["Analysis", "The command, 200 rows", *(f"{n:,} rows" for n in sizes), "Growth"]
    table(header, (row(name, paths) for name in jobs or JOBS))
