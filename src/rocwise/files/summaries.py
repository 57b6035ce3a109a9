"""Find the rows that summarise other rows. A summary shows itself by arithmetic.

Some subject's value always happens to be the mean, so a fit is weighed by how often it would
arise by chance. The more a row stands apart, by its label and its place, the less is needed.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rocwise.columns.column import Mask
from rocwise.files.arithmetic import USUAL, claimed
from rocwise.files.evidence import Evidence
from rocwise.files.last_rows import last_rows
from rocwise.files.matching import Match, Subjects, joint, numbers_in
from rocwise.files.odd_rows import OddRows
from rocwise.record import record


class _Limits(NamedTuple):
    """The greatest chances at which a fit is certain, and at which it is worth a question."""

    certain: float
    doubtful: float


# For odd rows where a group or the table ends:
_UNGROUPED = _Limits(0.05, 0.5)  # they belong to no group
_NAMED = _Limits(0.005, 1)  # they have the word for a statistic in place of an ID
_LABELLED = _Limits(0.005, 0.5)  # they have any other odd label
_AMONG_NAMES = _Limits(1e-4, 0.5)  # the label may be a person's unusual name
_UNLABELLED = _Limits(1e-3, 0.05)  # only an empty cell or an empty row sets them apart
_COMMON = _Limits(1e-3, 0.01)  # odd rows are so common in this table that it says little
# For odd rows among others of their group, shared among all such rows:
_AMID = _Limits(1e-5, 1e-4)

_CATEGORY = 5  # so many odd rows that fit nothing are a kind of subject
_MOST_ORDINARY = 5000  # rows; in a longer table, only odd rows are tested


@record
class Summaries:
    """Positions of rows."""

    certain: set[int] = field(default_factory=set)
    doubtful: set[int] = field(default_factory=set)
    unproven: set[int] = field(default_factory=set)  # oddly named, yet read as subjects


def find_summaries(evidence: Evidence, after_gap: Mask) -> Summaries:
    """`after_gap` marks each row that has an empty row above it."""
    search = _Search(evidence, after_gap)
    search.judge()
    found = search.found
    if evidence.n_rows <= _MOST_ORDINARY:
        certain, doubtful = last_rows(evidence, search.sorted, found.certain, found.doubtful)
        found.certain.update(certain)
        alike = {other for row in certain for other in evidence.namesakes(row)}
        found.doubtful.update(doubtful, alike - found.certain)
    return replace(found, unproven=found.unproven - found.certain - found.doubtful)


class _Search(OddRows):
    def __init__(self, evidence: Evidence, after_gap: Mask) -> None:
        super().__init__(evidence, after_gap)
        self.found = Summaries()

    def subjects(self, others: set[int], start: int | None = None) -> Subjects:
        rows = np.ones(self.evidence.n_rows, np.bool_)
        rows[list(others | self.found.certain)] = False
        if not start:
            return Subjects(self.evidence, rows)
        breaks = np.flatnonzero(~rows[: start - 1] | self.after_gap[1:start])
        return Subjects(self.evidence, rows, slice(max(breaks, default=-1) + 1, start))

    def judge(self) -> None:
        # A grand total may fit only once the subtotals are known, so the rest are tried again.
        waiting = self.runs
        while True:
            fits = {run: self.best_fit(run) for run in waiting}
            chances = {run: self.chance(run, fits) for run in waiting}
            proven = [run for run in waiting if chances[run] <= self.limits(run).certain]
            if not proven:
                break
            for run in proven:
                self.accept(run, fits[run])
            waiting = [run for run in waiting if run not in proven]
        for run in waiting:
            if fits[run] and chances[run] <= self.limits(run).doubtful:
                self.found.doubtful.update(range(min(fits[run]), run.stop))
        for run in self.at_ends:
            self.judge_unfitting(run)

    def limits(self, run: range) -> _Limits:
        if run not in self.at_ends:
            return _Limits(_AMID.certain / self.n_amid, _AMID.doubtful / self.n_amid)
        if self.n_amid >= _CATEGORY:
            return _COMMON
        if all(self.evidence.ungrouped[row] for row in run):
            return _UNGROUPED
        if self.evidence.identifiers and any(claimed(self.labels[row]) for row in run):
            return _NAMED
        is_labelled = any(self.labels[row] or self.evidence.ungrouped[row] for row in run)
        if not is_labelled:
            return _UNLABELLED
        return _AMONG_NAMES if self.evidence.people else _LABELLED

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
        best = self.own_chance(run, fit) if 2 * len(fit) >= len(tested) else 1
        sizes = Counter(self.labels.values())
        for word in {self.labels[row] for row in fit} - {None}:
            alike = {
                i: x for each in fits.values() for i, x in each.items() if self.labels[i] == word
            }
            if len(alike) > max(1, sizes[word] / 2):
                best = min(best, joint(alike, sizes[word]))
            elif sizes[word] >= _CATEGORY and best > _UNLABELLED.certain:
                return 1
        return best

    def own_chance(self, run: range, fit: Mapping[int, Match]) -> float:
        """A median or a quartile seldom stands alone, so unless so named it is at most a doubt."""
        chance, (row, *others) = joint(fit, len(run)), fit
        is_usual = others or claimed(self.labels[row]) or fit[row].statistics & USUAL
        return chance if is_usual or chance <= _AMID.doubtful else max(chance, _COMMON.doubtful)

    def accept(self, run: range, fit: Mapping[int, Match]) -> None:
        named = {name for row in fit if self.labels[row] for name in fit[row].statistics}
        for row, match in fit.items():
            # Beside labelled summaries, a row without a label may be a subject without an ID.
            is_alike = self.labels[row] or not named or match.statistics <= named
            is_certain = is_alike or self.has_no_class(row) or match.chance <= _AMID.doubtful
            (self.found.certain if is_certain else self.found.doubtful).add(row)
        for row in set(run) - set(fit):
            if self.labels[row] and self.has_no_class(row):
                self.found.certain.add(row)
            elif row > min(fit) and not (row > max(fit) and self.opens_next(run, row)):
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
        if self.look_stale(run, rows) or (is_last and has_ids and self.after_gap[run.start]):
            found.doubtful.update(rows)
        elif has_ids and self.n_amid < _CATEGORY:
            found.unproven.update(rows)

    def look_stale(self, run: range, rows: list[int]) -> bool:
        """Whether they are labelled as summaries are, or lie near the mean and the SD."""
        labels, subjects = self.labels, self.subjects(set(run), run.start)
        # A table's Total says nothing of the many subjects whose operation is also called that.
        unfitting = Counter(labels[row] for row in labels if row not in self.found.certain)
        proven = {labels[row] for row in self.found.certain if unfitting[labels[row]] < _CATEGORY}
        if any(labels[row] in proven or self.closes_groups(labels[row]) for row in rows):
            return True
        return any(
            subjects.is_near(x, labels[x], "mean") and subjects.is_near(y, labels[y], "sd")
            for x, y in pairwise(rows)
        )
