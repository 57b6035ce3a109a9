"""Where the rows that stand apart lie among a table's groups."""

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.column import Mask
from rocwise.files.arithmetic import claimed
from rocwise.files.evidence import Evidence

_LONGEST_RUN = 16
_MOST_RUNS = 100


class OddRows:
    """Runs of adjacent odd rows. `after_gap` marks each row that has an empty row above it."""

    def __init__(self, evidence: Evidence, after_gap: Mask) -> None:
        self.evidence, self.after_gap = evidence, after_gap
        n, odd = evidence.n_rows, evidence.odd.copy()
        last_gap = max(np.flatnonzero(after_gap), default=0)
        is_short = n - last_gap <= min(_LONGEST_RUN, n / 3)
        if is_short and not evidence.identifiers and not odd[last_gap:].any():
            odd[last_gap:] = True
        edges = np.flatnonzero(np.diff(odd, prepend=False, append=False)).reshape(-1, 2)
        runs = [range(a, b) for a, b in edges.tolist() if b - a <= min(_LONGEST_RUN, n - 2)]
        # The groupings whose rows keep together. A short last group may itself follow a gap.
        self.sorted = [
            codes
            for codes in evidence.groups.values()
            if _is_sorted(codes[~odd]) or _is_sorted(codes[~evidence.odd])
        ]
        self.at_ends = [run for run in runs if self._ends_a_group(run)][-_MOST_RUNS:]
        self.runs = list(dict.fromkeys([*self.at_ends, *runs[-_MOST_RUNS:]]))
        self.n_amid = len(self.runs) - len(self.at_ends)
        self.labels = {row: evidence.label(row) for run in self.runs for row in run}

    def _ends_a_group(self, run: range) -> bool:
        if run.start == 0 or run.stop == self.evidence.n_rows:
            return True
        changes = any(codes[run.start - 1] != codes[run.stop] for codes in self.sorted)
        return changes or bool(self.after_gap[run.start : run.stop + 1].any())

    def opens_next(self, run: range, row: int) -> bool:
        """Whether this row belongs to the group under the run, and not to the one above it."""
        return run.stop < self.evidence.n_rows and any(
            codes[row] == codes[run.stop] != codes[run.start - 1] for codes in self.sorted
        )

    def closes_groups(self, label: str | None) -> bool:
        """Whether this label comes more than once, and only where a group ends."""
        rows = {row for row in self.labels if self.labels[row] == label}
        at_ends = {row for run in self.at_ends for row in run}
        is_remark = not self.evidence.identifiers and not claimed(label)
        return len(rows) > 1 and rows <= at_ends and not is_remark

    def has_no_class(self, row: int) -> bool:
        """Whether the row is empty in every column of groups, and so could not be analysed."""
        groups = self.evidence.groups
        return bool(groups) and not any(self.evidence.cell(position, row) for position in groups)


def _is_sorted(codes: NDArray[np.int64]) -> bool:
    changes = np.count_nonzero(np.diff(codes))
    return bool(0 < changes <= min(len(codes) / 4, 3 * (codes.max() + 1)))
