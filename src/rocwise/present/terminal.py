"""Sections as plain text, for the command and for repr()."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from rocwise.present import repeats
from rocwise.present.records import Cell, Number, Section, Table
from rocwise.text import Message, Text, say

GAP = "  "
NARROWEST_TEXT = 11  # a column of words is not squeezed below this
ONE_LINE, INTERVAL_BELOW, FRACTION_BELOW = range(3)  # ever narrower ways to write a number

# A line may end at a space or beside a CJK character, but punctuation stays with its word and an
# operator with its number.
_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING, _CLOSING = "（「『“", "、。，；：！？）」』”ーァィゥェォッャュョ"
_WORD = re.compile(
    rf" *[{_OPENING}]*(?:[≥≤<>] )?(?:[^ {_CJK}{_OPENING}]+|[^ ])[{_CLOSING}]*",
)

Column = Sequence[str | Number]


def text(sections: Sequence[Section], lang: str, width: int = 80, full: bool = False) -> str:
    data, notes = repeats.data(sections), repeats.notes(sections)
    blocks: list[list[str]] = []
    for index, section in enumerate(sections):
        if full or not section.detail:
            title = _wrap(say(section.title, lang), width)
            blocks.append([*title, "═" * max(map(cell_len, title))])
            blocks += [_grid(facts.item, lang, width) for facts in data if facts.first == index]
            blocks.append(_paragraphs(section.answer, lang, width))
            tables = [table for table in section.tables if full or not table.detail]
            blocks += [_table(table, lang, width) for table in tables]
        labelled = [Message("page.note", note=note.item) for note in notes if note.first == index]
        blocks.append(_paragraphs(labelled, lang, width, hang=GAP))
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks if block)


def _paragraphs(texts: Sequence[Text], lang: str, width: int, hang: str = "") -> list[str]:
    wrapped = (_wrap(say(words, lang), width - len(hang)) for words in texts)
    return [hang * bool(row) + line for lines in wrapped for row, line in enumerate(lines)]


def _wrap(words: str, width: int) -> list[str]:
    lines = [""]
    for word in _WORD.findall(words):
        if lines[-1] and cell_len(lines[-1] + word) <= width:
            lines[-1] += word
        else:
            bare = word.lstrip(" ")
            lines += [bare] if _is_numeric(bare) else chop_cells(bare, max(width, 2))
    return lines[1:] or lines


def _is_numeric(word: str) -> bool:
    return any(map(str.isdigit, word)) and not any(map(str.isalpha, word))


def _table(table: Table, lang: str, width: int) -> list[str]:
    return _wrap(say(table.title, lang), width) + _grid(table, lang, width)


def _grid(table: Table, lang: str, width: int) -> list[str]:
    rows: list[Sequence[Cell]] = [table.header, *table.rows] if table.header else [*table.rows]
    columns = [
        [cell if isinstance(cell, Number) else say(cell, lang) for cell in column]
        for column in zip_longest(*rows, fillvalue="")
    ]
    lines = []
    for panel in _panels(columns, width):
        lines += ["", *_draw(panel, width, ruled=bool(table.header))]
    return lines[1:] + _paragraphs(table.footnotes, lang, width)


def _panels(columns: Sequence[Column], width: int) -> list[list[Column]]:
    """Columns that cannot fit side by side continue below, beside the rows' names again."""
    if _span([_least(column, FRACTION_BELOW) for column in columns]) <= width:
        return [list(columns)]
    panels = [list(columns[:2])]
    for column in columns[2:]:
        if _span([_least(each, INTERVAL_BELOW) for each in (*panels[-1], column)]) > width:
            panels.append([columns[0]])
        panels[-1].append(column)
    return panels


def _draw(columns: Sequence[Column], width: int, ruled: bool) -> list[str]:
    form, widths = _fit(columns, width)
    numeric = [ruled and any(isinstance(cell, Number) for cell in column) for column in columns]
    rows = []
    for cells in zip(*columns, strict=True):
        stacks = [_lines(cell, form, room) for cell, room in zip(cells, widths, strict=True)]
        lines = zip_longest(*stacks, fillvalue="")
        rows.append([GAP.join(map(_pad, line, widths, numeric)) for line in lines])
    if ruled:
        rule = ["─" * _span(widths)]
        rows = [rule, rows[0], rule, *rows[1:], rule]
    return [line for row in rows for line in row]


def _fit(columns: Sequence[Column], width: int) -> tuple[int, list[int]]:
    """The roomiest form of the numbers that fits, and the columns' widths with it."""
    widths = [_most(column, ONE_LINE) for column in columns]
    if _span(widths) <= width:
        return ONE_LINE, widths
    for form in (INTERVAL_BELOW, FRACTION_BELOW):
        least = [_least(column, form) for column in columns]
        if _span(least) <= width:
            break
    widths = [_most(column, form) for column in columns]
    while _span(widths) > width and widths != least:
        widths[max(range(len(widths)), key=lambda at: widths[at] - least[at])] -= 1
    return form, widths


def _most(column: Column, form: int) -> int:
    return max(cell_len(line) for cell in column for line in _lines(cell, form, 10**6))


def _least(column: Column, form: int) -> int:
    return max(cell_len(line) for cell in column for line in _lines(cell, form, NARROWEST_TEXT))


def _lines(cell: str | Number, form: int, width: int) -> list[str]:
    if isinstance(cell, str):
        return _wrap(cell, width)
    if form == ONE_LINE:
        return [f"{cell.head} [{cell.interval}]" if cell.interval else cell.head]
    head = re.split(r" (?=\()", cell.head) if form == FRACTION_BELOW else [cell.head]
    return [*head, cell.interval] if cell.interval else head


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def _pad(line: str, width: int, right: bool) -> str:
    space = " " * (width - cell_len(line))
    return space + line if right else line + space
