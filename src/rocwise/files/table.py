"""A file's columns, ready to be passed as `data=`."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from rocwise.columns import Column, ColumnSource, labels, scores
from rocwise.columns.spelling import DASHES, MISSING_WORDS, find_name, fold, label_key, listed
from rocwise.columns.taking import from_polars
from rocwise.files.contents import UNCALCULATED, Contents
from rocwise.files.survey import ColumnSurvey, Survey, describe, suggest
from rocwise.text import InputError, Message, errors_in, say


@dataclass(frozen=True, eq=False, repr=False)
class Table(ColumnSource):
    """What `read` returns. Cells are typed when they are used, so errors name the file's rows."""

    _contents: Contents
    _decimal: str | None = None
    _missing: tuple[str, ...] = ()
    _encoding: str | None = None  # as stated by the user
    _lang: str = "en"

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self._contents.header.names[position] for position in self._contents.series)

    @property
    def notes(self) -> tuple[Message, ...]:
        """The sheet chosen, and the rows that were skipped or hidden."""
        return self._contents.notes

    def __len__(self) -> int:
        return len(self._contents.rows)

    def __repr__(self) -> str:
        summary = Message(
            "files.table",
            file=self._contents.header.file,
            n=len(self),
            columns=listed(self.columns),
        )
        return "\n".join(say(line, self._lang) for line in (summary, *self.notes))

    def column(self, name: str) -> Column:
        header = self._contents.header
        with errors_in(self._lang):
            others = [
                x.sheet for x in self._contents.other_sheets if fold(name) in map(fold, x.names)
            ]
            if others and find_name(name, header.names) is not None:
                sheets = [header.sheet, *others]
                raise InputError("files.several_sheets", columns=[name], sheets=sheets)
            position = header.position(name)
            if position not in self._contents.series:
                raise InputError("files.not_kept", name=name)
            return self._column_at(position)

    def to_frame(self) -> pl.DataFrame:
        """Numbers as numbers and value labels as text. A column with "<0.1" in it stays text."""
        with errors_in(self._lang):
            for name in self.columns:
                self._contents.header.position(name)  # refuses a repeated name
        typed = map(self._typed, self._contents.series)
        return pl.DataFrame(dict(zip(self.columns, typed, strict=True)))

    def survey(self) -> Survey:
        """How the file was understood, and a command to try on it."""
        header = self._contents.header
        columns = tuple(map(self._describe, self._contents.series))
        options = {
            "--sheet": [header.sheet] if header.sheet and self._contents.other_sheets else [],
            "--decimal": [self._decimal] if self._decimal else [],
            "--missing": list(self._missing),
            "--encoding": [self._encoding] if self._encoding else [],
        }
        return Survey(
            header.file,
            header.format,
            header.encoding,
            header.delimiter,
            header.sheet,
            header.row,
            len(self),
            columns,
            self.notes,
            suggest(header.file, columns, options),
        )

    def _column_at(self, position: int) -> Column:
        contents = self._contents
        name = contents.header.names[position]
        value_labels = contents.value_labels.get(position, {})
        keys = set(map(label_key, self._missing))
        codes = [code for code, label in value_labels.items() if label_key(label) in keys]
        series = _blanked(contents.series[position], (*self._missing, *codes))
        if contents.header.sheet is not None and (formulas := series == UNCALCULATED).any():
            row = int(contents.rows[formulas.arg_true()[0]])
            raise InputError("files.uncalculated", column=name, row=row)
        column, encoding = (
            from_polars(series.alias(name), name),
            contents.header.encoding or "utf-8",
        )
        return replace(
            column,
            rows=contents.rows,
            guessed_encoding=None if self._encoding or encoding.startswith("utf") else encoding,
            decimal=column.decimal or self._decimal,
            comma_locale=contents.header.delimiter == ";",
            stored_as_number=contents.stored_as_number.get(position),
            value_labels=value_labels,
        )

    def _typed(self, position: int) -> pl.Series:
        try:
            column = self._column_at(position)
        except InputError:  # dates, say
            return self._contents.series[position]
        if column.value_labels:
            groups = labels(column)
            return pl.Series([*groups.names, None], dtype=pl.String).gather(groups.codes)
        if isinstance(column.cells, np.ndarray) or column.grades:
            return _blanked(self._contents.series[position], self._missing)
        # As numbers, these identifiers would lose their leading zeros or their last digits.
        if not column.cells.str.contains(r"^0[0-9]+$|^[0-9]{16,}$").any():
            with suppress(InputError):
                read = scores(column)
                if read.below is None and read.above is None:
                    numbers = pl.Series(read.values, nan_to_null=True)
                    whole = numbers.cast(pl.Int64, strict=False)
                    return whole if whole.eq_missing(numbers).all() else numbers
        return _blanked(column.cells, tuple(MISSING_WORDS))

    def _describe(self, position: int) -> ColumnSurvey:
        name, series = self._contents.header.names[position], self._contents.series[position]
        try:
            found = describe(self._column_at(position))
        except InputError as error:
            kind = "dates" if series.dtype.is_temporal() else "unusable"
            problem = None if kind == "dates" else error.message
            return ColumnSurvey(name, kind, series.null_count(), problem=problem)
        try:
            self._contents.header.position(name)
        except InputError as error:
            return replace(found, problem=error.message)
        return found


def _blanked(series: pl.Series, words: tuple[str, ...]) -> pl.Series:
    """With nulls for the words: 999 is also 999.0, and "ND" is also " nd"."""
    if not words:
        return series
    keys = pl.Series(list(map(label_key, words)), dtype=pl.String)
    numbers = keys.cast(pl.Float64, strict=False).drop_nulls()
    if series.dtype.is_numeric():
        if series.dtype.is_integer():
            numbers = numbers.filter(numbers == numbers.floor())
        found = series.is_in(numbers.cast(series.dtype, strict=False).implode())
    elif series.dtype in (pl.String, pl.Categorical, pl.Enum):
        text = series.cast(pl.String).str.normalize("NFKC").str.to_lowercase()
        text = text.str.replace_all(r"\s", "").str.replace_all(f"[{DASHES}]", "-")
        value = text.str.replace(",00?$", "").cast(pl.Float64, strict=False)
        found = text.is_in(keys.implode()) | value.is_in(numbers.implode())
    else:
        return series
    return pl.select(pl.when(~found.fill_null(False)).then(series)).to_series()
