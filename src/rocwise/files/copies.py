"""Find rows that were pasted twice. Equal rows are common; equal rows in one order are not."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns import Doubt, Reading
from rocwise.columns.column import Mask
from rocwise.text import Message

Kinds = NDArray[np.intp]  # for each row, the position of the first row that equals it

_DOUBTFUL = 1e-4  # the greatest chance of such repeats that is worth a question
_MOST_COPIES = 3  # a pattern that comes more often is no slip of the hand
_MOST_BLOCKS = 5


def doubtful_copies(hashes: NDArray[np.uint64], rows: NDArray[Any]) -> Doubt | None:
    """Ask about rows that repeat as they would not by chance. `rows` are their numbers."""
    kinds = _firsts(hashes)
    separate = Reading(Message("files.means_separate"), {"as_is": True})

    def span(block: range, shift: int) -> str:
        return f"{rows[block[0] - shift]}-{rows[block[-1] - shift]}"

    if blocks := sorted(_pasted_blocks(kinds), key=lambda found: found[0].start):
        copies = sorted({int(rows[position]) for block, _ in blocks for position in block})
        pairs = [Message("files.block", rows=span(x, 0), source=span(x, by)) for x, by in blocks]
        answers = Reading(Message("files.means_copies"), {"skip_rows": copies}), separate
        return Doubt(Message("files.pasted_rows", blocks=pairs), None, tuple(copies), answers)
    if _are_all_twins(kinds):
        copies = rows[kinds != np.arange(len(kinds))].tolist()
        question = Message("files.doubled_rows", n_rows=len(rows))
        return Doubt(question, None, tuple(copies), (separate,))
    return None


def _firsts(keys: NDArray[Any]) -> Kinds:
    """For each key, the position at which it first comes."""
    _, first, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return first[kinds]


def _pasted_blocks(kinds: Kinds) -> list[tuple[range, int]]:
    """Each block that repeats an earlier one, with the number of rows by which that is earlier."""
    n = len(kinds)
    pairs = _firsts(kinds[:-1] * n + kinds[1:])
    steps, echoes = kinds[:-1] != kinds[1:], pairs < np.arange(n - 1)
    # Where three rows come again in order, the distance may be that of a whole block.
    shifts = np.arange(n - 2) - _firsts(pairs[:-1] * n + kinds[2:])
    votes = np.bincount(shifts[steps[:-1] & (shifts > 0)])
    blocks: list[tuple[range, int]] = []
    for shift in np.argsort(-votes, kind="stable")[:_MOST_BLOCKS].tolist():
        for block in _longest_blocks(kinds, shift) if votes[shift] else ():
            n_copies, left_over = divmod(len(block), shift)
            if n_copies >= _MOST_COPIES or (n_copies and left_over):  # a cycle, made by design
                return blocks
            if n * _chance(block, steps, echoes) <= _DOUBTFUL:
                blocks.append((block, shift))
                steps[block.start : block.stop - 1] = False  # these are now accounted for
    return blocks


def _longest_blocks(kinds: Kinds, shift: int) -> list[range]:
    same = kinds[shift:] == kinds[:-shift]
    edges = np.flatnonzero(np.diff(same, prepend=False, append=False)).reshape(-1, 2) + shift
    longest = np.argsort(edges[:, 0] - edges[:, 1], kind="stable")[:_MOST_BLOCKS]
    return [range(start, stop) for start, stop in edges[longest].tolist()]


def _chance(block: range, steps: Mask, echoes: Mask) -> float:
    """That each step in the block, from a row to a different one, would repeat an earlier step.

    The rate is that outside the block, so sorted rows and coarse values need a longer block.
    """
    inside = np.zeros_like(steps)
    inside[block.start : block.stop - 1] = True
    others = echoes[steps & ~inside]
    rate = (others.sum() + 2) / (len(others) + 4)
    return float(rate ** np.count_nonzero(steps & inside))


def _are_all_twins(kinds: Kinds) -> bool:
    """As when the whole table was pasted twice, and then sorted."""
    sizes = np.bincount(kinds)
    sizes = sizes[sizes > 0]
    are_mostly_pairs = 2 * np.count_nonzero(sizes == 2) > len(sizes)
    return bool((sizes % 2 == 0).all() and are_mostly_pairs and 0.5 ** len(sizes) <= _DOUBTFUL)
