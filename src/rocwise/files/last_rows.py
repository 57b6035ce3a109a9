"""Summaries that nothing but arithmetic sets apart: the last rows of a table, or of each group."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from rocwise.files.arithmetic import USUAL
from rocwise.files.evidence import Evidence
from rocwise.files.matching import Match, Subjects, joint

_CERTAIN, _DOUBTFUL = 1e-6, 1e-3  # the greatest chances of a fit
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
    telling = {row: match for row, match in best.items() if match.statistics <= USUAL}
    if not any(match.statistics & {"mean", "sum"} for match in telling.values()):
        return set(), set()
    chance = joint(telling, len(telling))
    if chance > _CERTAIN:
        return set(), set(best) if chance <= _DOUBTFUL and not evidence.identifiers else set()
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
