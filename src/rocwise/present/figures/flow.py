"""The flow of subjects through a study: a tree of boxes, with exclusions beside its arrows."""

from collections.abc import Iterator
from dataclasses import dataclass

from rocwise.present.charts import Box, FlowChart
from rocwise.present.figures.canvas import NORMAL, SMALL, text_height
from rocwise.present.figures.sheet import Sheet
from rocwise.present.palette import INK
from rocwise.text import format_number

_NARROWEST_COLUMN, _WIDEST_BOX = 60.0, 170.0
_PADDING, _GAP = 5.0, 8.0
_ARROW, _ARROW_HEAD = 13.0, 4.5
_ARM = 16.0  # the arrow to a box of exclusions


@dataclass(frozen=True)
class _Placed:
    """A box, and the strip of the sheet that it shares with everything below it."""

    box: Box
    left: float
    room: float

    @property
    def middle(self) -> float:
        return self.left + self.room / 2

    def children(self) -> Iterator["_Placed"]:
        left, total = self.left, sum(map(_columns, self.box.children))
        for child in self.box.children:
            room = self.room * _columns(child) / total
            yield _Placed(child, left, room)
            left += room


def draw_flow(sheet: Sheet, chart: FlowChart) -> None:
    """Draw the tree a level at a time, each as tall as its tallest box."""
    width = max(sheet.width, _NARROWEST_COLUMN * _columns(chart.root))
    level, top = [_Placed(chart.root, 0, width)], 0.0
    while level:
        bottom = _draw_boxes(sheet, level, top)
        fork = max(_draw_exclusions(sheet, placed, bottom) for placed in level) + _GAP
        top = fork + _ARROW
        for placed in level:
            _draw_arrows(sheet, placed, bottom, fork)
        level = [child for placed in level for child in placed.children()]
    sheet.set_size(width, fork - _GAP + 1)


def _columns(box: Box) -> int:
    """How many columns a box needs: one for each leaf, and enough to hold its exclusions."""
    return max(sum(map(_columns, box.children)), 3 if box.excluded else 1)


def _draw_boxes(sheet: Sheet, level: list[_Placed], top: float) -> float:
    """Returns where the boxes end."""
    widths = [min(placed.room - _GAP, _WIDEST_BOX) for placed in level]
    texts = [
        sheet.wrap(sheet.say(placed.box.label), width - 2 * _PADDING, NORMAL)
        + f"\nn = {format_number(placed.box.count, 'count')}"
        for placed, width in zip(level, widths, strict=True)
    ]
    height = max(text_height(words, NORMAL) for words in texts) + 2 * _PADDING
    for placed, width, words in zip(level, widths, texts, strict=True):
        sheet.box((placed.middle - width / 2, top), (width, height), edge=INK)
        sheet.write(placed.middle, top + height / 2, words, within=width - _PADDING)
    return top + height


def _draw_exclusions(sheet: Sheet, placed: _Placed, bottom: float) -> float:
    """Draw the exclusions to the right of the arrow under a box. Returns where they end."""
    if not placed.box.excluded:
        return bottom
    room = placed.room / 2 - _ARM - _GAP / 2 - 2 * _PADDING
    reasons = [sheet.word("figures.counted", name=why, n=n) for why, n in placed.box.excluded]
    words = "\n".join(sheet.wrap(reason, room, SMALL) for reason in reasons)
    size = sheet.text_width(words, SMALL) + 2 * _PADDING, text_height(words, SMALL) + 2 * _PADDING
    left, top = placed.middle + _ARM, bottom + _GAP
    y = top + size[1] / 2
    sheet.box((left, top), size, edge=INK)
    sheet.write(left + _PADDING, y, words, SMALL, align="left")
    sheet.stroke([placed.middle, placed.middle, left - _ARROW_HEAD], [bottom, y, y])
    sheet.symbols([left - _ARROW_HEAD / 2], [y], ">", _ARROW_HEAD)
    return top + size[1]


def _draw_arrows(sheet: Sheet, placed: _Placed, bottom: float, fork: float) -> None:
    tip = fork + _ARROW - _ARROW_HEAD / 2
    for child in placed.children():
        xs = [placed.middle, placed.middle, child.middle, child.middle]
        sheet.stroke(xs, [bottom, fork, fork, tip])
        sheet.symbols([child.middle], [tip], "v", _ARROW_HEAD)
