"""The interval of a partial AUC, an average precision or a point on the curve.

Each is a share of its maximum, and gets Wilson's interval at the size that matches its bootstrap
variance. No resample holds a subject beyond the most extreme one seen, so the interval is widened
to what such subjects would do.
"""

import math
from typing import Any

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Floats, Ints
from rocwise.stats.pivots import Margins
from rocwise.stats.resampling import Statistic

_UNSEEN = np.r_[0, 2 ** np.arange(-2, 10.1, 0.5)]  # the numbers of added subjects that are tried


@record
class AreaMargins(Margins):
    """Wilson's interval, or the area with z² × `caution` unseen subjects, whichever is wider."""

    size: float
    floor: float  # the lower limit is measured from here
    lowest: tuple[float, ...]  # for each number of `_UNSEEN` subjects
    highest: tuple[float, ...]
    caution: float = 0.5  # Wilson's own interval adds z²/2 subjects on either side

    def inverse(self, deviate: float) -> float:
        sign, start = (1, self.value) if deviate > 0 else (-1, self.floor)
        squared = min(abs(deviate), 1e12) ** 2
        pull = squared / self.size
        half = math.sqrt(pull * start * (1 - start) + pull * pull / 4)
        by_wilson = min(max((start + pull / 2 + sign * half) / (1 + pull), 0.0), 1.0)
        unseen = self.caution * squared
        if deviate > 0:
            return max(by_wilson, float(np.interp(unseen, _UNSEEN, self.highest)))
        return min(by_wilson, float(np.interp(unseen, _UNSEEN, self.lowest)))


def area_margins(
    share: float,
    variance: float,
    statistic: Statistic,
    curve: tuple[Ints, Ints],
    sizes: tuple[float, float],
    method: str,
    df: float,
) -> AreaMargins:
    """Find the margins of an area, given as a `share` of its maximum.

    `statistic` gives that share from the cumulative counts of `curve`, which may be a coarse copy
    of the real one. `sizes` are the numbers of independent cases and controls.
    """
    tp, fp = (np.r_[0, counts, counts[-1]].astype(float) for counts in curve)
    rows_per_case, rows_per_control = tp[-1] / sizes[0], fp[-1] / sizes[1]
    above, below = np.arange(len(tp)) > 0, np.arange(len(tp)) == len(tp) - 1

    def with_added(cases: Any, controls: Any) -> Floats:
        counts: Any = np.broadcast_arrays(
            tp + rows_per_case * cases, fp + rows_per_control * controls
        )
        return np.clip(statistic(*counts) + offset, 0, 1)

    offset = share - statistic(*curve)
    on_top, at_bottom = np.outer(_UNSEEN, above), np.outer(_UNSEEN, below)
    worse = np.minimum(with_added(at_bottom, 0), with_added(0, on_top))
    better = np.maximum(with_added(on_top, 0), with_added(0, at_bottom))
    spread = share * (1 - share)
    estimable = min(spread, variance, min(sizes) - 1) > 1e-14
    return AreaMargins(
        share,
        method,
        size=spread / variance if estimable else min(sizes),
        floor=min(float(with_added(below / 2, above / 2)), share),
        lowest=tuple(np.minimum.accumulate(worse).tolist()),
        highest=tuple(np.maximum.accumulate(better).tolist()),
        df=df,
    )
