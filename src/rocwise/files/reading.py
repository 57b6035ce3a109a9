"""The one way in for every file."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import IO, Any

from rocwise.columns.sides import several
from rocwise.columns.spelling import shortened, spell
from rocwise.files.body import with_groups_filled
from rocwise.files.contents import Contents
from rocwise.files.delimited import read_delimited
from rocwise.files.options import Options
from rocwise.files.patients import filled_down
from rocwise.files.rows import (
    conditions,
    row_numbers,
    with_copies_in_doubt,
    without_skipped,
    without_summaries,
)
from rocwise.files.source import Source, opened
from rocwise.files.table import Table
from rocwise.text import InputError, errors_in


def read(
    source: str | os.PathLike[str] | IO[bytes],
    columns: str | Iterable[str] | None = None,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    percent: str | None = None,
    missing: Any = (),
    where: Mapping[str, Any] | str | Iterable[str] | None = None,
    skip_rows: int | str | Iterable[int | str] = (),
    as_is: bool = False,
    names: Mapping[str, str] | str | Iterable[str] | None = None,
    lang: str = "en",
) -> Table:
    """Read a CSV, Excel, OpenDocument, Parquet, SPSS, Stata or SAS file, to pass as `data=`.

    What is certain is done, and stated in the notes. What could be read two ways raises a
    `DoubtError` when it is used, with every question and the options that answer it.

    Parameters
    ----------
    source : path or binary file
        "-" is standard input.
    columns : str or list of str, optional
        The columns that will be used. They locate the header and the sheet. By default, all.
    sheet : str or int, optional
        A sheet's name, or its number from 1.
    encoding : str, optional
        Of a text file, such as "gb18030" or "cp932". By default it is detected.
    decimal : {".", ","}, optional
        By default it is decided for each column.
    percent : {"points", "fraction"}, optional
        Whether 12% is 12 or 0.12, in a column where only some cells have the sign.
    missing : value or list of values
        More values that mean "missing" in any column, such as 999 or "not done".
    where : dict, or list of "COLUMN=VALUE", optional
        Keep the rows that have, in each of these columns, one of the values given for it.
    skip_rows : list of int, or str
        Rows to leave out, numbered as a spreadsheet shows them: [43, 44], or "2-9,43".
    as_is : bool
        Take every row for a separate subject and every number for a measurement: look for no
        summary rows, pasted rows, repeated patients, weights or codes for "missing".
    names : dict, or list of "COLUMN=TEXT", optional
        The names by which results show these columns. By default, an SPSS, Stata or SAS file's
        variable labels.
    lang : {"en", "zh", "ja"}
        The language of errors.

    Returns
    -------
    Table

    Examples
    --------
    >>> import io
    >>> import rocwise as rw
    >>> text = b"id,test,marker\\nP1,A,1.25\\nP1,B,40\\nP2,A,2.50\\nP2,B,52\\n"
    >>> table = rw.read(io.BytesIO(text), where={"test": "A"})
    >>> table.to_frame()["marker"].to_list()
    [1.25, 2.5]
    >>> print(table.notes[0])
    Only the rows with test = A were read; 2 of 4 were left out.
    """
    with errors_in(lang):
        options = Options(
            sheet=sheet,
            encoding=encoding,
            decimal=decimal,
            percent=percent,
            missing=tuple(map(spell, several(missing))),
            where=conditions(where),
            skip_rows=row_numbers(skip_rows),
            as_is=bool(as_is),
            lang=lang,
        )
        named = list(map(str, several(columns)))
        wanted = list(dict.fromkeys([*named, *options.where])) if named else []
        with opened(source) as file:
            contents = _contents(file, wanted, options)
        shown = {contents.header.position(x): texts[-1] for x, texts in conditions(names).items()}
        labels = {**contents.variable_labels, **shown}
        contents = replace(contents, wanted=bool(wanted), variable_labels=labels)
        is_sheet = contents.header.row is not None  # typed formats hold only subjects
        contents = with_groups_filled(contents) if is_sheet else contents
        contents = without_skipped(contents, options.skip_rows)
        if is_sheet and not as_is:
            contents = without_summaries(contents, options.skip_rows)
        contents = filled_down(contents)
        table = Table(contents if as_is else with_copies_in_doubt(contents), options)
        return table.where(options.where) if options.where else table


def _contents(source: Source, wanted: Sequence[str], options: Options) -> Contents:
    sheet, encoding = options.sheet, options.encoding
    format = source.format
    if sheet is not None and format not in ("zip", "xls"):
        raise InputError("files.no_sheets", file=source.name)
    if format == "text":
        return read_delimited(source, wanted, encoding, options.decimal)
    try:
        if format in ("zip", "xls"):
            from rocwise.files.workbooks import read_workbook

            return read_workbook(source, wanted, sheet)
        from rocwise.files.typed import read_parquet, read_statistical

        if format == "parquet":
            return read_parquet(source, wanted)
        return read_statistical(source, wanted, encoding)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each library has its own errors, and Rust's panics are bare
        reason = shortened(str(error))
        raise InputError("files.damaged", file=source.name, reason=reason) from error
