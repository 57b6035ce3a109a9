"""The thresholds at which a decision curve is computed, and those that its table shows.

A model can only beat both treating everyone and treating no one at thresholds near the prevalence.
"""

import math
from collections.abc import Sequence

import numpy as np

from rocwise.stats.numerics import Floats
from rocwise.stats.risk.net_benefit import WHOLE_PERCENTS

RARE = 0.05  # below this prevalence, whole percents are too coarse
N_TABULATED = 5
ROUND_PERCENTS = np.array([1, 2, 5, 10, 20, 30, 50, 70, 80, 90, 95]) / 100


def usual_thresholds(prevalence: float) -> Floats:
    """Give every whole percent and, for a low `prevalence`, 0.9%, 0.8% and so on to below it."""
    return np.union1d(_below_one_percent(prevalence, range(1, 10)), WHOLE_PERCENTS)


def round_thresholds(prevalence: float) -> Floats:
    """Pick a few of the usual thresholds that lie around the `prevalence`."""
    rounds = np.union1d(_below_one_percent(prevalence, (1, 2, 5)), ROUND_PERCENTS)
    middle = int(np.abs(rounds - prevalence).argmin())
    first = min(max(middle - N_TABULATED // 2, 0), len(rounds) - N_TABULATED)
    return rounds[first : first + N_TABULATED]


def _below_one_percent(prevalence: float, digits: Sequence[int]) -> list[float]:
    places = range(3, math.ceil(-math.log10(prevalence * 0.01 / RARE)) + 1)
    return [digit / 10**place for place in places for digit in digits]
