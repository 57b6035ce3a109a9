"""Summaries that nothing but arithmetic sets apart: the last rows of a table, or of each group."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from rocwise.files.arithmetic import USUAL
from rocwise.files.evidence import Evidence
from rocwise.files.matching import Match, Subjects, joint

# The greatest chances of a fit.
_CERTAIN = 1e-6
_DOUBTFUL = 1e-4
_DOUBTFUL_MEAN = 1e-3  # with a mean or a sum, and no ID to say that the row is a subject
_DOUBTFUL_WORD = 0.02  # with a word that may be a label as well as a name or a category
_MOST_ROWS = 16
_MOST_CLASSES = 4  # a column with more groups may be the marker itself


def last_rows(
    evidence: Evidence, groups: Sequence[NDArray[np.int64]], certain: set[int], doubtful: set[int]
) -> tuple[set[int], set[int]]:
    """More certain rows and more doubtful ones. `groups` are those whose rows keep together."""
    others = np.ones(evidence.n_rows, np.bool_)
    others[list(certain | doubtful)] = False
    fits = (_fit(evidence, others, rows) for rows in _ends(np.flatnonzero(others), groups))
    best = max(fits, key=len, default={})
    telling = _telling(evidence, best)
    chance = joint(telling, len(telling))
    if chance > _worth_asking(evidence, telling):
        return set(), set()
    if chance > _CERTAIN:
        return set(), set(best)
    # The last subject may fit by chance, so a summary starts with its mean or its count.
    proven: set[int] = set()
    for row, match in sorted(best.items()):
        if row - 1 in proven or match.statistics & {"mean", "count"} or match.chance <= _CERTAIN:
            proven.add(row)
    return proven, set(best) - proven


def _telling(evidence: Evidence, fit: Mapping[int, Match]) -> dict[int, Match]:
    """A repeated row equals the minimum or the maximum too easily, and a group has one mean."""
    classes = [codes for codes in evidence.groups.values() if codes.max() < _MOST_CLASSES]
    each = {
        (match.statistics, *(codes[row] for codes in classes)): row
        for row, match in sorted(fit.items(), key=lambda item: (-item[1].chance, item[0]))
        if match.statistics <= {*USUAL, "median"}
    }
    return {row: fit[row] for row in each.values()}


def _worth_asking(evidence: Evidence, fit: Mapping[int, Match]) -> float:
    """The greatest chance of this fit at which to ask."""
    if any(map(evidence.may_be_label, fit)):
        return _DOUBTFUL_WORD
    has_mean = any(match.statistics & {"mean", "sum"} for match in fit.values())
    return _DOUBTFUL_MEAN if has_mean and not evidence.identifiers else _DOUBTFUL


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
