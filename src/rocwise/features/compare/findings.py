"""The tests that a comparison holds."""

import math
from dataclasses import dataclass

from rocwise.core.estimate import Estimate


@dataclass(frozen=True)
class Pair:
    """The difference between two curves.

    Attributes
    ----------
    first, second : str
        The curves' names.
    n_cases, n_controls : int
        The subjects that are compared.
    first_auc, second_auc : float
        What is compared, on those subjects: the AUCs, partial areas, or the rates at one point.
    difference : Estimate
        The first minus the second.
    p_value : float
        Two-sided. It is under 0.05 exactly when a 95% interval of the difference leaves out 0.
    statistic : float
        Student's t on `df` degrees of freedom; or z, where `df` is None.
    df : float or None
    p_holm : float
        The p-value with Holm's adjustment for the number of pairs.
    """

    first: str
    second: str
    n_cases: int
    n_controls: int
    first_auc: float
    second_auc: float
    difference: Estimate
    p_value: float
    statistic: float
    df: float | None
    p_holm: float = math.nan


@dataclass(frozen=True)
class JointTest:
    """A test that three or more areas are all equal.

    Attributes
    ----------
    statistic : float
        For "wald" and "homogeneity", a chi-square on `df`, or Hotelling's T² if there is a
        `variance_df`. For "hotelling", T²; for "anova_type", F; and for "holm", the largest z.
    df : float
    p_value : float
    method : {"hotelling", "anova_type", "homogeneity", "holm", "wald"}
    n_cases, n_controls : int
    variance_df : float or None
        The second degrees of freedom of T² or F.
    """

    statistic: float
    df: float
    p_value: float
    method: str
    n_cases: int
    n_controls: int
    variance_df: float | None


@dataclass(frozen=True)
class CurveTest:
    """Venkatraman's permutation test that two curves are the same at every point.

    Attributes
    ----------
    first, second : str
        The curves' names.
    statistic : float
        Venkatraman's E, the summed distance between the curves.
    p_value : float
        It is at least one over the number of permutations plus one.
    p_holm : float
        The p-value with Holm's adjustment for the number of pairs.
    """

    first: str
    second: str
    statistic: float
    p_value: float
    p_holm: float
