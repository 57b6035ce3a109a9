"""Calibration beside rms::val.prob, and decision curves beside dcurves, which draws no band."""

from functools import partial

import numpy as np
import pandas as pd
from dcurves import dca
from scipy.special import expit

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.speed.prediction_peers import beside, r_seconds
from benchmarks.tables import table

SIZES = (1000, 10_000, 100_000, 1_000_000)
THRESHOLDS = [percent / 100 for percent in range(1, 100)]


def study(rng, n_rows):
    log_odds = rng.normal(-1, 1.2, n_rows)
    truth = rng.random(n_rows) < expit(log_odds)
    return {"truth": truth.astype(int), "risk": expit(1.2 * log_odds)}


def run(folder, seed, _jobs, most_rows):
    rng = np.random.default_rng(seed)
    studies = [study(rng, n_rows) for n_rows in SIZES if n_rows <= most_rows]
    rw.calibration(**studies[0])  # loads what is loaded on first use
    calibrations, decisions = [], []
    for each, by_rms in zip(studies, r_seconds("rms", studies, folder), strict=True):
        size = f"{len(each['risk']):,}"
        calibrations.append([size, *beside(seconds(partial(rw.calibration, **each)), by_rms)])
        by_dcurves = seconds(partial(dca, pd.DataFrame(each), "truth", ["risk"], THRESHOLDS))
        ours = seconds(partial(rw.decision_curve, *each.values()))
        decisions.append([size, *beside(ours, by_dcurves)])
    table(["Rows", "rw.calibration", "rms::val.prob", "Lead"], calibrations)
    table(["Rows", "rw.decision_curve", "dcurves.dca", "Lead"], decisions)
