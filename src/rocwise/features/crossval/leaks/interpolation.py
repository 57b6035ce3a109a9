"""Rows made up between other rows, as SMOTE makes them."""

from typing import Any

import numpy as np

from rocwise.stats.numerics import Floats, Ints

ROWS_TRIED, NEIGHBOURS, FEATURES_USED = 24, 16, 50
COMMON_MULTIPLE = 5040  # of the numbers up to ten


def is_interpolated(matrix: Any, classes: Ints) -> bool:
    """Tell whether many rows of one class, and none of another, lie on lines between others."""
    if not isinstance(matrix, np.ndarray) or matrix.dtype == object or matrix.shape[1] < 2:
        return False
    features = matrix[:, :FEATURES_USED].astype(float)
    features = features[:, np.isfinite(features).all(axis=0)]
    with np.errstate(all="ignore"):  # a row's step to itself has no length
        shares = [_share_between(features[classes == label]) for label in np.unique(classes)]
    return max(shares) > 0.1 and min(shares) == 0


def _share_between(rows: Floats) -> float:
    centred = rows - rows.mean(axis=0)
    tried = np.unique(np.linspace(0, len(rows) - 1, ROWS_TRIED).astype(int))
    distances = np.square(centred).sum(axis=1) - 2 * centred[tried] @ centred.T
    count = min(NEIGHBOURS, len(rows) - 1)
    nearest = np.argpartition(distances, count, axis=1)[:, : count + 1]
    steps = rows[nearest] - rows[tried, None]
    lengths = np.linalg.norm(steps, axis=2)
    cosines = steps @ steps.transpose(0, 2, 1) / (lengths[:, :, None] * lengths[:, None])
    # Measurements on a grid line up too, but in simple ratios, or along one feature at a time.
    ratios = COMMON_MULTIPLE * lengths[:, :, None] / lengths[:, None]
    off_grid, oblique = abs(ratios - ratios.round()) > 1e-3, np.count_nonzero(steps, axis=2) > 1
    between = (cosines < -1 + 1e-10) & off_grid & oblique[:, :, None]
    return float(between.any(axis=(1, 2)).mean())
