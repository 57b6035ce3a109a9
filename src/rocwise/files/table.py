"""A file's columns, ready to be passed as `data=`."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns import Column, ColumnSource, Design, Doubt, DoubtError
from rocwise.columns.column import Mask
from rocwise.columns.sides import several
from rocwise.columns.spelling import listed, name_key
from rocwise.files.cells import column_at, typed_at
from rocwise.files.contents import WITNESSES, Contents, which_sheet
from rocwise.files.design import FileDesign
from rocwise.files.options import Options
from rocwise.files.patients import patient_column
from rocwise.files.rows import conditions, holding
from rocwise.text import InputError, Message, errors_in, say

if TYPE_CHECKING:
    from rocwise.files.survey import Preview, Survey


@dataclass(frozen=True, eq=False, repr=False)
class Table(ColumnSource):
    """What `read` returns. Cells are typed when they are used, so errors name the file's rows.

    Examples
    --------
    >>> import io
    >>> from rocwise import read
    >>> table = read(io.BytesIO(b"site,marker\\nA,1.5\\nA,2.5\\nB,0.5\\n"))
    >>> table.columns, len(table)
    (('site', 'marker'), 3)
    >>> table.to_frame()["marker"].to_list()
    [1.5, 2.5, 0.5]
    >>> [len(part) for part in table.split({"site": "B"})]
    [1, 2]
    >>> table.preview().rows
    (2, 3, 4)
    """

    _contents: Contents
    _options: Options

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that were read."""
        return tuple(self._contents.header.names[position] for position in self._contents.kept)

    @property
    def notes(self) -> tuple[Message, ...]:
        """The sheet chosen, and the rows that were skipped, left out or hidden."""
        return self._contents.notes

    @property
    def encoding(self) -> str | None:
        """The encoding in which the file's text was read, unless that is UTF-8."""
        encoding = (self._contents.header.encoding or "utf-8").lower()
        return None if encoding.startswith(("utf-8", "utf8", "ascii")) else encoding

    def __len__(self) -> int:
        return len(self._contents.rows)

    def __repr__(self) -> str:
        file, columns = self._contents.header.file, listed(self.columns)
        summary = Message("files.table", file=file, n=len(self), columns=columns)
        return "\n".join(say(line, self._options.lang) for line in (summary, *self.notes))

    def column(self, name: str) -> Column:
        """The column called `name`, whatever its case and spacing, to pass to any analysis."""
        with errors_in(self._options.lang):
            position = self._position(name)
            if self._contents.doubts:
                raise self._ask(())
            return replace(column_at(self._contents, position, self._options), ask=self._ask)

    def plain_numbers(self) -> tuple[list[str], NDArray[np.float64]]:
        """The names of the columns that hold only numbers, and a matrix with a row for each.

        A missing value is NaN. Any other column is left to `column`.
        """
        from rocwise.files.matrix import plain_numbers

        with errors_in(self._options.lang):
            if self._contents.doubts:
                raise self._ask(())
            return plain_numbers(self._contents, self._options)

    def design(self, cluster: Any = None, counts: Any = None) -> Design:
        """The caller's `cluster` and `counts`, or else the file's patient IDs and SPSS weight."""
        used, notes, doubts = {"cluster": cluster, "counts": counts}, [], []
        with errors_in(self._options.lang):
            for role in [role for role in used if used[role] is None]:
                found = self._design.cluster if role == "cluster" else self._design.counts
                if isinstance(found, Doubt):
                    doubts.append(found)
                elif found is not None:
                    used[role] = found[0]
                    notes.append(found[1])
            if doubts:
                raise self._ask(doubts)
        return Design(used["cluster"], used["counts"], tuple(notes))

    def identifier(self) -> Column | None:
        """The column that is plainly the patients' IDs, whether or not they repeat."""
        position = None if self._options.as_is else patient_column(self._contents)
        return None if position is None else column_at(self._contents, position, self._options)

    def other_columns(self) -> list[Column]:
        """The first few columns, wanted or not, as evidence about the rows. `as_is` has none."""
        contents, found = self._contents, []
        for position in () if self._options.as_is else islice(contents.series, 2 * WITNESSES):
            if contents.header.names[position]:
                with suppress(InputError):  # dates, say
                    found.append(column_at(contents, position, self._options))
        return found

    def where(self, where: Any) -> "Table":
        """Keep some of the rows. A note counts the others.

        Parameters
        ----------
        where : dict, or list of "COLUMN=VALUE"
            As `read` takes it.

        Returns
        -------
        Table
        """
        with errors_in(self._options.lang):
            accepted, rows = conditions(where), self._meeting(where)
            wording = [f"{name} = {' | '.join(values)}" for name, values in accepted.items()]
            n = len(self) - int(np.count_nonzero(rows))
            note = Message("files.where", conditions=wording, n=n, n_rows=len(self))
            return replace(self, _contents=self._contents.only(rows, note))

    def split(self, where: Any) -> tuple["Table", "Table"]:
        """Part the rows in two, as into cohorts.

        Parameters
        ----------
        where : dict, or list of "COLUMN=VALUE"
            As `read` takes it.

        Returns
        -------
        Table, Table
            The rows that meet `where`, and all the others.
        """
        with errors_in(self._options.lang):
            rows = self._meeting(where)
            chosen, others = self._contents.only(rows), self._contents.only(~rows)
        return replace(self, _contents=chosen), replace(self, _contents=others)

    def stacked(self, cases: str | Sequence[str], controls: str | Sequence[str]) -> "Table":
        """Turn a column for each group into a row for each subject.

        Parameters
        ----------
        cases, controls : str or list of str
            The columns that hold each group's values.

        Returns
        -------
        Table
            With the columns "value" and "group", which is the name of the column that held it.
        """
        from rocwise.files.stacking import stack

        with errors_in(self._options.lang):
            positions = [self._position(name) for name in [*several(cases), *several(controls)]]
            for position in positions:
                column_at(self._contents, position, self._options)  # refuses an unusable column
            return replace(self, _contents=stack(self._contents, positions, self._options.as_is))

    def as_second(self) -> "Table":
        """As a command's second file, whose doubts name it and mark its rows as its own."""
        return replace(self, _options=replace(self._options, is_second=True))

    def to_frame(self) -> pl.DataFrame:
        """Numbers as numbers and value labels as text. A column with "<0.1" in it stays text."""
        with errors_in(self._options.lang):
            for name in self.columns:
                self._contents.header.position(name)  # refuses a repeated name
            if self._contents.doubts:
                raise self._ask(())
        typed = (typed_at(self._contents, i, self._options) for i in self._contents.kept)
        return pl.DataFrame(dict(zip(self.columns, typed, strict=True)))

    def preview(
        self, rows: Collection[int] | None = None, *, limit: int = 10, n_columns: int = 50
    ) -> "Preview":
        """The first `n_columns` columns of the first `limit` rows, or of the given `rows`."""
        from rocwise.files.survey import preview

        return preview(self._contents, rows, limit, n_columns)

    def survey(self) -> "Survey":
        """How the file was understood, what is in doubt, and an analysis to try on it."""
        from rocwise.files.survey import survey

        found = survey(self._contents, self._options, self._design)
        return replace(found, doubts=tuple(map(self._design.completed, found.doubts)))

    @cached_property
    def _design(self) -> FileDesign:
        return FileDesign(self._contents, self._options)

    @cached_property
    def _kept(self) -> set[int]:
        return set(self._contents.kept)

    def _position(self, name: str) -> int:
        contents = self._contents
        position = contents.header.position(name)
        if others := [x for x in contents.other_sheets if name_key(name) in x.index]:
            raise which_sheet([name], [contents.header, *others])
        if contents.wanted and position not in self._kept:
            raise InputError("files.not_kept", name=name)
        return position

    def _meeting(self, where: Any) -> Mask:
        rows = np.ones(len(self), np.bool_)
        for name, values in conditions(where).items():
            rows &= holding(column_at(self._contents, self._position(name), self._options), values)
        return rows

    def _ask(self, doubts: Sequence[Doubt]) -> DoubtError:
        """One refusal for these doubts and all the others in the columns that will be used."""
        asked = {doubt.column for doubt in doubts}
        others = [doubt for doubt in self._doubts_in_columns if doubt.column not in asked]
        every = [*self._contents.doubts, *doubts, *others]
        return DoubtError(list(map(self._design.completed, every)))

    @cached_property
    def _doubts_in_columns(self) -> list[Doubt]:
        from rocwise.files.kinds import describe

        contents, doubts = self._contents, list[Doubt]()
        for position in contents.kept if contents.wanted else ():
            if position not in contents.header.identifiers:
                with suppress(InputError):  # a column that is unusable in any case
                    doubts += describe(column_at(contents, position, self._options), False).doubts
        return doubts
