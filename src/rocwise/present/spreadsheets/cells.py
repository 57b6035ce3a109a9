"""What the workbook and the long table share: the summary, and cells split into their parts."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, cast

from rocwise.present import citations, repeats
from rocwise.present.records import Cell, Column, Number, Section, Table
from rocwise.text import Message, Text, say
from rocwise.version import __version__

PARTS = {
    "value": Message("saving.value"),
    "lower": Message("saving.lower"),
    "upper": Message("saving.upper"),
    "numerator": Message("saving.numerator"),
    "denominator": Message("saving.denominator"),
    "method": Message("saving.method"),
    "text": Message("saving.text"),
}


def summary(
    sections: Sequence[Section], lang: str, command: str | None = None
) -> Iterator[tuple[Sequence[Text], Table]]:
    """Everything but the tables, as tables, each after the titles of the sections it is about."""

    def sentences(title: Text, texts: Sequence[Text]) -> Table:
        return Table(title, (), [("", words) for words in texts])

    methods = citations.methods(sections, lang)
    placed: list[tuple[Sequence[Text], Table]] = [
        *(([each.title], sentences(Message("page.summary"), each.answer)) for each in sections),
        ((), sentences(Message("page.notes"), [note.item for note in repeats.notes(sections)])),
        *((facts.about, facts.item) for facts in repeats.data(sections)),
        ((), sentences(Message("page.methods"), methods.sentences)),
        ((), sentences(Message("page.references"), methods.references)),
        ((), sentences(Message("page.command"), command.splitlines() if command else [])),
        ((), sentences(Message("page.software"), [f"rocwise {__version__}"])),
    ]
    return ((about, table) for about, table in placed if table.rows)


def parts(cell: Cell) -> dict[str, Cell]:
    """Split a cell into those of `PARTS` that it has."""
    if not isinstance(cell, Number):
        return {"text": cell}
    found: dict[str, Cell] = {"value": Number(cell.value, cell.style)}
    if cell.interval:
        found |= {"lower": Number(cell.low, cell.style), "upper": Number(cell.high, cell.style)}
    if cell.fraction:
        found["numerator"], found["denominator"] = (Number(n, "count") for n in cell.fraction)
    if cell.method:
        found["method"] = cell.method
    if cell.shown:
        found["text"] = cell.shown
    return found


def stored(cell: Cell, lang: str) -> float | str:
    """What a spreadsheet holds for a cell."""
    if not isinstance(cell, Number):
        return say(cell, lang)
    return float(cell.value) if math.isfinite(cell.value) else unbounded(cell.value)


def listed(column: Column, lang: str, rows: slice = slice(None)) -> list[Any]:
    """Some rows of a listing's column, as floats or as words."""
    import numpy as np

    if column.style:
        return list(np.asarray(column.values[rows], dtype=float).tolist())
    return [say(words, lang) for words in cast("Sequence[Text]", column.values[rows])]


def unbounded(value: float) -> str:
    """A spreadsheet has no infinity and no NaN: the one is text, and the other an empty cell."""
    if math.isnan(value):
        return ""
    return "Infinity" if value > 0 else "-Infinity"
