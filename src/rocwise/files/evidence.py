"""What the cells of a table show: its identifiers, groups and measurements, and its odd rows."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.column import Mask
from rocwise.columns.names import names_identifiers
from rocwise.columns.spelling import DASHES, MISSING_WORDS
from rocwise.files.arithmetic import Measurements, claimed, leading_number
from rocwise.files.blanks import PRESENT, evaluated

if TYPE_CHECKING:
    from rocwise.files.people import People

DATE = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{2,4}\b")

_SAMPLE = 300
_MOST_LEVELS = 8
_MOST_LABELS = 8  # different statistics in one table
_FEW_PREFIXES = 3
_FEW_CATEGORIES = 3
_CODE = re.compile(r"[^\W\d][^.,]*\d[^.,]*|\d+[-_]\w+")


class Evidence:
    """A table's columns, by position, sorted into kinds by a sample of their cells."""

    def __init__(self, series: Mapping[int, pl.Series], names: Sequence[str]) -> None:
        self.series = series = {position: _narrowed(cells) for position, cells in series.items()}
        self.n_rows = len(next(iter(series.values())))
        self._rare = min(4, self.n_rows / 10)  # the most rows that one summary's label has
        step = max(1, self.n_rows // _SAMPLE)
        self._samples = {i: _filled(cells.gather_every(step)) for i, cells in series.items()}
        enough = 0.6 * self.n_rows / step
        full = {i: cells for i, cells in self._samples.items() if len(cells) >= enough}
        self._full = set(full)
        found = [i for i, cells in full.items() if _are_identifiers(cells, names[i])]
        named = [i for i in found if names_identifiers(names[i]) and len(set(full[i])) > 4]
        self._grouping = [i for i, cells in full.items() if i not in named and _are_groups(cells)]
        found = [i for i in found if i not in self._grouping]
        # A remark such as "run 3" looks like an ID too, so later columns need the name of one.
        leading = 2 if found and not names[found[0]] else 1
        self.identifiers = found[:leading] + [i for i in found[leading:] if i in named]
        self.measurements = {
            i: Measurements(series[i], cells)
            for i, cells in self._samples.items()
            if i not in found and 2 * sum(leading_number(x) is not None for x in cells) > len(cells)
        }

    def cell(self, position: int, row: int) -> str | None:
        """The cell as text, or None if it is empty or says "missing"."""
        cell = self.series[position][row]
        text = "" if cell is None else str(cell).strip()
        return None if text.lower() in MISSING_WORDS else text

    @cached_property
    def groups(self) -> dict[int, NDArray[np.int64]]:
        """For each column of a few labels, each row's group. A rare label or none is -1."""
        codes = {}
        for position in self._grouping:
            text = evaluated(self.series[position], PRESENT.str.to_lowercase())
            filled = text.drop_nulls()
            sizes = zip(filled.unique_counts(), filled.unique(maintain_order=True), strict=True)
            codes[position] = np.full(self.n_rows, -1, np.int64)
            for place, (size, label) in enumerate(nlargest(_MOST_LEVELS, sizes)):
                if size >= min(3, self.n_rows // 5) and not claimed(label):
                    codes[position][text.eq_missing(label).to_numpy()] = place
        return codes

    @cached_property
    def ungrouped(self) -> Mask:
        """Rows that belong to no group, in a table that has groups."""
        if not self.groups:
            return np.zeros(self.n_rows, np.bool_)
        outside = {position: codes < 0 for position, codes in self.groups.items()}
        for position in self._long_tailed & outside.keys():
            outside[position] &= self.series[position].is_null().to_numpy()
        return np.asarray(np.all(list(outside.values()), axis=0))

    @cached_property
    def _long_tailed(self) -> set[int]:
        """Without IDs, the columns of many words, such as diagnoses. A rare one is no label."""
        words = () if self.identifiers else self._full - self.measurements.keys()
        return {
            i for i in words if _has_long_tail(self._samples[i], self._rare, self._grouping == [i])
        }

    @cached_property
    def odd(self) -> Mask:
        """Rows whose ID breaks the pattern; without IDs, those that a label or a gap sets apart."""
        if self.identifiers:
            return np.asarray(np.any([_misfits(self.series[i]) for i in self.identifiers], axis=0))
        odd = self.ungrouped | self._labels.is_not_null().to_numpy()
        for position in self._grouping:  # a summary has no sex, say, where nearly all rows have one
            cells = self.series[position]
            if 0 < 5 * cells.null_count() < self.n_rows:
                odd |= cells.is_null().to_numpy()
        return np.asarray(odd)

    def label(self, row: int) -> str | None:
        """The words that may name an odd row as a summary."""
        own = (self.cell(position, row) for position in self.identifiers)
        labels = [cell for cell in own if cell and not cell.isdecimal()]
        lead: str | None = self._labels[row]
        return lead or next(iter(labels), None)

    def may_be_label(self, row: int) -> bool:
        """Whether a row that is not odd has a word that could still be a statistic's name."""
        return self.people.is_stranger(row) if self.people else bool(self.namesakes(row))

    def namesakes(self, row: int) -> list[int]:
        """The rows, this one included, that share its rare word among names or categories."""
        for position in sorted(self._long_tailed):
            cells = self.series[position]
            if len(rows := (cells == cells[row : row + 1]).arg_true()) <= self._rare:
                return rows.to_list()
        return []

    @cached_property
    def people(self) -> "People | None":
        """In a table without IDs, the first column in which most rows have a word of their own."""
        for position, sample in () if self.identifiers else self._samples.items():
            if self._are_names(position) and 2 * sum(x[0].isalpha() for x in sample) > len(sample):
                from rocwise.files.people import People

                return People(evaluated(self.series[position], PRESENT))
        return None

    def _are_names(self, position: int) -> bool:
        sample, n_filled = self._samples[position], self.series[position].count()
        return len(set(sample)) > 0.7 * len(sample) and 2 * n_filled > self.n_rows

    @cached_property
    def _labels(self) -> pl.Series:
        """Without IDs, a label may also stand beside the numbers, in a column that few rows use."""
        labels = self._leading_labels()
        for position, cells in self.series.items():
            is_sparse = cells.dtype == pl.String and 0 < 2 * cells.count() < self.n_rows
            if is_sparse and not self.identifiers and position not in self.measurements:
                labels = labels.fill_null(evaluated(cells, PRESENT))
        return labels.fill_null(self.people.misshapen()) if self.people else labels

    def _leading_labels(self) -> pl.Series:
        """Each row's first cell, where that is a word unlike the others in its column."""
        labels = pl.repeat(None, self.n_rows, dtype=pl.String, eager=True)
        waiting = pl.repeat(True, self.n_rows, eager=True)
        for position, cells in self.series.items():
            if cells.dtype == pl.String:
                words = cells.filter(waiting & cells.str.contains(r"^\s*\p{L}")).unique()
                unlike = self._unlike(position, words)
                labels = cells.zip_with(waiting & cells.is_in(unlike).fill_null(False), labels)
            waiting &= cells.is_null()
            if not waiting.any():
                break
        return labels

    def _unlike(self, position: int, words: pl.Series) -> list[str]:
        if position in self.identifiers or len(words) > 10 * _SAMPLE:
            return []
        cells, are_names = self.series[position], self._are_names(position)
        sizes = dict(cells.filter(cells.is_in(words.implode())).value_counts(name="size").rows())
        n_repeated = sum(size > 1 for size in sizes.values())

        def is_unlike(word: str) -> bool:
            if claimed(word) or position in self.measurements:
                return True
            if are_names:  # a subject's name comes once, and a label once for each group
                return bool(sizes[word] > 1 and n_repeated <= _MOST_LABELS)
            return bool(sizes[word] <= self._rare and position not in self._long_tailed)

        return [w for w in words if w.strip().lower() not in MISSING_WORDS and is_unlike(w)]


def _narrowed(cells: pl.Series) -> pl.Series:
    if cells.dtype != pl.String or (cells.str.len_bytes() == cells.str.len_chars()).all():
        return cells
    return cells.str.normalize("NFKC").str.replace_all(f"[{DASHES}]", "-")


def _filled(cells: pl.Series) -> list[str]:
    texts = (str(cell).strip() for cell in cells.to_list() if cell is not None)
    return [text for text in texts if text.lower() not in MISSING_WORDS]


def _are_groups(cells: Sequence[str]) -> bool:
    sizes = [n for _, n in Counter(map(str.lower, cells)).most_common(_MOST_LEVELS) if n > 1]
    return sum(sizes) > 0.7 * len(cells)


def _has_long_tail(cells: Sequence[str], rare: float, is_the_class: bool) -> bool:
    """More words than a few categories and labels make. Labels abound only in the class column."""
    sizes = Counter(cells)
    tail = [size for word, size in sizes.items() if size <= rare and not claimed(word)]
    n_common = sum(size > rare for size in sizes.values())
    are_many = n_common > _FEW_CATEGORIES or len(tail) > _MOST_LABELS
    return are_many or (not is_the_class and sum(tail) > len(cells) / 8)


def _are_identifiers(cells: Sequence[str], name: str) -> bool:
    """Codes such as P007, or whole numbers that count up or are named as IDs."""
    if sum(bool(_CODE.fullmatch(x)) and not DATE.match(x) for x in cells) > 0.6 * len(cells):
        return True
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 30]
    if len(numbers) <= 0.6 * len(cells):
        return False
    steps = Counter(later - earlier for earlier, later in pairwise(numbers))
    counts_up = any(step > 0 and n > 0.7 * len(numbers) for step, n in steps.most_common(1))
    return counts_up or names_identifiers(name)


def _misfits(cells: pl.Series) -> Mask:
    """IDs that are empty, have no digit, or have a shape that hardly any other has."""
    cell, shape = pl.col("cell"), pl.col("shape")
    shapes = pl.DataFrame({"cell": cells.cast(pl.String)}).with_columns(
        shape=cell.str.replace_all(r"\d+", "9")
    )
    if shapes["shape"].str.extract(r"^([A-Z]+)9").drop_nulls().n_unique() > _FEW_PREFIXES:
        # Among initials or diagnosis codes, a rare letter is nothing odd.
        shapes = shapes.with_columns(shape.str.replace(r"^[A-Z]+9", "A9"))
    usual = shapes["shape"].value_counts(name="size")["size"].max()
    is_rare = (cell.n_unique().over(shape) <= 3) & (4 * pl.len().over(shape) < usual)
    misfits = shapes.select((is_rare | ~shape.str.contains("9", literal=True)).fill_null(True))
    return misfits.to_series().to_numpy()
