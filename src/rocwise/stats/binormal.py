"""The binormal curve, Se = Φ(a + b·Φ⁻¹(1 − Sp)), fitted to the points of an empirical curve."""

import numpy as np

from rocwise.stats.numerics import Floats, Ints, special


def fit(tp: Ints, fp: Ints) -> tuple[Floats, Floats]:
    """Give a and b from cumulative counts along the last axis. They are NaN for too few points.

    As in pROC, the probit of the false-positive rate is regressed on that of sensitivity, over the
    distinct points at which both are finite.
    """
    moved = np.diff(tp + fp) > 0
    y, x = (special().ndtri(each[..., 1:] / each[..., -1:]) for each in (tp, fp))
    used = moved & np.isfinite(x) & np.isfinite(y)
    with np.errstate(divide="ignore", invalid="ignore"):
        x_mean, y_mean = (
            v.sum(-1, where=used, keepdims=True) / used.sum(-1, keepdims=True) for v in (x, y)
        )
        dx, dy = np.where(used, x - x_mean, 0), np.where(used, y - y_mean, 0)
        together = (dx * dy).sum(-1)
        b = np.where(together > 1e-12, (dy * dy).sum(-1) / together, np.nan)
    return y_mean[..., 0] - b * x_mean[..., 0], b


def area(tp: Ints, fp: Ints) -> Floats:
    """Give the area under the curve that `fit` finds."""
    a, b = fit(tp, fp)
    areas: Floats = special().ndtr(a / np.hypot(1, b))
    return areas


def outline(a: float, b: float) -> tuple[Floats, Floats]:
    """Give false-positive rates and sensitivities along the curve, closer together at its ends."""
    probits = np.r_[-np.inf, np.linspace(-6, 6, 301), np.inf]
    return special().ndtr(probits), special().ndtr(a + b * probits)
