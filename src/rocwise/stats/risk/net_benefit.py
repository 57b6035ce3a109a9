"""Net benefit: the cases found, less the false alarms weighted by the odds of the threshold.

At a threshold, it is a weighted sum of a few shares of the subjects. Its limits join each share's
own Agresti-Coull limits by squaring and adding (Zou and Donner 2008), with the shares' correlation.
"""

from typing import NamedTuple

import numpy as np

from rocwise.stats.numerics import Floats, Ints, student, z_value
from rocwise.stats.patients import effective_size
from rocwise.stats.risk.rows import RiskRows

WHOLE_PERCENTS = np.arange(1, 100) / 100


class Benefit(NamedTuple):
    """A net benefit, or a difference of two, at each threshold, with pointwise limits."""

    value: Floats
    low: Floats
    high: Floats


def net_benefit(rows: RiskRows, thresholds: Floats, level: float) -> Benefit:
    """Give the net benefit of treating those whose risk is at least each threshold.

    Parameters
    ----------
    rows : RiskRows
        The risks and outcomes.
    thresholds : array
        Rising, and strictly between 0 and 1.
    level : float
        The confidence level at each threshold.

    Returns
    -------
    Benefit

    References
    ----------
    Vickers and Elkin (2006), Medical Decision Making 26, 565.

    Examples
    --------
    >>> rows = RiskRows.of(np.array([0.1, 0.3, 0.4, 0.8]), np.array([False, False, True, True]))
    >>> net_benefit(rows, np.array([0.2, 0.5]), 0.95).value.tolist()
    [0.4375, 0.25]
    """
    reached = _reached(rows.risk, thresholds)
    return _benefit(rows, thresholds, level, [_Change(np.zeros_like(reached), reached, 1)])


def gain(rows: RiskRows, other_risk: Floats, thresholds: Floats, level: float) -> Benefit:
    """Give the net benefit of the risks in `rows`, less that of `other_risk` on the same rows.

    Only subjects whom one model treats and the other does not count. An `other_risk` of 1 gives
    the gain over treating everyone. The other parameters are those of `net_benefit`.

    Examples
    --------
    >>> rows = RiskRows.of(np.array([0.1, 0.3, 0.4, 0.8]), np.array([False, False, True, True]))
    >>> gain(rows, np.ones(4), np.array([0.2, 0.5]), 0.95).value.tolist()
    [0.0625, 0.25]
    """
    own, other = _reached(rows.risk, thresholds), _reached(other_risk, thresholds)
    both = np.minimum(own, other)
    return _benefit(rows, thresholds, level, [_Change(both, own, 1), _Change(both, other, -1)])


def treating_all(rows: RiskRows, thresholds: Floats) -> Floats:
    """Give the net benefit, at each of the `thresholds`, of treating everyone in `rows`.

    Examples
    --------
    >>> rows = RiskRows.of(np.array([0.1, 0.8]), np.array([False, True]))
    >>> treating_all(rows, np.array([0.2, 0.5])).tolist()
    [0.375, 0.0]
    """
    prevalence = rows.mean(rows.is_case)
    return prevalence - (1 - prevalence) * thresholds / (1 - thresholds)


class _Change(NamedTuple):
    """Each row is treated (`sign` 1), or spared (-1), at the thresholds from `start` to `stop`."""

    start: Ints
    stop: Ints
    sign: int


def _reached(risk: Floats, thresholds: Floats) -> Ints:
    """Count the thresholds at or below each risk, comparing in the risks' own precision."""
    return np.searchsorted(thresholds.astype(risk.dtype), risk, side="right")


def _benefit(rows: RiskRows, thresholds: Floats, level: float, changes: list[_Change]) -> Benefit:
    """Arrays here have a line for each threshold, and a column for each class of each change."""
    of_case = np.tile([False, True], len(changes))
    apart = rows.class_weights is not None
    class_sizes = np.where(of_case, rows.n_cases, rows.size - rows.n_cases)
    totals = class_sizes if apart else np.full(len(of_case), rows.size)
    shares = np.hstack([_counts(rows, change, len(thresholds)) for change in changes]) / totals

    worth = np.where(of_case, 1, (thresholds / (thresholds - 1))[:, None])
    worth *= np.repeat([change.sign for change in changes], 2)
    worth *= np.tile(rows.class_weights or (1, 1), len(changes)) * totals / rows.size

    if rows.patient is None or rows.n_units == rows.size:
        sizes, correlation = totals, _multinomial_correlation(shares)
        if apart:
            correlation *= of_case[:, None] == of_case
    else:
        each = [_clustered(rows, changes, at) for at in range(len(thresholds))]
        sizes, correlation = (np.array(part) for part in zip(*each, strict=True))
    correlation[:, np.eye(len(of_case), dtype=bool)] = 1

    below, above = _margins(shares, sizes, student(z_value(level), rows.df))
    falls = worth * np.where(worth > 0, below, above)
    rises = worth * np.where(worth > 0, above, below)
    down, up = (np.sqrt(np.einsum("ti,tij,tj->t", m, correlation, m)) for m in (falls, rises))
    value = (worth * shares).sum(axis=1) + 0.0
    return Benefit(value, value - down, value + up)


def _counts(rows: RiskRows, change: _Change, n_thresholds: int) -> Floats:
    """Count the controls and the cases that a change touches at each threshold."""
    started, stopped = (
        np.bincount(2 * ends + rows.is_case, rows.count, 2 * n_thresholds + 2)
        for ends in (change.start, change.stop)
    )
    counts: Floats = (started - stopped).reshape(-1, 2)[:-1].cumsum(axis=0, dtype=float)
    return counts


def _multinomial_correlation(shares: Floats) -> Floats:
    odds = np.divide(shares, 1 - shares, out=np.zeros_like(shares), where=shares < 1)
    correlation: Floats = -np.sqrt(odds[:, :, None] * odds[:, None, :])
    return correlation


def _clustered(rows: RiskRows, changes: list[_Change], at: int) -> tuple[Floats, Floats]:
    """Give the shares' effective sizes and correlations at one threshold, from whole patients."""
    sizes, residuals = [], []
    for change in changes:
        touched = (change.start <= at) & (at < change.stop)
        for members in (~rows.is_case, rows.is_case):
            part = rows.by_patient(touched & members)
            whole = rows.by_patient(1 if rows.class_weights is None else members)
            sizes.append(effective_size(part, whole))
            residuals.append(part - whole * (part.sum() / whole.sum()))
    products = np.inner(residuals, residuals)
    scale = np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    return np.array(sizes), np.divide(products, scale, out=np.zeros_like(scale), where=scale > 0)


def _margins(shares: Floats, sizes: Floats, z: float) -> tuple[Floats, Floats]:
    """Give the distances from each share down and up to its Agresti-Coull limits."""
    centre = (shares * sizes + z * z / 2) / (sizes + z * z)
    half = z * np.sqrt(centre * (1 - centre) / (sizes + z * z))
    return shares - np.maximum(centre - half, 0), np.minimum(centre + half, 1) - shares
