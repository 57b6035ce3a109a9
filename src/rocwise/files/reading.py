"""The one way in for every file."""

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any

from rocwise.columns.sides import several
from rocwise.columns.spelling import shortened, spell
from rocwise.files.contents import Contents
from rocwise.files.delimited import read_delimited
from rocwise.files.source import Source, opened
from rocwise.files.table import Table
from rocwise.files.typed import read_parquet, read_statistical
from rocwise.text import InputError, errors_in


def read(
    source: str | os.PathLike[str] | IO[bytes],
    columns: str | Iterable[str] | None = None,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    missing: Any = (),
    lang: str = "en",
) -> Table:
    """Read a CSV, Excel, OpenDocument, Parquet, SPSS, Stata or SAS file, to pass as `data=`.

    Args:
        source: A path, "-" for standard input, or a file opened in binary mode.
        columns: The columns that will be used. They locate the header and the sheet, and only
            they are kept. By default, all.
        sheet: A sheet's name, or its number from 1.
        encoding: Of a text file, such as "gb18030" or "cp932". By default it is detected.
        decimal: "." or ",". By default it is decided for each column.
        missing: More values that mean "missing" in any column, such as 999 or "not done".
        lang: The language of errors: "en", "zh" or "ja".
    """
    with errors_in(lang):
        if decimal is not None and str(decimal) not in (".", ","):
            choices = ('"."', '","')
            raise InputError(
                "errors.not_a_choice", option="decimal", value=decimal, choices=choices
            )
        wanted = list(dict.fromkeys(map(str, several(columns))))
        with opened(source) as file:
            contents = _contents(file, wanted, sheet, encoding, decimal)
        return Table(contents, decimal, tuple(map(spell, several(missing))), encoding, lang)


def _contents(
    source: Source,
    wanted: Sequence[str],
    sheet: str | int | None,
    encoding: str | None,
    decimal: str | None,
) -> Contents:
    format = source.format
    if sheet is not None and format not in ("zip", "xls"):
        raise InputError("files.no_sheets", file=source.name)
    if format == "text":
        return read_delimited(source, wanted, encoding, decimal)
    try:
        if format == "parquet":
            return read_parquet(source, wanted)
        if format not in ("zip", "xls"):
            return read_statistical(source, wanted, encoding)
        from rocwise.files.workbooks import read_workbook

        return read_workbook(source, wanted, sheet)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each library has its own errors, and Rust's panics are bare
        reason = shortened(str(error))
        raise InputError("files.damaged", file=source.name, reason=reason) from error
