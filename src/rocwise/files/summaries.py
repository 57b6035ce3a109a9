"""Find the rows that summarise other rows. A summary shows itself by arithmetic.

Some subject's value always happens to be the mean, so a fit is weighed by how often it would
arise by chance. The more a row stands apart, by its label and its place, the less is needed.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Mask
from rocwise.files.arithmetic import USUAL, claimed
from rocwise.files.evidence import Evidence
from rocwise.files.last_rows import last_rows
from rocwise.files.matching import Match, Subjects, joint, numbers_in

# The greatest chances at which a fit is certain, and at which it is worth a question.
_UNGROUPED = 0.05, 0.3  # odd rows of no group, where a group or the table ends
_LABELLED = 0.005, 0.3  # there, with an odd label, but complete enough to be a subject
_UNLABELLED = 1e-3, 0.05  # there, with only an empty ID or an empty row to set it apart
_COMMON = 1e-3, 0.01  # there, in a table where odd rows are so common that it says little
_AMID = 1e-5, 1e-4  # an odd row among others of its group; shared among all such rows

_CATEGORY = 5  # so many odd rows that fit nothing are a kind of subject
_LONGEST_RUN = 16
_MOST_RUNS = 100
_MOST_ORDINARY = 5000  # rows; in a longer table, only odd rows are tested


@dataclass(frozen=True)
class Summaries:
    """Positions of rows."""

    certain: set[int] = field(default_factory=set)
    doubtful: set[int] = field(default_factory=set)
    unproven: set[int] = field(default_factory=set)  # oddly named, yet read as subjects


def find_summaries(evidence: Evidence, after_gap: Mask) -> Summaries:
    """`after_gap` marks each row that has an empty row above it."""
    search = _Search(evidence, after_gap)
    search.odd_rows()
    found = search.found
    if evidence.n_rows <= _MOST_ORDINARY:
        certain, doubtful = last_rows(evidence, search.sorted, found.certain, found.doubtful)
        found.certain.update(certain)
        found.doubtful.update(doubtful)
    return replace(found, unproven=found.unproven - found.certain - found.doubtful)


class _Search:
    def __init__(self, evidence: Evidence, after_gap: Mask) -> None:
        self.evidence, self.after_gap, self.found = evidence, after_gap, Summaries()
        n, odd = evidence.n_rows, evidence.odd.copy()
        last_gap = max(np.flatnonzero(after_gap), default=0)
        is_short = n - last_gap <= min(_LONGEST_RUN, n / 3)
        if is_short and not evidence.identifiers and not odd[last_gap:].any():
            odd[last_gap:] = True
        edges = np.flatnonzero(np.diff(odd, prepend=False, append=False)).reshape(-1, 2)
        runs = [range(a, b) for a, b in edges.tolist() if b - a <= min(_LONGEST_RUN, n - 2)]
        self.sorted = [codes for codes in evidence.groups.values() if _is_sorted(codes[~odd])]
        self.at_ends = [run for run in runs if self.ends_a_group(run)][-_MOST_RUNS:]
        self.runs = list(dict.fromkeys([*self.at_ends, *runs[-_MOST_RUNS:]]))
        self.n_amid = len(self.runs) - len(self.at_ends)
        self.labels = {row: evidence.label(row) for run in self.runs for row in run}

    def ends_a_group(self, run: range) -> bool:
        if run.start == 0 or run.stop == self.evidence.n_rows:
            return True
        changes = any(codes[run.start - 1] != codes[run.stop] for codes in self.sorted)
        return changes or bool(self.after_gap[run.start : run.stop + 1].any())

    def subjects(self, others: set[int], start: int | None = None) -> Subjects:
        rows = np.ones(self.evidence.n_rows, np.bool_)
        rows[list(others | self.found.certain)] = False
        if not start:
            return Subjects(self.evidence, rows)
        breaks = np.flatnonzero(~rows[: start - 1] | self.after_gap[1:start])
        return Subjects(self.evidence, rows, slice(max(breaks, default=-1) + 1, start))

    def odd_rows(self) -> None:
        # A grand total may fit only once the subtotals are known, so the rest are tried again.
        waiting = self.runs
        while True:
            fits = {run: self.best_fit(run) for run in waiting}
            chances = {run: self.chance(run, fits) for run in waiting}
            proven = [run for run in waiting if chances[run] <= self.limits(run)[0]]
            if not proven:
                break
            for run in proven:
                self.accept(run, fits[run])
            waiting = [run for run in waiting if run not in proven]
        for run in waiting:
            if fits[run] and chances[run] <= self.limits(run)[1]:
                self.found.doubtful.update(range(min(fits[run]), run.stop))
        for run in self.at_ends:
            self.judge_unfitting(run)

    def limits(self, run: range) -> tuple[float, float]:
        if run not in self.at_ends:
            return _AMID[0] / self.n_amid, _AMID[1] / self.n_amid
        if self.n_amid >= _CATEGORY:
            return _COMMON
        if all(self.evidence.ungrouped[row] for row in run):
            return _UNGROUPED
        is_labelled = any(self.labels[row] or self.evidence.ungrouped[row] for row in run)
        return _LABELLED if is_labelled else _UNLABELLED

    def best_fit(self, run: range) -> dict[int, Match]:
        """Other odd rows may be summaries or subjects, and so may the first of this run."""
        fits = []
        for start in reversed(run[:4]):
            rows = range(start, run.stop)
            words = {self.labels[row] for row in rows} - {None}
            namesakes = {row for row in self.labels if self.labels[row] in words} - set(run)
            others = {row for other in self.at_ends if other != run for row in other}
            for excluded in {frozenset(namesakes), frozenset(others), frozenset()}:
                subjects = self.subjects({*excluded, *rows}, start)
                fit = {
                    row: found for row in rows if (found := subjects.match(row, self.labels[row]))
                }
                fits.append(fit)
        return min(fits, key=lambda fit: (-len(fit), joint(fit, len(run))))

    def chance(self, run: range, fits: Mapping[range, dict[int, Match]]) -> float:
        """Of the run's own fit, or of that of all the rows with one of its labels."""
        fit = fits[run]
        if not fit:
            return 1
        tested = [row for row in run if row >= min(fit) and not self.has_no_class(row)]
        chances = [joint(fit, len(run))] if 2 * len(fit) >= len(tested) else []
        sizes = Counter(self.labels.values())
        for word in {self.labels[row] for row in fit} - {None}:
            alike = {
                i: x for each in fits.values() for i, x in each.items() if self.labels[i] == word
            }
            if len(alike) > max(1, sizes[word] / 2):
                chances.append(joint(alike, sizes[word]))
            elif sizes[word] >= _CATEGORY and min(chances, default=1) > _UNLABELLED[0]:
                return 1
        # A median or a quartile seldom stands alone, unless it is so named.
        (row, match), *others = fit.items()
        if not (others or claimed(self.labels[row]) or match.statistics & USUAL):
            chances[:1] = [max(x, _LABELLED[1]) if x > _AMID[1] else x for x in chances[:1]]
        return min(chances, default=1)

    def has_no_class(self, row: int) -> bool:
        groups = self.evidence.groups
        return bool(groups) and not any(self.evidence.cell(position, row) for position in groups)

    def accept(self, run: range, fit: Mapping[int, Match]) -> None:
        named = {name for row in fit if self.labels[row] for name in fit[row].statistics}
        for row, match in fit.items():
            # Beside labelled summaries, a row without a label may be a subject without an ID.
            is_alike = self.labels[row] or not named or match.statistics <= named
            is_certain = is_alike or self.has_no_class(row) or match.chance <= _AMID[1]
            (self.found.certain if is_certain else self.found.doubtful).add(row)
        for row in set(run) - set(fit):
            opens_next = run.stop < self.evidence.n_rows and any(
                codes[row] == codes[run.stop] != codes[run.start - 1] for codes in self.sorted
            )
            if self.labels[row] and self.has_no_class(row):
                self.found.certain.add(row)
            elif row > min(fit) and not (row > max(fit) and opens_next):
                self.found.doubtful.add(row)

    def judge_unfitting(self, run: range) -> None:
        """A summary that was pasted as values no longer fits once the data have been edited."""
        found, labels, has_ids = self.found, self.labels, bool(self.evidence.identifiers)
        is_last = run.stop == self.evidence.n_rows
        left = [row for row in run if labels[row] and row not in found.certain | found.doubtful]
        if has_ids:
            classless = filter(self.has_no_class, left)
            found.certain.update(x for x in classless if is_last or self.closes_groups(labels[x]))
        rows = [x for x in left if numbers_in(self.evidence, x) and not self.has_no_class(x)]
        proven = {labels[row] for row in found.certain}
        subjects = self.subjects(set(run), run.start)
        recurs = any(labels[row] in proven or self.closes_groups(labels[row]) for row in rows)
        is_stale = recurs or any(
            subjects.is_near(x, labels[x], "mean") and subjects.is_near(y, labels[y], "sd")
            for x, y in pairwise(rows)
        )
        if is_stale or (is_last and has_ids and self.after_gap[run.start]):
            found.doubtful.update(rows)
        elif has_ids and self.n_amid < _CATEGORY:
            found.unproven.update(rows)

    def closes_groups(self, label: str | None) -> bool:
        """Whether this label comes again and again, and only where a group ends."""
        rows = {row for row in self.labels if self.labels[row] == label}
        at_ends = {row for run in self.at_ends for row in run}
        is_remark = not self.evidence.identifiers and not claimed(label)
        return len(rows) > 1 and rows <= at_ends and not is_remark


def _is_sorted(codes: NDArray[np.int64]) -> bool:
    changes = np.count_nonzero(np.diff(codes))
    return bool(0 < changes <= min(len(codes) / 4, 3 * (codes.max() + 1)))
