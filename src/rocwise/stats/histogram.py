"""The distribution of scores in each class, read off the tally."""

import numpy as np

from rocwise.stats.numerics import Floats
from rocwise.stats.tally import Tally

_LARGEST = 1e150  # beyond this, drawing an axis would overflow
_SKEWED = 6  # the third quartile over the first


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


def bin_edges(tally: Tally, cutoff: float | None) -> tuple[Floats, bool]:
    """Choose even bins, and say whether they are so on a log scale, as a skewed marker needs."""
    positions = tally.spaced(2000)[1:]
    scores = tally.score(positions - 1)
    # Each class weighs half, so that a rare one still gets its part of the axis.
    reached = (tally.tp[positions] / tally.n_cases + tally.fp[positions] / tally.n_controls) / 2
    drawable = np.abs(scores) < _LARGEST
    scores, reached = scores[drawable], reached[drawable]
    if not scores.size:
        return np.array([-1.0, 0.0, 1.0]), False
    low, high = float(scores.min()), float(scores.max())
    if low == high or (high - low <= 40 and abs(low) < 1e12 and (scores == scores.round()).all()):
        step = max(abs(low) * 1e-12, 1)
        return low + np.arange(-0.5, high - low + 1, dtype=np.float64) * step, False
    bins = int(np.clip(3 * (tally.n_cases + tally.n_controls) ** (1 / 3), 8, 50))
    quartiles = np.sort(np.interp([0.25, 0.75], reached, scores))
    # Probabilities pile up at both ends, and read best as they are.
    if low >= 0 and high > 1 and 1 / _LARGEST < quartiles[0] < quartiles[1] / _SKEWED:
        least = 0.999 * max(scores[scores > 0].min(), 1 / _LARGEST)
        edge = np.log(cutoff) if cutoff is not None and cutoff > 0 else None
        start = np.log(least) if edge is None else min(np.log(least), edge)
        logs = _even(start, np.log(1.001 * high), np.log(quartiles), bins, edge)
        if low == 0:  # zeros get a bar of their own
            logs = np.r_[2 * logs[0] - logs[1], logs]
        # The way through the logarithm must not move an edge off the cutoff.
        return np.where(logs == edge, cutoff or 0, np.exp(logs)), True
    edges = _even(low, high, quartiles, bins, cutoff)
    return edges.clip(0) if low >= 0 else edges, False


def _even(low: float, high: float, quartiles: Floats, bins: int, cutoff: float | None) -> Floats:
    """One edge lies on `cutoff`, so that no bin straddles it."""
    first, third = quartiles
    if first < third:  # Tukey's far fences keep a long tail from flattening the rest
        low, high = max(low, first - 3 * (third - first)), min(high, third + 3 * (third - first))
    if cutoff is None or not low < cutoff < high:
        return np.linspace(low, high, bins + 1)
    below = np.ceil((cutoff - low) / (high - low) * bins)
    return cutoff + np.arange(-below, bins + 2 - below, dtype=np.float64) * ((high - low) / bins)
