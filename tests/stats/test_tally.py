"""Many rows are sorted by their bits, and counted rows by index. Both give one tally."""

import numpy as np
import pytest

from rocwise.stats.tally import FEW_ROWS, tally


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("written", [np.positive, np.abs, np.round, lambda x: -np.abs(x)])
def test_both_ways_of_sorting_agree(dtype, sign, written):
    rng, limits = np.random.default_rng(0), np.finfo(dtype)
    odd = np.array([0, np.inf, limits.max, limits.smallest_subnormal, 1, 1 + limits.eps], dtype)
    scores = written(np.r_[odd, -odd, odd, rng.normal(size=2 * FEW_ROWS).astype(dtype)])
    side = rng.integers(3, size=len(scores))
    side[:18] %= 2
    scores[side == 2] = np.nan
    rows = scores.repeat(2)[::2], side == 1, side == 0
    by_bits, by_index = tally(*rows, sign, None), tally(*rows, sign, np.ones(len(side), int))
    assert by_bits.scores.tobytes() == by_index.scores.tobytes()
    assert (by_bits.tp.tolist(), by_bits.fp.tolist()) == (
        by_index.tp.tolist(),
        by_index.fp.tolist(),
    )
