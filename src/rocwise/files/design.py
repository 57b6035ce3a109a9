"""What a file says of its own design: its patients, and its weights."""

import math
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath

import numpy as np
import polars as pl

from rocwise.columns import Column, Doubt, Reading, counts, labels
from rocwise.columns.spelling import listed
from rocwise.files.cells import column_at
from rocwise.files.contents import Contents
from rocwise.files.options import Options
from rocwise.files.patients import find_repeats
from rocwise.text import InputError, Message

Finding = tuple[Column, Message] | Doubt | None  # a column to use, with the note that says so

# A table of frequencies is small, and leaves out only the combinations that no subject has.
_GRID_ROWS = range(4, 500)
_GRID_COLUMNS = 6
_FULL = 0.7


class FileDesign:
    """Each part is worked out when it is first needed."""

    def __init__(self, contents: Contents, options: Options) -> None:
        self._contents, self._options = contents, options

    @cached_property
    def cluster(self) -> Finding:
        """The patients, if their IDs repeat."""
        found = None if self._options.as_is else find_repeats(self._contents)
        if found is None:
            return None
        try:
            column = column_at(self._contents, found.position, self._options)
            patients = labels(column, exact=True)
        except InputError:  # IDs that a spreadsheet has rounded repeat without meaning it
            return None
        # A row without an ID is a subject of its own, and not a row to be dropped.
        codes, unknown = patients.codes.copy(), np.flatnonzero(patients.codes < 0)
        codes[unknown] = patients.size + np.arange(len(unknown))
        name, n_rows, n = column.title, len(codes), patients.size + len(unknown)
        if n == n_rows:
            return None
        if found.certain:
            from rocwise.files.long_files import mixed_tests

            if doubt := mixed_tests(self._contents, found.position):
                return doubt
            flags = self._reading_as_is.flags
            note = Message("files.clustered", column=name, n=n, n_rows=n_rows, flags=flags)
            return replace(column, cells=codes, absent=None, value_labels={}, grades=()), note
        rows = column.row_numbers(np.flatnonzero(np.bincount(codes)[codes] > 1))
        question = Message("files.repeated_ids", column=name, n=n, n_rows=n_rows, rows=listed(rows))
        answers = (
            Reading(Message("files.means_patients"), {"cluster": name}),
            self._reading_as_is,
        )
        return Doubt(question, name, rows, answers)

    @cached_property
    def counts(self) -> Finding:
        """The variable that SPSS's Weight Cases names, or a column that may hold frequencies."""
        if self._options.as_is:
            return None
        if self._contents.weight is None:
            return self._unnamed_counts()
        column = column_at(
            self._contents, self._contents.weight, replace(self._options, missing=())
        )
        try:
            counts(column)
        except InputError as error:
            cell = error.message.params["cell"]
            question = Message("files.fractional_weights", column=column.title, cell=cell)
            answer = Reading(Message("files.means_unweighted"), {"as_is": True})
            return Doubt(question, column.title, (cell.params["row"],), (answer,))
        return column, Message("files.weighted", column=column.title)

    def _unnamed_counts(self) -> Doubt | None:
        if (position := _frequency_column(self._contents)) is None:
            return None
        name = self._contents.header.names[position]
        question = Message("files.frequency_table", column=name, n=len(self._contents.rows))
        answers = Reading(Message("files.means_counts"), {"counts": name}), self._reading_as_is
        return Doubt(question, name, (), answers)

    @property
    def _reading_as_is(self) -> Reading:
        rows = self._options.skipping(self._contents.summaries)
        skipped = {"skip_rows": rows} if rows else {}
        return Reading(Message("files.means_separate"), {"as_is": True, **skipped})

    def completed(self, doubt: Doubt) -> Doubt:
        """`as_is` undoes all that the reader decided, so an answer with it restates the rest."""
        answers = []
        for answer in doubt.answers:
            options = dict(answer.options)
            if "as_is" in options:
                options |= {**self._reading_as_is.options, **self.certain()}
            elif "skip_rows" in options:
                options["skip_rows"] = self._options.skipping(doubt.rows)
            answers.append(replace(answer, options=options))
        file = PurePath(self._contents.header.file).name if self._options.is_second else None
        return replace(doubt, answers=tuple(answers), file=file)

    def certain(self) -> dict[str, str]:
        """The names of the columns that will be used, by the options that would name them."""
        found = {"cluster": self.cluster, "counts": self.counts}
        return {role: x[0].title for role, x in found.items() if isinstance(x, tuple)}


def _frequency_column(contents: Contents) -> int | None:
    """An unused column of whole numbers, beside others that list each combination once."""
    names, n = contents.header.names, len(contents.rows)
    if not contents.wanted or n not in _GRID_ROWS or len(names) > _GRID_COLUMNS:
        return None
    series = {i: cells for i, cells in contents.series.items() if names[i]}
    levels = {i: cells.n_unique() for i, cells in series.items()}
    for position in series.keys() - {*contents.kept, *contents.header.identifiers}:
        others = [i for i in series if i != position]
        is_grid = len(others) > 1 and _FULL * math.prod(levels[i] for i in others) <= n
        if is_grid and _are_counts(series[position]) and _all_differ([series[i] for i in others]):
            return position
    return None


def _all_differ(columns: list[pl.Series]) -> bool:
    return len(set(zip(*columns, strict=True))) == len(columns[0])


def _are_counts(cells: pl.Series) -> bool:
    """Whole numbers that are neither mere noughts and ones nor the rows' own numbers."""
    if not (cells.dtype == pl.String or cells.dtype.is_numeric()):
        return False
    numbers = cells.cast(pl.Float64, strict=False)
    are_whole = not numbers.has_nulls() and ((numbers >= 0) & (numbers % 1 == 0)).all()
    return bool(are_whole and (numbers > 1).any() and not (numbers.diff() == 1).all())
