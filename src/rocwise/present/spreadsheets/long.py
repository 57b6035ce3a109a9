"""Every table as one long table, with a line for each cell."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

from rocwise.present.records import Cell, Listing, Number, Section, Table
from rocwise.present.spreadsheets.cells import PARTS, listed, parts, stored, summary
from rocwise.text import Message, Text, say

COLUMNS = {
    "section": Message("saving.section"),
    "table": Message("saving.table"),
    "row": Message("saving.row"),
    "column": Message("saving.column"),
    **PARTS,
}


def long_columns(sections: Sequence[Section], lang: str) -> dict[str, list[Any]]:
    """Make the long table for a data frame.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}
        Of the cells. The columns keep their English names.

    Returns
    -------
    dict of str to list
        Each column holds one type, and None where a cell has no such part.

    Examples
    --------
    >>> table = Table("Area", ["Marker", "AUC"], [["CRP", Number(0.8, "index")]])
    >>> long_columns([Section("CRP", tables=[table])], "en")["value"][-1]
    0.8
    """
    lines = list(_lines(sections, lang))
    return {name: [_typed(line.get(name), lang) for line in lines] for name in COLUMNS}


def long_csv(sections: Sequence[Section], lang: str) -> bytes:
    """Write the long table as CSV that Excel opens safely.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}

    Returns
    -------
    bytes
        UTF-8 with a byte order mark, without which Excel would use the computer's own encoding.

    Examples
    --------
    >>> long_csv([Section("CRP")], "en").decode("utf-8-sig")[:24]
    'section,table,row,column'
    """
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(say(heading, lang) for heading in COLUMNS.values())
    for line in _lines(sections, lang):
        writer.writerow(_field(stored(line.get(name, ""), lang)) for name in COLUMNS)
    return out.getvalue().encode("utf-8-sig")


def _lines(sections: Sequence[Section], lang: str) -> Iterator[dict[str, Cell]]:
    tables = [([section.title], table) for section in sections for table in section.tables]
    for about, table in (*summary(sections, lang), *tables):
        section = Message("page.listed", titles=about)
        for row, column, cell in _cells(table):
            place = {"section": section, "table": table.title, "row": row, "column": column}
            yield {**place, **parts(cell)}
    for each in sections:
        for listing in each.listings:
            if listing.in_csv:
                yield from _listed_lines(say(each.title, lang), listing, lang)


def _listed_lines(section: str, listing: Listing, lang: str) -> Iterator[dict[str, Cell]]:
    """A listing's first column names its rows."""
    first, *others = listing.columns()
    title, rows = say(listing.title, lang), [str(name) for name in listed(first, lang)]
    columns = [(say(each.name, lang), each.style, listed(each, lang)) for each in others]
    for index, row in enumerate(rows):
        for name, style, values in columns:
            cell = {"value": Number(values[index], style)} if style else {"text": values[index]}
            yield {"section": section, "table": title, "row": row, "column": name, **cell}


def _cells(table: Table) -> Iterator[tuple[Text, Text, Cell]]:
    for row in table.rows:
        name = _name(row[0])
        if 0 < table.group_columns < len(row):  # the group's name alone would not tell rows apart
            name = Message("page.about", titles=name, text=_name(row[table.group_columns]))
        for index, cell in enumerate(row):
            if index or isinstance(cell, Number):
                yield name, table.header[index] if table.header else "", cell
    for footnote in table.footnotes:
        yield Message("saving.footnote"), "", footnote


def _name(cell: Cell) -> Text:
    return cell.head if isinstance(cell, Number) else cell


def _typed(cell: Cell | None, lang: str) -> float | str | None:
    return float(cell.value) if isinstance(cell, Number) else say(cell or "", lang) or None


def _field(value: float | str) -> str:
    if not isinstance(value, str):
        return repr(value).removesuffix(".0")
    # A spreadsheet would run such text as a formula.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
