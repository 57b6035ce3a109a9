"""AUCs with intervals at three times, beside riskRegression::Score; and the whole analysis."""

from functools import partial

import numpy as np

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.speed.prediction_peers import beside, r_seconds
from benchmarks.tables import duration, table

SIZES = (500, 5000, 100_000)
TIMES = (0.3, 0.6, 1)


def study(rng, n_rows):
    score = rng.normal(size=n_rows)
    censoring, event = rng.exponential(2, n_rows), rng.exponential(np.exp(-score))
    return {"time": np.minimum(censoring, event), "event": 1 * (event < censoring), "score": score}


def aucs(columns):
    return rw.survival_roc(*columns.values(), times=TIMES)


def everything(columns):
    """Add Harrell's and Uno's C, and Youden's cutoff at each time."""
    return aucs(columns).to_dict()


def run(folder, seed, _jobs, most_rows):
    rng, rows = np.random.default_rng(seed), []
    studies = [study(rng, n_rows) for n_rows in SIZES if n_rows <= most_rows]
    everything(studies[0])  # loads what is loaded on first use
    for each, theirs in zip(studies, r_seconds("riskRegression", studies, folder), strict=True):
        ours, whole = (seconds(partial(job, each)) for job in (aucs, everything))
        rows.append([f"{len(each['time']):,}", *beside(ours, theirs), duration(whole)])
    header = ["Rows", "rw.survival_roc", "riskRegression::Score", "Lead", "With C and cutoffs"]
    table(header, rows)
