"""Tests that three or more estimates are all equal."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.stats.covariance import Covariance
from rocwise.stats.differences import joint_p, welch_df
from rocwise.stats.numerics import Floats, above_zero, boundary, special, z_of
from rocwise.stats.pivots import Pivot

SUBJECTS_PER_MARKER = 2  # in the smaller class, for a covariance matrix that can be inverted


class Equality(NamedTuple):
    """A chi-square on `df`; with a finite `variance_df`, Hotelling's T² or an F."""

    statistic: float
    df: float
    p_value: float
    method: str
    variance_df: float


def of_markers(values: Floats, covariance: Covariance, most_df: float) -> Equality:
    """Test areas on the same subjects, allowing for the error in their estimated covariance."""
    contrasts = _contrasts(values, covariance.total)
    if contrasts is None or not len(contrasts):
        return wald(values, covariance.total, math.inf)
    parts = [contrasts @ part @ contrasts.T for part in (covariance.cases, covariance.controls)]
    if min(covariance.sizes) >= SUBJECTS_PER_MARKER * (len(contrasts) + 1):
        df = min(_krishnamoorthy_yu_df(parts, covariance.sizes), most_df)
        return wald(values, covariance.total, df)._replace(method="hotelling")
    # The ANOVA-type statistic of Brunner, Dette and Munk (1997) inverts nothing.
    gaps, spread = contrasts @ values, contrasts @ covariance.total @ contrasts.T
    statistic = float(gaps @ gaps / spread.trace())
    df = float(spread.trace() ** 2 / np.square(spread).sum())
    each_df = min(welch_df([part.trace() for part in parts], covariance.sizes), most_df)
    variance_df = float(df * each_df)
    p = above_zero(special().fdtrc(df, variance_df, statistic))
    return Equality(statistic, df, p, "anova_type", variance_df)


def wald(values: Floats, covariance: Floats, variance_df: float) -> Equality:
    """Test by Wald's chi-square. It is NaN where a difference has no variance to weigh it by."""
    contrasts = _contrasts(values, covariance)
    if contrasts is None:
        return Equality(math.nan, len(values) - 1, math.nan, "wald", variance_df)
    variances = (contrasts @ covariance @ contrasts.T).diagonal()
    statistic, df = float(np.sum((contrasts @ values) ** 2 / variances)), len(contrasts)
    return Equality(statistic, df, joint_p(statistic, df, variance_df), "wald", variance_df)


def homogeneity(pivots: Sequence[Pivot], correlation: Floats, variance_df: float) -> Equality:
    """Test by the least misfit of one share to all the estimates."""

    def misfit(log_odds: float) -> float:
        share = 1 / (1 + math.exp(-log_odds))
        # Hotelling's T² already allows for few degrees of freedom.
        deviates = np.array(
            [each.z(share) if variance_df == math.inf else each.deviate(share) for each in pivots]
        )
        return float(deviates @ weights @ deviates)

    if len({each.value for each in pivots}) == 1:
        statistic = 0.0
    elif np.linalg.eigvalsh(correlation).min() < 1e-10:
        statistic = math.nan
    else:
        weights = np.linalg.inv(correlation)
        # Past these log-odds, a float cannot tell a step from rounding.
        statistic = misfit(boundary(lambda at: misfit(at + 1e-3) < misfit(at - 1e-3), -30, 30))
    df = len(pivots) - 1
    return Equality(statistic, df, joint_p(statistic, df, variance_df), "homogeneity", variance_df)


def by_pairs(p_values: Sequence[float], n_estimates: int) -> Equality:
    """Test by the smallest p-value of any pair, with Holm's adjustment."""
    least = min(p_values)
    return Equality(z_of(least), n_estimates - 1, min(least * len(p_values), 1), "holm", math.inf)


def _contrasts(values: Floats, covariance: Floats) -> Floats | None:
    """List orthonormal, uncorrelated contrasts that vary. None if one that does not is not 0."""
    if not np.isfinite(covariance).all():
        return None
    centring = np.eye(len(values)) - 1 / len(values)
    variances, directions = np.linalg.eigh(centring @ covariance @ centring)
    contrasts, varies = directions.T @ centring, variances > 1e-10 * covariance.max()
    if (abs(contrasts[~varies] @ values) > 1e-8).any():
        return None
    kept: Floats = contrasts[varies]
    return kept


def _krishnamoorthy_yu_df(parts: Sequence[Floats], sizes: Sequence[float]) -> float:
    """Give the degrees of freedom of a sum of two covariances (Krishnamoorthy and Yu 2004)."""
    weights, p = np.linalg.pinv(parts[0] + parts[1], hermitian=True), len(parts[0])
    shares = [part @ weights for part in parts]
    noise = sum(
        ((share @ share).trace() + share.trace() ** 2) / (n - 1)
        for share, n in zip(shares, sizes, strict=True)
    )
    return float((p + p * p) / noise)
