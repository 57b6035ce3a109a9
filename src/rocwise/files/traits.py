"""What other columns say of the rows that share an ID: one person's agree, and strangers' don't."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
import polars as pl

from rocwise.columns.names import names_age
from rocwise.files.blanks import PRESENT, evaluated
from rocwise.files.contents import WITNESSES, Contents

SAMPLE = 20_000


def sample(cells: pl.Series) -> pl.Series:
    """The first cells as text, in which 7.0 is 7."""
    if not (cells.dtype.is_numeric() or cells.dtype in (pl.String, pl.Categorical, pl.Enum)):
        return pl.Series(dtype=pl.String)
    return evaluated(cells.head(SAMPLE), PRESENT.str.strip_suffix(".0"))


def goes_with(ids: pl.Series, column: pl.Series) -> bool:
    """Whether this column is the same in an ID's rows, far more often than chance allows."""
    same = _agreement(ids, column)
    if same.is_empty() or same.sum() < 0.97 * len(same):
        return False
    cells = sample(column).drop_nulls()
    by_chance = float(np.square(cells.unique_counts().to_numpy() / len(cells)).sum())
    return by_chance < 0.9 and by_chance ** len(same) < 1e-3


class Traits:
    """The other columns, as evidence about the IDs at `position`."""

    def __init__(self, contents: Contents, position: int) -> None:
        self._contents, self._position, self._ids = contents, position, contents.series[position]

    def agree(self, named: Callable[[str], bool] = lambda name: True) -> bool:
        """Whether any column, or any with such a name, is the same in an ID's rows."""
        return any(goes_with(self._ids, cells) for cells in self._columns(named))

    def differ(self, named: Callable[[str], bool]) -> bool:
        """Whether a column with such a name changes within IDs more often than by mistyping."""
        agreements = (_agreement(self._ids, cells) for cells in self._columns(named))
        return any((~same).sum() > max(2, len(same) / 5) for same in agreements)

    def ages_scatter(self) -> bool:
        """Whether the age jumps both up and down within IDs. One patient's only rises."""
        for cells in self._columns(names_age):
            earlier, later = (x.cast(pl.Float64, strict=False) for x in _steps(self._ids, cells))
            steps = (later - earlier).drop_nulls().to_numpy()
            if len(steps) > 4:
                jump = np.std(later.drop_nulls().to_numpy()) / 2
                if min(np.sum(steps > jump), np.sum(steps < -jump)) > max(2, len(steps) / 8):
                    return True
        return False

    def _columns(self, named: Callable[[str], bool]) -> Iterator[pl.Series]:
        for position, cells in islice(self._contents.series.items(), 2 * WITNESSES):
            if position != self._position and named(self._contents.header.names[position]):
                yield cells


def _agreement(ids: pl.Series, column: pl.Series) -> pl.Series:
    earlier, later = _steps(ids, column)
    return (earlier == later).drop_nulls()


def _steps(ids: pl.Series, column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """For each further row of an ID, the cell of the row before, and its own."""
    ids, cells = sample(ids), sample(column)
    if not cells.count():
        return cells.clear(), cells.clear()
    rows = pl.DataFrame({"id": ids, "cell": cells}).sort("id", maintain_order=True)
    is_further = rows["id"] == rows["id"].shift()
    return rows["cell"].shift().filter(is_further), rows["cell"].filter(is_further)
