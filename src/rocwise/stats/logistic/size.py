"""How many subjects it takes to develop a logistic model (Riley et al. 2020)."""

import math
from typing import NamedTuple

SHRINKAGE = 0.9  # the least acceptable calibration slope
MARGIN = 0.05  # on the overall risk, and on the optimism of Nagelkerke's R²
WEAKEST = 0.15  # the Nagelkerke R² to plan for when nothing says that it is higher


class SizesNeeded(NamedTuple):
    """The least number of subjects by each of Riley's criteria."""

    overall_risk: int
    shrinkage: int
    optimism: int

    @property
    def against_overfitting(self) -> int:
        """The larger of the two that grow with the number of predictors."""
        return max(self.shrinkage, self.optimism)


def explained(chi_square: float, n_terms: int, n: float, prevalence: float) -> float:
    """Give Cox and Snell's R², less what so many terms explain by chance, or that of a weak model.

    Examples
    --------
    >>> round(explained(85.0, 5, 312, 0.35), 3), round(explained(4.0, 5, 312, 0.35), 3)
    (0.226, 0.109)
    """
    return max(-math.expm1((n_terms - chi_square) / n), WEAKEST * _most_explained(prevalence))


def sizes_needed(n_terms: int, r_squared: float, prevalence: float) -> SizesNeeded:
    """Apply Riley's criteria for a yes/no outcome.

    Parameters
    ----------
    n_terms : int
        The number of coefficients, without the intercept.
    r_squared : float
        The model's expected Cox-Snell R².
    prevalence : float
        The share of cases.

    Returns
    -------
    SizesNeeded

    References
    ----------
    Riley et al. (2020), BMJ 368, m441.

    Examples
    --------
    >>> sizes_needed(24, 0.288, 0.174)
    SizesNeeded(overall_risk=221, shrinkage=623, optimism=662)
    """

    def for_shrinkage(factor: float) -> int:
        return math.ceil(n_terms / ((factor - 1) * math.log1p(-r_squared / factor)))

    return SizesNeeded(
        math.ceil((1.96 / MARGIN) ** 2 * prevalence * (1 - prevalence)),
        for_shrinkage(SHRINKAGE),
        for_shrinkage(r_squared / (r_squared + MARGIN * _most_explained(prevalence))),
    )


def _most_explained(prevalence: float) -> float:
    entropy = -prevalence * math.log(prevalence) - (1 - prevalence) * math.log1p(-prevalence)
    return -math.expm1(-2 * entropy)
