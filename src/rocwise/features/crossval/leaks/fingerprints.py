"""A number for each row of any feature table, equal where the rows are equal."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from rocwise.record import record
from rocwise.stats.numerics import Bools, Ints

FEW_KINDS = 16  # four yes/no features give this many distinct rows


def as_matrix(X: Any) -> Any:
    """Lay features out in two dimensions: sparse, or numbers if they all are, or objects."""
    if hasattr(X, "tocsr"):
        matrix = X.tocsr().astype(float)  # a copy, so the user's is not reordered
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix
    if isinstance(X, np.ndarray) and X.dtype.kind in "biuf":  # it may be too large to copy
        return np.asarray(X).reshape(len(X), -1)
    try:
        matrix = np.asarray(X, float)
    except (TypeError, ValueError):
        # Arrays of unequal shapes, such as images, fit in no table, so each becomes one cell.
        are_arrays = isinstance(X, list | tuple) and isinstance(X[0], np.ndarray)
        matrix = np.fromiter(X, object) if are_arrays else np.asarray(X, object)
    return matrix.reshape(len(matrix), -1)


@record
class Fingerprints:
    """The hashes of each row's even columns, and of its odd columns."""

    even: Ints
    odd: Ints

    @classmethod
    def of(cls, *matrices: Any) -> "Fingerprints":
        halves = ([h for each in matrices for h in _hashes(each[:, i::2])] for i in (0, 1))
        with np.errstate(over="ignore", under="ignore"):
            return cls(*(np.array(half, np.int64) for half in halves))

    def kinds(self) -> Ints:
        """Number the distinct rows."""
        return np.unique(self.even * 1_000_003 + self.odd, return_inverse=True)[1]

    def telling(self, kinds: Ints) -> Bools:
        """Mark the kinds of row that either half alone would identify.

        Two subjects can agree on a few coarse features. They do not agree by chance on two
        separate sets of features, each so fine that nobody else shares it.
        """
        first = np.unique(kinds, return_index=True)[1]
        telling: Bools = _is_unique(self.even[first]) & _is_unique(self.odd[first])
        # Among coarse rows, a few rare ones look so by luck.
        return (
            telling if telling.mean() > 0.2 and len(first) > FEW_KINDS else np.zeros_like(telling)
        )


def _is_unique(values: Ints) -> Bools:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    unique: Bools = counts[places] == 1
    return unique


def _hashes(matrix: Any) -> Iterable[int]:
    """Numbers are hashed in single precision, so that a copy is found in either."""
    if hasattr(matrix, "indptr"):
        columns, values = matrix.indices.astype(np.int64), matrix.data.astype(np.float32)
        spans = (slice(*ends) for ends in pairwise(matrix.indptr))
        return (hash(columns[span].tobytes() + values[span].tobytes()) for span in spans)
    if matrix.dtype == object:
        return (hash(tuple(map(_content, row))) for row in matrix)
    return (hash(row.astype(np.float32).tobytes()) for row in matrix)


def _content(cell: Any) -> bytes | str:
    if isinstance(cell, float | np.floating):
        return np.float32(cell).tobytes()
    return cell.tobytes() if isinstance(cell, np.ndarray) else repr(cell)
