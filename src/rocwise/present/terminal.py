"""Sections as plain text, for the command and for repr()."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from rich.cells import cell_len

from rocwise.present import grid, repeats
from rocwise.present.grid import Panel, Room, wrap
from rocwise.present.outline import Part, outline
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text, say

MOST_ROW_NOTES = 3


def text(
    sections: Sequence[Section], lang: str, width: int = 80, full: bool = False, more: Text = ""
) -> str:
    """Write the answer, the main tables and what needs attention.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}
    width : int
        Of a line, in terminal cells. A table that cannot fit continues below.
    full : bool
        Add the details, and the counts and intervals that a wide table had no room for.
    more : Text
        A last line that says where the details are, if there are any and they were left out.

    Returns
    -------
    str

    Examples
    --------
    >>> sections = [Section("CRP", ["It helps."]), Section("More", ["Why."], detail=True)]
    >>> print(text(sections, "en"))
    CRP
    ═══
    It helps.
    """
    shown = outline(sections)
    blocks = [block for part in shown.body for block in _part(part, lang, width, full)]
    notes = shown.notes if full else _foremost(shown.notes, sections)
    blocks.append([line for note in notes for line in _note(note, lang, width)])
    if full:
        blocks += [block for part in shown.details for block in _part(part, lang, width, full)]
    blocks = [block for block in blocks if block]
    if more and shown.details and not full:
        blocks[-1].append(say(more, lang))
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


def _part(part: Part, lang: str, width: int, full: bool) -> list[list[str]]:
    title = wrap(say(part.title, lang), width)
    blocks = [_grid(facts, lang, width, full) for facts in part.data]
    blocks.append(_paragraphs(part.answer, lang, width))
    for table in (numbered.table for numbered in part.tables):
        blocks.append(wrap(say(table.title, lang), width) + _grid(table, lang, width, full))
    first, *others = [block for block in blocks if block] or [[]]
    return [[*title, "═" * max(map(cell_len, title)), *first], *others]


def _foremost(notes: Sequence[Text], sections: Sequence[Section]) -> Sequence[Text]:
    """Many notes on single rows would bury those on the whole study."""
    codes = {code for section in sections for code in section.row_notes}
    kept = [note for note in notes if not (isinstance(note, Message) and note.code in codes)]
    n_left = len(notes) - len(kept)
    return notes if n_left <= MOST_ROW_NOTES else [*kept, Message("page.row_notes", n=n_left)]


def _note(note: Text, lang: str, width: int) -> list[str]:
    first, *others = wrap(Message("page.note", note=note).text(lang), width - 2)
    return [first, *(f"  {line}" for line in others)]


def _paragraphs(texts: Sequence[Text], lang: str, width: int) -> list[str]:
    return [line for words in texts for line in wrap(say(words, lang), width)]


def _grid(table: Table, lang: str, width: int, full: bool) -> list[str]:
    rooms = [Room(width)]
    own_columns = grid.columns(table, lang)[table.group_columns :]
    if table.minor_columns and not full and not Room(width).holds(own_columns):
        table, rooms = _pared(table), [Room(width), Room(width, gap=1)]
    shortest = min((_panels(table, lang, room) for room in rooms), key=len)
    return shortest + _paragraphs(table.footnotes, lang, width)


def _panels(table: Table, lang: str, room: Room) -> list[str]:
    columns = grid.columns(table, lang)
    headings: dict[int, list[str]] = {}
    if 0 < table.group_columns < len(columns) and not room.holds(columns):
        columns, headings = columns[table.group_columns :], dict(_headings(table, lang, room))
    lines = []
    for panel in room.panels(columns):
        lines += ["", *_draw(panel, room, headings, ruled=bool(table.header))]
    return lines[1:]


def _pared(table: Table) -> Table:
    """The table without its counts, and without the intervals of its minor columns."""

    def pare(column: int, cell: Cell) -> Cell:
        if not isinstance(cell, Number):
            return cell
        if column in table.minor_columns:
            return Number(cell.value, cell.style, shown=cell.shown)
        return replace(cell, fraction=None)

    return replace(table, rows=[[pare(*each) for each in enumerate(row)] for row in table.rows])


def _headings(table: Table, lang: str, room: Room) -> Iterator[tuple[int, list[str]]]:
    """What each group shares, as a line of its own, after the place of the row that it precedes."""
    place = 1 if table.header else 0
    for group in repeats.groups(table):
        yield place, wrap("   ".join(grid.heading(table, group[0], lang)), room.width)
        place += len(group)


def _draw(panel: Panel, room: Room, headings: Mapping[int, list[str]], ruled: bool) -> list[str]:
    numeric = [ruled and any(isinstance(cell, Number) for cell in each) for each in panel.columns]
    rows = []
    for place, cells in enumerate(zip(*panel.columns, strict=True)):
        stacks = [
            room.lines(cell, panel.form, width)
            for cell, width in zip(cells, panel.widths, strict=True)
        ]
        lines = [
            (" " * room.gap).join(map(_pad, line, panel.widths, numeric))
            for line in zip_longest(*stacks, fillvalue="")
        ]
        rows.append([*headings.get(place, ()), *lines])
    if ruled:
        rule = ["─" * max(cell_len(line) for row in rows for line in row)]
        rows = [rule, rows[0], rule, *rows[1:], rule]
    return [line for row in rows for line in row]


def _pad(line: str, width: int, right: bool) -> str:
    space = " " * (width - cell_len(line))
    return space + line if right else line + space
