"""The columns of the data frames that a cross-validation gives."""

from typing import Any

import numpy as np

from rocwise.core.exporting import as_columns
from rocwise.features.crossval.held_out import HeldOut, sampling_weights_of
from rocwise.text import InputError


def of_scores(held_out: HeldOut) -> dict[str, Any]:
    folds = held_out.folds
    sizes, rows = [len(fold.rows) for fold in folds], np.concatenate([fold.rows for fold in folds])
    listed = {
        "row": rows,
        "repeat": np.repeat([fold.repeat for fold in folds], sizes),
        "fold": np.repeat([fold.number for fold in folds], sizes),
        "truth": held_out.study.classes.side[rows],
        "score": np.concatenate([fold.scores for fold in folds]),
    }
    if held_out.weighting is not None:
        listed["weight"] = held_out.sampling_weights[rows]
    return listed


def of_test_scores(held_out: HeldOut) -> dict[str, Any]:
    if (test := held_out.test) is None:
        raise InputError("crossval.no_test_set")
    side = test.study.classes.side
    rows = np.flatnonzero(test.marker.present & (side >= 0))
    listed = {"row": rows, "truth": side[rows], "score": test.marker.values[rows]}
    if test.study.weights is not None:
        listed["weight"] = sampling_weights_of(test.study)[rows]
    return listed


def of_folds(held_out: HeldOut) -> dict[str, Any]:
    # A grid may be a list of grids, so one fold's parameters may be absent from another's.
    names = dict.fromkeys(name for fold in held_out.curves for name in fold.params or ())
    return as_columns(
        [
            {"repeat": fold.repeat, "fold": fold.number, "n_cases": curve.sample.n_cases}
            | {"n_controls": curve.sample.n_controls, "auc": curve.auc}
            | {f"param_{name}": str((fold.params or {}).get(name, "")) for name in names}
            for fold, curve in held_out.curves.items()
        ]
    )
