"""Three-line tables: real Word tables, ruled above and below the header and at the foot."""

from collections.abc import Sequence
from itertools import accumulate

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Emu, Pt
from docx.table import Table as WordTable
from docx.table import _Cell

from rocwise.present import grid, repeats
from rocwise.present.grid import Panel, Room
from rocwise.present.records import Number, Table
from rocwise.present.word.styles import (
    LONG_SIDE,
    MARGIN,
    SHORT_SIDE,
    TABLE_POINTS,
    element,
    with_minus,
)

# A digit, or half a CJK character, with some slack for a computer that substitutes a wider font.
CHARACTER = Pt(TABLE_POINTS / 2 + 0.25)
PADDING = Pt(2)  # on either side of a cell; the rest of the gap is slack for wide letters
THICK, THIN = 12, 6  # rules, in eighths of a point
MOST_ROWS_KEPT_TOGETHER = 16


def needs_landscape(table: Table, lang: str) -> bool:
    """Whether a table's columns would not stand side by side on an upright page."""
    return not _room(landscape=False).holds(grid.columns(table, lang))


def add_table(document: Document, table: Table, lang: str, landscape: bool) -> None:
    """Add a table without its caption. Columns too many for the page continue below."""
    room = _room(landscape)
    sizes = [len(group) for group in repeats.groups(table)]
    # A page may end after a group of rows, or anywhere in a long table that has no groups.
    if len(table.rows) <= MOST_ROWS_KEPT_TOGETHER:
        breaks = set()
    elif table.group_columns:
        breaks = set(accumulate(sizes))
    else:
        breaks = set(range(2, len(table.rows)))
    last = len(table.rows)
    breaks = breaks - {last} if table.footnotes else breaks | {last}
    for index, panel in enumerate(room.panels(grid.columns(table, lang), table.group_columns + 1)):
        if index:
            document.add_paragraph(style="Table Text")  # or Word would join the two tables
        _add_panel(document, panel, room, bool(table.header), breaks)


def _room(landscape: bool) -> Room:
    width = (LONG_SIDE if landscape else SHORT_SIDE) - 2 * MARGIN
    return Room(width // CHARACTER - 3, gap=2, beside="({})", below="({})")


def _add_panel(
    document: Document, panel: Panel, room: Room, headed: bool, breaks: set[int]
) -> None:
    table = document.add_table(0, len(panel.columns))
    _set_widths(table, panel.widths, room)
    style = document.styles["Table Text"].style_id
    numeric = [
        headed and index > 0 and any(isinstance(cell, Number) for cell in column)
        for index, column in enumerate(panel.columns)
    ]
    rows = list(zip(*panel.columns, strict=True))
    for number, values in enumerate(rows, 0 if headed else 1):
        row = table.add_row()
        settings = row._tr.get_or_add_trPr()
        settings.append(element("cantSplit"))
        if number == 0:
            settings.append(element("tblHeader"))  # repeats on each page
        for cell, value, centred in zip(row.cells, values, numeric, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.paragraph_format.element.style = style  # by name, each cell would search
            paragraph.paragraph_format.keep_with_next = number not in breaks
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if centred else None
            words = value if isinstance(value, str) else "\n".join(room.lines(value, panel.form))
            paragraph.add_run(with_minus(words)).bold = True if number == 0 else None
            if number == 0:
                _underline(cell)


def _set_widths(table: WordTable, widths: Sequence[int], room: Room) -> None:
    """Fix the columns' widths, spreading them a little where the page has room, and rule it."""
    stretch = min(1.5, room.width / room.span(widths))
    table.autofit = False
    widths = [widths[0] + 1, *widths[1:]]  # names have capitals, which are wider than digits
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Emu(round((width + room.gap) * stretch * CHARACTER))
    borders, margins = element("tblBorders"), element("tblCellMar")
    borders.extend(element(side, val="single", sz=THICK) for side in ("top", "bottom"))
    margins.extend(element(side, w=PADDING.twips, type="dxa") for side in ("left", "right"))
    layout = table._tbl.tblPr.xpath("w:tblLayout")[0]
    layout.addprevious(borders)  # Word insists on this order
    layout.addnext(margins)


def _underline(cell: _Cell) -> None:
    borders = element("tcBorders")
    borders.append(element("bottom", val="single", sz=THIN))
    cell._tc.get_or_add_tcPr().extend([borders, element("vAlign", val="bottom")])
