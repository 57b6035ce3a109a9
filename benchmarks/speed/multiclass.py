"""100 classes of 100,000 rows, beside scikit-learn's macro mean without an interval."""

from functools import partial

import numpy as np
from scipy.special import softmax
from sklearn.metrics import roc_auc_score

import rocwise as rw
from benchmarks.speed.contenders import seconds
from benchmarks.tables import duration, table


def with_curves(truth, probabilities):
    return rw.multiclass(truth, probabilities).curves


def run(_folder, seed, *_):
    rng, rows = np.random.default_rng(seed), []
    for n_classes, n_rows in ((3, 1_000_000), (100, 100_000)):
        truth = rng.integers(n_classes, size=n_rows)
        probabilities = softmax(rng.normal(2 * np.eye(n_classes)[truth]), axis=1)
        calls = rw.multiclass, with_curves, partial(roc_auc_score, multi_class="ovr")
        means, curves, peer = (seconds(partial(call, truth, probabilities), 3) for call in calls)
        times = map(duration, (means, curves, peer))
        rows.append([n_classes, f"{n_rows:,}", *times, f"{peer / means:.1f}×"])
    header = ["Classes", "Rows", "Three means with intervals", "And every curve", "roc_auc_score"]
    table([*header, "Gain"], rows)
