"""Sort once. The curve, its areas and every 2x2 table are views of the tally."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, cast

import numpy as np

from rocwise.record import record
from rocwise.stats.measures import Cells
from rocwise.stats.numerics import Bools, Floats, Ints, keep_freed_memory

BLOCK = 1 << 15  # ranks per pass: temporaries stay in cache, and memory stays flat
FEW_ROWS = 2000  # up to here, sorting indices is the quicker way


@record
class Tally:
    """Distinct scores, the most suspicious first, with cumulative counts.

    A *rank* indexes `scores`. At *position* j, the first j ranks test positive; it indexes
    `tp` and `fp`, which run from nobody to everybody.
    """

    scores: Floats
    tp: Ints
    fp: Ints
    sign: int  # 1 where high scores are suspicious, -1 where low ones are

    @property
    def n_cases(self) -> int:
        return int(self.tp[-1])

    @property
    def n_controls(self) -> int:
        return int(self.fp[-1])

    @cached_property
    def is_whole(self) -> bool:
        """Whether every score is a whole number, as ratings and questionnaires give."""
        blocks = (self.scores[start : start + BLOCK] for start in range(0, len(self.scores), BLOCK))
        return all((block == block.round()).all() for block in blocks)

    def cells(self, positions: Any) -> Cells:
        tp, fp = self.tp[positions], self.fp[positions]
        return Cells(tp, self.n_cases - tp, fp, self.n_controls - fp)

    def blocks(self) -> Iterator[tuple[int, Floats, Floats]]:
        """Yield a first position, and `tp` and `fp` from there. Neighbours share an end."""
        for start in range(0, len(self.scores), BLOCK):
            span = slice(start, start + BLOCK + 1)
            yield start, self.tp[span].astype(float), self.fp[span].astype(float)

    def position(self, cutoff: float) -> int:
        """Count the ranks that test positive, comparing in the scores' own precision."""
        with np.errstate(over="ignore"):
            bound = self.scores.dtype.type(cutoff)
        if self.sign < 0:
            return int(np.searchsorted(self.scores, bound, side="right"))
        return len(self.scores) - int(np.searchsorted(self.scores[::-1], bound))

    def score(self, ranks: Any) -> Floats:
        """Look scores up by rank. Ranks past either end have infinite ones."""
        scores = self.scores[np.clip(ranks, 0, len(self.scores) - 1)].astype(float)
        scores = np.where(np.less(ranks, 0), self.sign * np.inf, scores)
        return np.where(np.less(ranks, len(self.scores)), scores, -self.sign * np.inf)

    def cutoff_between(self, positive: Any, negative: Any) -> Floats:
        """Find the midpoint between the last positive and the first negative rank."""
        inner, outer = self.score(positive), self.score(negative)
        with np.errstate(invalid="ignore"):
            middle = inner / 2 + outer / 2
        # Between adjacent floats, or beside an infinite score, no midpoint separates the two.
        separates = self.sign * middle.astype(self.scores.dtype) > self.sign * outer
        cutoff = np.where(separates, middle, inner)
        return np.where(np.less(negative, len(self.scores)), cutoff, outer) + 0.0

    def cutoff(self, positions: Any) -> Floats:
        return self.cutoff_between(positions - 1, positions)

    def corners(self) -> Ints:
        """List the positions where the curve may turn: not those inside a run of one class."""
        straight = (self.tp[2:] == self.tp[:-2]) | (self.fp[2:] == self.fp[:-2])
        return np.flatnonzero(np.r_[True, ~straight, True])

    def spaced(self, count: int) -> Ints:
        """Pick about `count` positions evenly along the curve, keeping both ends of long steps."""
        if len(self.tp) <= count:
            return np.arange(len(self.tp))
        shares = np.linspace(0, 1, count // 4)
        reached = [
            np.searchsorted(counts, np.ceil(shares * counts[-1]).astype(counts.dtype))
            for counts in (self.tp, self.fp)
        ]
        after = np.concatenate([*reached, [len(self.scores)]])
        return np.unique(np.r_[after, np.maximum(after - 1, 0)])


def tally(scores: Floats, cases: Bools, controls: Bools, sign: int, counts: Ints | None) -> Tally:
    """Tally the rows marked as cases or controls. Each stands for `counts` subjects, or one."""
    used = cases | controls
    if counts is None and len(scores) > FEW_ROWS and scores.dtype in (np.float32, np.float64):
        ordered, is_case = _sort_with_class(scores, cases, used, sign)
    else:
        rows = np.flatnonzero(used)
        rows = rows[scores[rows].argsort()[::-sign]]
        ordered, is_case = scores[rows] + 0, cases[rows]  # adding 0 turns -0.0 into 0.0
    if counts is None:
        tp, fp = running_total(is_case), running_total(~is_case)
    else:
        tp, fp = running_total(counts[rows] * is_case), running_total(counts[rows] * ~is_case)
    between_scores = np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])
    if not between_scores.all():
        ordered = ordered[between_scores[1:]]
        tp, fp = tp[between_scores], fp[between_scores]
    return Tally(ordered, tp, fp, sign)


def _sort_with_class(scores: Floats, cases: Bools, used: Bools, sign: int) -> tuple[Floats, Bools]:
    """Sort the `used` scores, the most suspicious first, and say which are cases'.

    Sorting values is four times as fast as sorting indices, so each score carries its class along.
    Floats of one sign sort as their bits do, and shifting the sign out frees a bit for the class.
    """
    keep_freed_memory()
    bits = scores.view(f"u{scores.itemsize}")
    leading = used & (scores > 0 if sign > 0 else scores < 0)
    codes = np.empty(np.count_nonzero(used), bits.dtype)
    first, rest = np.split(codes, [np.count_nonzero(leading)])
    for run, chosen in ((first, leading), (rest, used & ~leading)):
        rows = np.flatnonzero(chosen)
        bits.take(rows, out=run, mode="clip")  # "raise" would copy through a buffer
        run <<= 1
        run |= cases.take(rows)
    del rows
    np.invert(first, out=first).sort()  # these run from the largest size down
    np.invert(first, out=first)
    rest.sort()
    is_case = (codes.astype(np.uint8) & 1).view(bool)
    codes >>= 1
    negative = (rest if sign > 0 else first).view(scores.dtype)
    np.subtract(0, negative, out=negative)
    return codes.view(scores.dtype), is_case


def running_total(counts: Any) -> Ints:
    """Accumulate along the last axis, starting from a zero."""
    narrow = counts.dtype == bool and counts.size < 2**31
    totals: Any = np.zeros(
        (*counts.shape[:-1], counts.shape[-1] + 1), np.int32 if narrow else np.int64
    )
    np.cumsum(counts, axis=-1, dtype=totals.dtype, out=totals[..., 1:])
    return cast(Ints, totals)
