"""Writes python_peers.json, with scikit-survival and dcurves: python python_peers.py"""

import json
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
from dcurves import dca
from sksurv.metrics import (
    concordance_index_censored,
    concordance_index_ipcw,
    cumulative_dynamic_auc,
)
from sksurv.util import Surv

rng = np.random.default_rng(11)


def over_time(n=150, times=(5, 15, 40)):
    """No times are tied: at a tie, scikit-survival weights an event as if censoring came first."""
    severity = rng.normal(size=n)
    ends = rng.exponential(size=(2, n)) / [np.full(n, 0.02), 0.03 * np.exp(severity)]
    time, event = ends.min(axis=0).round(5), ends.argmin(axis=0) == 1
    score = (severity + rng.normal(0, 0.6, n)).round(1)
    outcome = Surv.from_arrays(event, time)
    return {
        "study": {"time": time.tolist(), "event": event.tolist(), "score": score.tolist()},
        "times": times,
        "auc": cumulative_dynamic_auc(outcome, outcome, score, times)[0].tolist(),
        "harrell": concordance_index_censored(event, time, score)[0],
        "uno": concordance_index_ipcw(outcome, outcome, score, tau=max(times))[0],
    }


def decisions(n=150, prevalence=0.08):
    risk = rng.beta(1.5, 3, n).round(2).clip(0.01, 0.99)  # many equal a threshold
    study = pd.DataFrame({"truth": (rng.random(n) < risk).astype(int), "risk": risk})
    thresholds = [percent / 100 for percent in range(1, 100)]

    def benefit(**options):
        found = dca(study.copy(), "truth", ["risk"], thresholds, **options)
        return {name: found.net_benefit[found.model == name].tolist() for name in ("risk", "all")}

    return {
        "study": study.to_dict("list"),
        "cohort": benefit(),
        "prevalence": prevalence,
        "case_control": benefit(prevalence=prevalence),
    }


made_with = {name: version(name) for name in ("scikit-survival", "dcurves")}
values = {"made_with": made_with, "over_time": over_time(), "decisions": decisions()}
Path(__file__).with_suffix(".json").write_text(json.dumps(values) + "\n")
