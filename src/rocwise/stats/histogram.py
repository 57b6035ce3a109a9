"""The distribution of scores in each class, read off the tally."""

import numpy as np

from rocwise.stats.numerics import Floats
from rocwise.stats.tally import Tally

_LARGEST = 1e150  # beyond this, drawing an axis would overflow


def shares(tally: Tally, edges: Floats) -> tuple[Floats, Floats, bool]:
    """Return each class's share per bin, and whether the end bins take in outliers."""
    inner = [tally.position(edge) for edge in edges[1:-1]]
    ends = (len(tally.scores), 0)[:: tally.sign]
    cells = tally.cells([ends[0], *inner, ends[1]])
    lowest, highest = np.sort(tally.scores[[0, -1]])
    return (
        np.abs(np.diff(cells.tp)) / tally.n_cases,
        np.abs(np.diff(cells.fp)) / tally.n_controls,
        bool(lowest < edges[0] or highest > edges[-1]),
    )


def bin_edges(tally: Tally, cutoff: float | None) -> Floats:
    """Choose even bins. One edge lies on `cutoff`, so that no bin straddles it."""
    positions = tally.spaced(2000)[1:]
    scores = tally.score(positions - 1)
    # Each class weighs half, so that a rare one still gets its part of the axis.
    reached = (tally.tp[positions] / tally.n_cases + tally.fp[positions] / tally.n_controls) / 2
    drawable = np.abs(scores) < _LARGEST
    scores, reached = scores[drawable], reached[drawable]
    if not scores.size:
        return np.array([-1.0, 0.0, 1.0])
    low, high = float(scores.min()), float(scores.max())
    if low == high or (high - low <= 40 and abs(low) < 1e12 and (scores == scores.round()).all()):
        return low + np.arange(-0.5, high - low + 1, dtype=np.float64) * max(abs(low) * 1e-12, 1)
    first, third = np.sort(np.interp([0.25, 0.75], reached, scores))
    if first < third:  # Tukey's far fences keep a long tail from flattening the rest
        low, high = max(low, first - 3 * (third - first)), min(high, third + 3 * (third - first))
    bins = int(np.clip(3 * (tally.n_cases + tally.n_controls) ** (1 / 3), 8, 50))
    if cutoff is None or not low < cutoff < high:
        return np.linspace(low, high, bins + 1)
    below = np.ceil((cutoff - low) / (high - low) * bins)
    return cutoff + np.arange(-below, bins + 2 - below, dtype=np.float64) * ((high - low) / bins)
