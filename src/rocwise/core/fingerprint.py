"""A few of a curve's rows, by which two curves from the same subjects are recognised."""

import math

import numpy as np

from rocwise.core.marker import Marker
from rocwise.core.study import Selection
from rocwise.record import record
from rocwise.stats.numerics import Bools, Floats, Ints
from rocwise.stats.tally import Tally

ROWS_KEPT = 500
FEWEST_CHANGES = 8  # of outcome from row to row, before their order counts as a signature
COPIES_AMONG_TIES = 0.9  # with more ties by chance, the scores are too coarse to tell
BEYOND_CHANCE = 4.5  # as a normal deviate: unrelated samples reach it once in 150,000 times


@record
class Fingerprint:
    """Evenly spaced rows of a study, in their own order."""

    n_rows: int
    outcomes: bytes
    counts: bytes | None
    column: str | None  # the marker's name, if it came from a table
    cases: Bools  # among the rows that the curve uses
    controls: Bools
    scores: Floats

    @classmethod
    def of(cls, marker: Marker, rows: Selection) -> "Fingerprint":
        """Take the fingerprint of a marker on some rows."""
        study, n_rows = rows.study, len(rows.cases)
        kept = slice(None, None, n_rows // ROWS_KEPT + 1)
        return cls(
            n_rows,
            study.classes.side[kept].tobytes(),
            None if study.counts is None else study.counts[kept].tobytes(),
            None if study.data is None else marker.name,
            rows.cases[kept].copy(),
            rows.controls[kept].copy(),
            marker.values[kept].copy(),
        )

    def matches(self, other: "Fingerprint") -> bool:
        """Tell whether two curves use the same rows of one study.

        Equal outcomes prove nothing where they follow a design, such as 50 cases and then 50
        controls. Then the scores must be related, or be two different columns of a table.
        """
        if (self.n_rows, self.outcomes, self.counts) != (
            other.n_rows,
            other.outcomes,
            other.counts,
        ):
            return False
        shared = self.cases & other.cases, self.controls & other.controls
        if not any(rows.any() for rows in shared):
            return False
        two_columns = None not in (self.column, other.column) and self.column != other.column
        return two_columns or _haphazard(self.outcomes) or _related(self, other, shared)


def _haphazard(outcomes: bytes) -> bool:
    """Tell an order that is neither sorted nor a repeated pattern."""
    changes = np.count_nonzero(np.diff(np.frombuffer(outcomes, np.int8)))
    return bool(changes >= FEWEST_CHANGES) and outcomes.find(outcomes[: len(outcomes) // 2], 1) < 0


def _related(first: Fingerprint, second: Fingerprint, classes: tuple[Bools, Bools]) -> bool:
    """Tell whether the scores' ranks correlate within the classes."""
    total = n = 0.0
    for rows in classes:
        a, b = first.scores[rows], second.scores[rows]
        if all(len(np.unique(each)) > 1 for each in (a, b)) and not (_sorted(a) and _sorted(b)):
            ranks = [np.sort(each).searchsorted(each) for each in (a, b)]
            total += np.corrcoef(ranks[0], ranks[1])[0, 1] * (len(a) - 1)
            n += len(a) - 1
    return abs(total) > BEYOND_CHANCE * math.sqrt(n)


def _sorted(scores: Floats) -> bool:
    return bool((scores[1:] >= scores[:-1]).all() or (scores[1:] <= scores[:-1]).all())


def same_subjects(first: Tally, second: Tally) -> bool:
    """Tell from the scores alone that two curves have subjects in common."""
    parts = (first.scores, second.scores), (first.tp, second.tp), (first.fp, second.fp)
    identical = len(first.scores) >= 5 and all(np.array_equal(*each) for each in parts)
    return identical or overlap(first, second)


def overlap(first: Tally, second: Tally) -> bool:
    """Tell whether two different samples have subjects in common."""
    if first.sign != second.sign:
        return False
    return _one_within_other(first, second) or _partly_shared(first, second)


def _located(sought: Tally, among: Tally) -> tuple[Ints, Bools]:
    """Give the rank at which each score would lie among the others, and whether it is there."""
    keys = -among.sign * among.scores
    ranks = keys.searchsorted(-sought.sign * sought.scores).clip(max=len(keys) - 1)
    return ranks, among.scores[ranks] == sought.scores


def _one_within_other(first: Tally, second: Tally) -> bool:
    """Tell whether one curve's subjects, in any order, are some of the other's.

    Every score of the smaller must recur in the larger, in the same class. That is evidence only
    where the larger has so many scores of its own that new subjects would have brought new ones.
    """
    small, large = sorted((first, second), key=lambda each: each.n_cases + each.n_controls)
    n_small, n_large = (each.n_cases + each.n_controls for each in (small, large))
    if n_small == n_large:
        return False
    ranks, recurs = _located(small, large)
    if not recurs.all():
        return False
    expected_new = 0.0
    for few, many in ((small.tp, large.tp), (small.fp, large.fp)):
        sizes = np.diff(many)
        if (np.diff(few) > sizes[ranks]).any():
            return False
        with np.errstate(all="ignore"):  # infinite scores
            evenly_spaced = len(np.unique(np.diff(large.scores[sizes > 0]))) == 1
        if not evenly_spaced:  # ranks recur in any two samples
            expected_new += few[-1] * (np.count_nonzero(sizes == 1) / many[-1])
    return bool(expected_new > BEYOND_CHANCE**2 / 2)


def _partly_shared(first: Tally, second: Tally) -> bool:
    """Tell whether many subjects of one curve have a copy in the other.

    Of the scores that exactly two subjects have, chance puts at most about half across the two
    samples. A copy always lies across them, and keeps its class.
    """
    ranks, recurs = _located(second, first)
    # All the scores recur where they are ranks. `_one_within_other` judges that case.
    if not 0 < np.count_nonzero(recurs) < min(len(first.scores), len(second.scores)):
        return False
    sizes, other_sizes = (np.diff(each.tp + each.fp) for each in (first, second))
    across = recurs & (sizes[ranks] == 1) & (other_sizes == 1)
    copies = np.sum(across & (np.diff(first.tp)[ranks] == np.diff(second.tp)))
    within = np.sum(np.delete(sizes, ranks[recurs]) == 2) + np.sum(other_sizes[~recurs] == 2)
    ties, n_first, n_second = across.sum() + within, float(sizes.sum()), float(other_sizes.sum())
    by_chance = 2 * n_first * n_second / (n_first + n_second) / (n_first + n_second - 1)
    # The normal approximation below would overrate a few ties where this chance is small.
    by_chance = max(by_chance, 1 / 3)
    excess = copies - by_chance * ties
    is_beyond_chance = excess > BEYOND_CHANCE * math.sqrt(ties * by_chance * (1 - by_chance))
    return bool(is_beyond_chance and copies >= COPIES_AMONG_TIES * ties)
