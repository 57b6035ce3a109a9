"""Summaries that nothing but arithmetic sets apart: the last rows of a table, or of each group."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from rocwise.files.arithmetic import USUAL
from rocwise.files.evidence import Evidence
from rocwise.files.matching import Match, Subjects, joint

# The greatest chances of a fit.
_CERTAIN = 1e-6
_DOUBTFUL = 1e-4
_DOUBTFUL_MEAN = 1e-3  # with a mean or a sum, and no ID to say that the row is a subject
_MOST_ROWS = 16


def last_rows(
    evidence: Evidence, groups: Sequence[NDArray[np.int64]], certain: set[int], doubtful: set[int]
) -> tuple[set[int], set[int]]:
    """More certain rows and more doubtful ones. `groups` are those whose rows keep together."""
    others = np.ones(evidence.n_rows, np.bool_)
    others[list(certain | doubtful)] = False
    fits = (_fit(evidence, others, rows) for rows in _ends(np.flatnonzero(others), groups))
    best = max(fits, key=len, default={})
    # A repeated row equals the minimum or the maximum too easily.
    telling = {row: x for row, x in best.items() if x.statistics <= {*USUAL, "median"}}
    chance = joint(telling, len(telling))
    has_mean = any(match.statistics & {"mean", "sum"} for match in telling.values())
    if chance > (_DOUBTFUL_MEAN if has_mean and not evidence.identifiers else _DOUBTFUL):
        return set(), set()
    if chance > _CERTAIN:
        return set(), set(best)
    # The last subject may fit by chance, so a summary starts with its mean or its count.
    proven: set[int] = set()
    for row, match in sorted(best.items()):
        if row - 1 in proven or match.statistics & {"mean", "count"} or match.chance <= _CERTAIN:
            proven.add(row)
    return proven, set(best) - proven


def _ends(rows: NDArray[np.intp], groups: Sequence[NDArray[np.int64]]) -> Iterator[list[int]]:
    splits = [np.flatnonzero(np.diff(codes[rows])) + 1 for codes in groups[:2]]
    for blocks in [[rows], *(np.split(rows, split) for split in splits)]:
        for size in range(1, min(_MOST_ROWS // len(blocks), min(map(len, blocks)) // 3) + 1):
            yield [int(row) for block in blocks for row in block[-size:]]


def _fit(evidence: Evidence, others: NDArray[np.bool_], rows: list[int]) -> dict[int, Match]:
    """Of all these rows, or of none."""
    remaining = others.copy()
    remaining[rows] = False
    subjects, fit = Subjects(evidence, remaining), {}
    for row in reversed(rows):
        if not (found := subjects.match(row, wholly=True)):
            return {}
        fit[row] = found
    return fit
