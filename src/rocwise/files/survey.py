"""What a file seems to hold, for a person to check. Nothing here decides an analysis."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np

from rocwise.columns import Column, Doubt
from rocwise.columns.doubts import option_words
from rocwise.columns.spelling import label_key, spell
from rocwise.files.cells import column_at
from rocwise.files.contents import WITNESSES, Contents
from rocwise.files.design import FileDesign
from rocwise.files.kinds import ColumnSurvey, describe
from rocwise.files.matrix import plain_numbers
from rocwise.files.options import Options
from rocwise.files.roles import Roles, suggest
from rocwise.text import InputError, Message

_WIDE = 200


@dataclass(frozen=True)
class Preview:
    """The first rows as text: `cells[i][j]` is in the file's row `rows[i]`, under `columns[j]`."""

    columns: tuple[str, ...]
    rows: tuple[int, ...]
    cells: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Survey:
    """How a file was understood.

    Attributes
    ----------
    file, format, encoding, delimiter, sheet, header_row, n_rows
        Where the table was found. The format is text, xlsx, xls, ods, parquet, spss, por, stata,
        sas or xport.
    sheets : tuple of str
        All the sheets of a workbook.
    columns : tuple of ColumnSurvey
    notes : tuple of Message
        What was done to the rows.
    doubts : tuple of Doubt
        What an analysis will ask. One with a `column` of numbers arises only if that is used.
    roles : Roles
        The columns that an analysis might use.
    command : list of str
        The arguments after "rocwise" for that analysis, or none. The positive class is never
        guessed: "LABEL" stands where the user must name it.
    """

    file: str
    format: str
    encoding: str | None
    delimiter: str | None
    sheet: str | None
    sheets: tuple[str, ...]
    header_row: int | None
    n_rows: int
    columns: tuple[ColumnSurvey, ...]
    notes: tuple[Message, ...]
    doubts: tuple[Doubt, ...]
    roles: Roles
    command: list[str]


def preview(
    contents: Contents, rows: Collection[int] | None, limit: int, n_columns: int
) -> Preview:
    """Show each labelled code by its label, and an empty cell as an empty string."""
    positions, chosen = contents.kept[:n_columns], np.arange(min(limit, len(contents.rows)))
    if rows is not None:
        chosen = np.flatnonzero(np.isin(contents.rows, list(rows)))[:limit]

    def shown(position: int) -> list[str]:
        named, cells = contents.value_labels.get(position, {}), contents.series[position]
        return ["" if x is None else named.get(label_key(x), spell(x)) for x in cells[chosen]]

    return Preview(
        tuple(contents.header.names[position] for position in positions),
        tuple(int(contents.rows[i]) for i in chosen.tolist()),
        tuple(zip(*map(shown, positions), strict=True)),
    )


def survey(contents: Contents, options: Options, design: FileDesign) -> Survey:
    """Describe every column that was kept, in time proportional to their number."""
    header, findings = contents.header, (design.cluster, design.counts)
    described = dict(_each_described(contents, options))
    positions = {column.name: position for position, column in described.items()}
    columns = tuple(described.values())
    roles = suggest(
        columns, lambda name: column_at(contents, positions[name], options), design.certain()
    )
    stated = options.stated()
    if header.sheet and contents.other_sheets:
        stated["sheet"] = header.sheet
    command = [roles.command, header.file, *option_words(roles.options() | stated)]
    return Survey(
        file=header.file,
        format=header.format,
        encoding=header.encoding,
        delimiter=header.delimiter,
        sheet=header.sheet,
        sheets=tuple(contents.sheets),
        header_row=header.row,
        n_rows=len(contents.rows),
        columns=columns,
        notes=(*contents.notes, *(found[1] for found in findings if isinstance(found, tuple))),
        doubts=(
            *contents.doubts,
            *(found for found in findings if isinstance(found, Doubt)),
            *(doubt for column in columns for doubt in column.doubts),
        ),
        roles=roles,
        command=command if roles.markers else [],
    )


def _each_described(contents: Contents, options: Options) -> Iterator[tuple[int, ColumnSurvey]]:
    """In a wide table, it pays to parse the plain numbers all at once."""
    far = replace(contents, kept=contents.kept[WITNESSES:] if len(contents.kept) > _WIDE else [])
    plain = dict(zip(*plain_numbers(far, options), strict=True))
    for position in contents.kept:
        name, label = contents.header.names[position], contents.variable_labels.get(position)
        if name in plain:
            column = Column(plain[name], name, label=label)
            yield position, describe(column, position in contents.header.identifiers)
        else:
            yield position, _described(contents, position, options)


def _described(contents: Contents, position: int, options: Options) -> ColumnSurvey:
    name, series = contents.header.names[position], contents.series[position]
    if series.dtype.is_temporal():
        return ColumnSurvey(name, "dates", series.null_count())
    try:
        column = column_at(contents, position, options)
        found = describe(column, position in contents.header.identifiers)
    except InputError as error:
        return ColumnSurvey(name, "unusable", series.null_count(), problem=error.message)
    try:
        contents.header.position(name)
    except InputError as error:
        return replace(found, problem=error.message)
    return found
