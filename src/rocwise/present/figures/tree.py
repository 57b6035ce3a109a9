"""Natural frequencies: people split by the truth, then gathered again by their test result."""

from dataclasses import dataclass

from rocwise.present.charts import TreeChart
from rocwise.present.figures.canvas import DOUBLE_COLUMN, MARGIN, NORMAL
from rocwise.present.figures.sheet import Sheet
from rocwise.present.palette import CELL_COLOURS, CELL_INKS, GUIDE, INK
from rocwise.text import format_number

_WIDTH, _HEIGHT = 104.0, 32.0
_LEVEL_HEIGHT = 66.0
_COUNT_SIZE = 11.0


@dataclass(frozen=True)
class _Node:
    name: str
    cells: tuple[str, ...]
    across: float  # the share of the page's width that lies to the left of its middle
    level: int


_EVERYONE = _Node("figures.everyone", ("tp", "fn", "fp", "tn"), 4 / 8, 0)
_DISEASED = _Node("terms.diseased", ("tp", "fn"), 2 / 8, 1)
_HEALTHY = _Node("terms.healthy", ("fp", "tn"), 6 / 8, 1)
_TP, _FN, _FP, _TN = (
    _Node(f"terms.{cell}", (cell,), (2 * index + 1) / 8, 2)
    for index, cell in enumerate(_EVERYONE.cells)
)
_POSITIVE = _Node("terms.test_positive", ("tp", "fp"), 2 / 8, 3)
_NEGATIVE = _Node("terms.test_negative", ("fn", "tn"), 6 / 8, 3)
_BRANCHES = (
    (_EVERYONE, _DISEASED, "prevalence"),
    (_EVERYONE, _HEALTHY, None),
    (_DISEASED, _TP, "sensitivity"),
    (_DISEASED, _FN, None),
    (_HEALTHY, _FP, None),
    (_HEALTHY, _TN, "specificity"),
    (_TP, _POSITIVE, None),
    (_FP, _POSITIVE, None),
    (_FN, _NEGATIVE, None),
    (_TN, _NEGATIVE, None),
)


def draw_tree(sheet: Sheet, chart: TreeChart) -> None:
    """Draw the boxes, the branches between them, and the rates beside those."""
    bottom = 3 * _LEVEL_HEIGHT + _HEIGHT
    sheet.set_size(DOUBLE_COLUMN - 2 * MARGIN, bottom + 22)
    for node in (_EVERYONE, _DISEASED, _HEALTHY, _TP, _FN, _FP, _TN, _POSITIVE, _NEGATIVE):
        _draw_node(sheet, chart, node)
    for upper, lower, rate in _BRANCHES:
        x = upper.across * sheet.width, lower.across * sheet.width
        y = upper.level * _LEVEL_HEIGHT + _HEIGHT, lower.level * _LEVEL_HEIGHT
        sheet.stroke(x, y, GUIDE, 0.9, zorder=0.5)
        if rate:
            words = _rate(sheet, chart, rate)
            shift, align = (-6, "right") if x[1] < x[0] else (6, "left")
            sheet.write(sum(x) / 2 + shift, sum(y) / 2 - 6, words, align=align)
    for node, correct, rate in ((_POSITIVE, _TP, "ppv"), (_NEGATIVE, _TN, "npv")):
        words = f"{_rate(sheet, chart, rate)} ({_count(chart, correct)} / {_count(chart, node)})"
        x_middle, room = node.across * sheet.width, sheet.width / 2 - 10
        sheet.write(x_middle, bottom + 13, words, bold=True, within=room)


def _draw_node(sheet: Sheet, chart: TreeChart, node: _Node) -> None:
    x, y = node.across * sheet.width, node.level * _LEVEL_HEIGHT
    if len(node.cells) == 1:
        fill, edge, ink = CELL_COLOURS[node.cells[0]], "none", CELL_INKS[node.cells[0]]
    else:
        fill, edge, ink = "white", INK, INK
    sheet.box((x - _WIDTH / 2, y), (_WIDTH, _HEIGHT), fill, edge)
    sheet.write(x, y + 9, sheet.word(node.name), NORMAL, colour=ink)
    sheet.write(
        x, y + 23, _count(chart, node), _COUNT_SIZE, colour=ink, bold=True, within=_WIDTH - 8
    )


def _count(chart: TreeChart, node: _Node) -> str:
    return format_number(sum(chart.counts[cell] for cell in node.cells), "count")


def _rate(sheet: Sheet, chart: TreeChart, measure: str) -> str:
    return f"{sheet.word(f'terms.{measure}')} {format_number(chart.rates[measure], 'percent')}"
