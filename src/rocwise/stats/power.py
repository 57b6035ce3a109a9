"""The power of the tests that rocwise reports, where scores are normal in each class.

`spread` is the cases' standard deviation over the controls'.
"""

import math
from collections.abc import Callable

import numpy as np

from rocwise.stats.auc import lopsided_df
from rocwise.stats.differences import small_study_df
from rocwise.stats.numerics import boundary, special, student, z_value

FEWEST = 3  # subjects in a class, below which no test can succeed

Power = Callable[[float, float], float]
"""The chance of a significant result, given the numbers of cases and controls."""


def auc_power(
    auc: float, null: float, spread: float, alpha: float, cases: float, controls: float
) -> float:
    """Approximate the chance that the default interval leaves out `null`, on the right side.

    An observed AUC is taken to follow a beta distribution, and to bring the standard error that
    is usual for its own value.
    """
    if min(cases, controls) < FEWEST:
        return 0.0
    if auc < null:
        auc, null = 1 - auc, 1 - null
    critical = student(z_value(1 - alpha), lopsided_df(cases, controls))
    cases, controls = _less_one(cases, controls)

    def too_low(observed: float) -> bool:
        of_cases, of_controls, of_pairs = _variance_parts(observed, spread, cases, controls)
        se = math.sqrt(of_cases + of_controls + 2 * of_pairs)  # DeLong's counts the pairs twice
        gap = math.log(observed / (1 - observed) * (1 - null) / null)
        return gap * observed * (1 - observed) < critical * se

    # Near 1 the logit's standard error can outgrow it, so the first value that passes is sought.
    highest = 1 - max(1 / (cases * controls), 1e-9)  # one pair is in the wrong order
    tried = 1 - np.geomspace(1 - null, min(1 - highest, 1 - null), 30)[1:]
    passing = next((each for each in tried.tolist() if not too_low(each)), None)
    if passing is None:
        return 0.0
    least = boundary(too_low, null, passing)
    size = auc * (1 - auc) / sum(_variance_parts(auc, spread, cases, controls)) - 1
    return float(special().betainc((1 - auc) * size, auc * size, 1 - least))


def difference_power(
    first: float,
    second: float,
    correlation: float,
    spread: float,
    alpha: float,
    cases: float,
    controls: float,
) -> float:
    """Approximate the chance that the paired test finds the better of two AUCs."""
    if min(cases, controls) < FEWEST:
        return 0.0
    df = small_study_df((1 / cases, 1 / controls), (cases, controls))
    cases, controls = _less_one(cases, controls)
    a, b = (sum(_variance_parts(auc, spread, cases, controls)) for auc in (first, second))
    se = math.sqrt(a + b - 2 * correlation * math.sqrt(a * b))
    return float(special().ndtr(abs(first - second) / se - student(z_value(1 - alpha), df)))


def cases_needed(power: Power, wanted: float, controls_per_case: float) -> float:
    """Find the number of cases, with its fraction, at which a test reaches the `wanted` power."""

    def enough(log_cases: float) -> bool:
        cases = math.exp(log_cases)
        return power(cases, cases * controls_per_case) >= wanted

    return math.exp(boundary(enough, 60, -15))


def _variance_parts(
    auc: float, spread: float, cases: float, controls: float
) -> tuple[float, float, float]:
    """Split the exact variance of an AUC among the cases, the controls and their pairs."""
    pair, z = auc * (1 - auc), special().ndtri(auc)
    of_case, of_control = (
        pair - 2 * float(special().owens_t(z, 1 / math.sqrt(1 + 2 * ratio**2)))
        for ratio in (spread, 1 / spread)
    )
    of_pair = pair - of_case - of_control
    return max(of_case, 0) / cases, max(of_control, 0) / controls, of_pair / (cases * controls)


def _less_one(cases: float, controls: float) -> tuple[float, float]:
    """Shrink a study by one subject of its smaller class: the price of estimating a variance."""
    kept = 1 - 1 / min(cases, controls)
    return kept * cases, kept * controls
