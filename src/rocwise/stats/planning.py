"""How many subjects a study needs."""

import math

from rocwise.stats.numerics import Floats, boundary, special, z_value
from rocwise.stats.proportions import wilson


def auc_variance(auc: float, controls_per_case: float) -> float:
    """Give Obuchowski's binormal variance of an AUC, times the number of cases."""
    a_squared = (1.414 * float(special().ndtri(auc))) ** 2
    return (
        0.0099
        * math.exp(-a_squared / 2)
        * (5 * a_squared + 8 + (a_squared + 8) / controls_per_case)
    )


def difference_variance(first: float, second: float, correlation: float) -> float:
    return first + second - 2 * correlation * math.sqrt(first * second)


def cases_for_power(
    effect: float, null: float, alternative: float, alpha: float, power: float
) -> float:
    """Size a two-sided test, from its variances times the number of cases."""
    margin = z_value(1 - alpha) * math.sqrt(null) + float(special().ndtri(power)) * math.sqrt(
        alternative
    )
    return (max(margin, 0) / effect) ** 2


def power_with(
    cases: Floats, effect: float, null: float, alternative: float, alpha: float
) -> Floats:
    margin = abs(effect) * cases**0.5 - z_value(1 - alpha) * math.sqrt(null)
    power: Floats = special().ndtr(margin / math.sqrt(alternative))
    return power


def size_for_margin(rate: float, margin: float, level: float) -> tuple[float, str]:
    """Size a proportion by Buderer's formula or, where rate ± margin passes 0 or 1, by Wilson's."""
    if round(min(rate, 1 - rate) - margin, 12) >= 0:
        return rate * (1 - rate) * (z_value(level) / margin) ** 2, "buderer"
    log_size = boundary(lambda n: margin_with(math.exp(n), rate, level, "wilson") > margin, -5, 60)
    return math.exp(log_size), "wilson"


def margin_with(size: float, rate: float, level: float, method: str) -> float:
    if method == "buderer":
        return z_value(level) * math.sqrt(rate * (1 - rate) / size)
    low, high, _ = wilson(rate * size, size, level)
    return max(rate - low, high - rate)
