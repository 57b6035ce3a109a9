"""What a figure costs, beside scikit-learn's plain ROC plot. Both are drawn by matplotlib."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from sklearn.metrics import RocCurveDisplay

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table


def ours(truth, scores, path):
    rw.roc(truth, scores).save(path, size="89x89mm", caption=False, band=False)


def peer(truth, scores, path):
    figure = Figure(figsize=(3.5, 3.5), layout="constrained")
    RocCurveDisplay.from_predictions(truth, scores, ax=figure.add_subplot(), plot_chance_level=True)
    with rc_context({"pdf.fonttype": 42}):  # TrueType, as journals ask and as rocwise embeds
        figure.savefig(path, dpi=300)


def run(folder, seed, *_):
    rng, rows = np.random.default_rng(seed), []
    for n_rows in (200, 1_000_000):
        truth = rng.random(n_rows) < 0.3
        scores = rng.normal(truth)
        for suffix in ("svg", "png", "pdf"):
            path = Path(folder) / f"roc.{suffix}"
            mine, theirs = (seconds(partial(draw, truth, scores, path), 2) for draw in (ours, peer))
            rows.append(
                [f"{n_rows:,}", suffix, duration(mine), duration(theirs), f"{theirs / mine:.1f}×"]
            )
    table(["Rows", "Format", "rocwise", "RocCurveDisplay", "Gain"], rows)
