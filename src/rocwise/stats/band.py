"""A confidence band for the curve: the envelope of a confidence ellipse around each point."""

import math

import numpy as np

from rocwise.stats.numerics import Floats, boundary, special
from rocwise.stats.proportions import beta_limits
from rocwise.stats.tally import Tally

_POINTS = 240
_ANGLES = np.linspace(0, math.pi / 2, 13)[:, None]


def band(
    tally: Tally, sizes: tuple[float, float], level: float, simultaneous: bool
) -> tuple[Floats, Floats, Floats]:
    """Return false-positive rates, and the lowest and highest sensitivity at each.

    The half-axes are Jeffreys limits, so the band stays open where a rate is 0 or 1.
    """
    tail = (
        float(special().ndtr(-_largest_z(min(sizes), level))) if simultaneous else (1 - level) / 2
    )
    positions = tally.spaced(4 * _POINTS)
    tpr, fpr = tally.tp[positions] / tally.n_cases, tally.fp[positions] / tally.n_controls
    # Even steps along the curve, closer at its ends, also cross the long steps that ties make.
    steps = 1 - np.cos(np.linspace(0, math.pi, _POINTS))
    y, x = (np.interp(steps, tpr + fpr, rate) for rate in (tpr, fpr))
    (y_low, y_high), (x_low, x_high) = (
        beta_limits(rate * size, size, tail, prior=0.5)
        for rate, size in zip((y, x), sizes, strict=True)
    )
    grid = steps / 2

    def outlines(x_edge: Floats, y_edge: Floats) -> Floats:
        xs, ys = x + (x_edge - x) * np.cos(_ANGLES), y + (y_edge - y) * np.sin(_ANGLES)
        return np.array([np.interp(grid, *outline) for outline in zip(xs, ys, strict=True)])

    low, high = outlines(x_high, y_low).min(axis=0), outlines(x_low, y_high).max(axis=0)
    low[0], high[-1] = 0, 1
    return grid, low, high


def _largest_z(size: float, level: float) -> float:
    """Solve Miller and Siegmund's approximation for the maximum of a standardised bridge."""
    length = 2 * math.log(max(size, 4) - 1)

    def exceeded(z: float) -> bool:
        density = math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
        return density * ((z - 1 / z) * length + 4 / z) > 1 - level

    return boundary(exceeded, 1.0, 10.0)
