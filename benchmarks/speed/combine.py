"""A model of five markers with its validation, beside rms::validate with 200 resamples.

RSCRIPT names an Rscript that has rms. On the largest study, rms runs 20 resamples, and its time is
multiplied by ten.
"""

import os
import subprocess
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.speed.prediction_peers import beside
from benchmarks.tables import duration, table

RESAMPLES_RUN = {1000: 200, 10_000: 200, 100_000: 20}
MARKERS = ["a", "b", "c", "d", "e"]


def validated(study):
    """All that rms::validate gives, with intervals: the AUC, the slope and the Brier score."""
    model = rw.combine("truth", MARKERS, data=study)
    return model.coefficients, model.auc, model.calibration


def by_harrell(study):
    return rw.combine("truth", MARKERS, data=study).harrell(200)


def by_rms(study, file, resamples):
    pl.DataFrame(study).write_csv(file)
    script = Path(__file__).with_suffix(".R")
    words = [os.environ.get("RSCRIPT", "Rscript"), script, file, str(resamples)]
    return float(subprocess.check_output(words, text=True)) * 200 / resamples


def run(folder, seed, _jobs, most_rows):
    rng, rows = np.random.default_rng(seed), []
    for n_rows, resamples in RESAMPLES_RUN.items():
        if n_rows > most_rows:
            break
        truth = (rng.random(n_rows) < 0.3).astype(int)
        study = {"truth": truth} | {name: rng.normal(0.5 * truth) for name in MARKERS}
        validated(study)  # loads what is loaded on first use
        theirs = by_rms(study, Path(folder) / "model.csv", resamples)
        times = beside(seconds(partial(validated, study)), theirs)
        size = (
            f"{n_rows:,}"
            if resamples == 200
            else f"{n_rows:,} (rms: {resamples} resamples, scaled)"
        )
        rows.append([size, *times, duration(seconds(partial(by_harrell, study)))])
    table(["Rows", "rw.combine", "rms::validate", "Lead", "rw.combine and harrell(200)"], rows)
