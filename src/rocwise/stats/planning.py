"""Sample sizes in closed form: for Wilson's interval, and by the textbook formulas."""

import math

from rocwise.stats.numerics import special, z_value
from rocwise.stats.proportions import wilson


def wilson_size(rate: float, margin: float, level: float) -> float:
    """Find the size at which both limits of Wilson's interval lie within `margin` of `rate`.

    The limit towards one half is the farther one. Wilson's interval takes its variance there.
    """
    return buderer_size(max(rate, 1 - rate) - margin, margin, level)


def wilson_margin(rate: float, level: float, size: float) -> float:
    """Measure how far the farther limit of Wilson's interval lies from `rate`."""
    low, high, _ = wilson(rate * size, size, level)
    return max(rate - low, high - rate)


def buderer_size(rate: float, margin: float, level: float) -> float:
    """Find the size at which Wald's symmetric interval is `rate` ± `margin` (Buderer 1996)."""
    return rate * (1 - rate) * (z_value(level) / margin) ** 2


def buderer_margin(rate: float, level: float, size: float) -> float:
    """Give the half-width of Wald's interval."""
    return z_value(level) * math.sqrt(rate * (1 - rate) / size)


def obuchowski_auc_power(
    auc: float, null: float, alpha: float, cases: float, controls: float
) -> float:
    """Give the power of a z test of one AUC, with the variances of Obuchowski (1994)."""
    variances = (_obuchowski_variance(each, cases, controls) for each in (null, auc))
    return _z_power(auc - null, next(variances), next(variances), alpha)


def obuchowski_difference_power(
    first: float, second: float, correlation: float, alpha: float, cases: float, controls: float
) -> float:
    """Give the power of a z test of two AUCs, as Obuchowski and McClish (1997) do."""
    a, b = (_obuchowski_variance(each, cases, controls) for each in (first, second))
    # Under the null both areas have one variance; the larger is safe, in either order.
    null = 2 * max(a, b) * (1 - correlation)
    return _z_power(first - second, null, a + b - 2 * correlation * math.sqrt(a * b), alpha)


def _obuchowski_variance(auc: float, cases: float, controls: float) -> float:
    a_squared = (1.414 * float(special().ndtri(auc))) ** 2
    of_classes = (5 * a_squared + 8) / cases + (a_squared + 8) / controls
    return 0.0099 * math.exp(-a_squared / 2) * of_classes


def _z_power(effect: float, null: float, alternative: float, alpha: float) -> float:
    margin = abs(effect) - z_value(1 - alpha) * math.sqrt(null)
    return float(special().ndtr(margin / math.sqrt(alternative)))
