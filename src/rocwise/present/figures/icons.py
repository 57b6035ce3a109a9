"""A population as icons, in blocks of ten by ten so that they can be counted."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from rocwise.present.charts import IconChart
from rocwise.present.figures.canvas import (
    DOUBLE_COLUMN,
    MARGIN,
    NORMAL,
    SINGLE_COLUMN,
    SMALL,
)
from rocwise.present.figures.sheet import Sheet
from rocwise.present.palette import CELL_COLOURS, MUTED
from rocwise.text import Message, format_number

_CELLS = {
    "tp": ("diseased", "test_positive"),
    "fn": ("diseased", "test_negative"),
    "fp": ("healthy", "test_positive"),
    "tn": ("healthy", "test_negative"),
}
_KEY_WIDTH, _KEY_GAP, _KEY_ROW_HEIGHT = 130.0, 12.0, 34.0
_BLOCK_GAP = 0.8

_SQUARE = Path([(0, 0), (0.8, 0), (0.8, 0.8), (0, 0.8), (0, 0)], closed=True)
_HALF_BODY = [(0.24, 0.47), (0.34, 0.58), (0.34, 1.03), (0.21, 1.03), (0.18, 1.48)]
_BODY = [(0.4 + x, y) for x, y in _HALF_BODY] + [(0.4 - x, y) for x, y in _HALF_BODY[::-1]]
_PERSON = Path.make_compound_path(
    Path.circle((0.4, 0.21), 0.21), Path([*_BODY, _BODY[0]], closed=True)
)


@dataclass(frozen=True)
class _Grid:
    """Where icons go, in units of the distance between two neighbours in a row."""

    icon: Path
    row_height: float
    blocks_across: int
    run_lengths: tuple[int, ...]  # icons are stamped in runs, which keeps a vector file small

    def place(self, index: int) -> tuple[float, float]:
        block, within = divmod(index, 100)
        block_row, block_column = divmod(block, self.blocks_across)
        row, column = divmod(within, 10)
        x = block_column * (10 + _BLOCK_GAP) + column
        y = block_row * (10 * self.row_height + _BLOCK_GAP) + row * self.row_height
        return x, y

    def run(self, length: int) -> Path:
        shifts = (Affine2D().translate(*self.place(index)) for index in range(length))
        return Path.make_compound_path(*(self.icon.transformed(shift) for shift in shifts))

    def runs(self, start: int, stop: int) -> Iterable[tuple[int, int]]:
        """The start and length of the fewest runs that cover a range of icons."""
        while start < stop:
            length = next(n for n in self.run_lengths if start % n == 0 and start + n <= stop)
            yield start, length
            start += length


def draw_icons(sheet: Sheet, chart: IconChart) -> None:
    """Draw the icons cell by cell, with their key beside them."""
    n_icons = sum(chart.icons.values())
    n_blocks = math.ceil(n_icons / 100)
    if n_blocks > 10:  # too small for arms and legs
        grid = _Grid(_SQUARE, 1.0, 10, (100, 10, 1))
    else:
        grid = _Grid(_PERSON, 1.7, min(n_blocks, 5), (10, 1))
    width = grid.blocks_across * (10 + _BLOCK_GAP) - 1
    height = grid.place(100 * n_blocks - 1)[1] + grid.row_height
    page_width = DOUBLE_COLUMN if n_blocks > 1 else SINGLE_COLUMN
    pitch = (page_width - 2 * MARGIN - _KEY_WIDTH - _KEY_GAP) / width
    sheet.set_size(page_width - 2 * MARGIN, max(pitch * height, 5 * _KEY_ROW_HEIGHT))
    start = 0
    for cell in _CELLS:
        stop = start + chart.icons[cell]
        _stamp(sheet, grid, pitch, grid.runs(start, stop), CELL_COLOURS[cell])
        start = stop
    _draw_key(sheet, chart, n_blocks)


def _stamp(
    sheet: Sheet, grid: _Grid, pitch: float, runs: Iterable[tuple[int, int]], colour: str
) -> None:
    places = defaultdict(list)
    for start, length in runs:
        places[length].append(grid.place(start))
    to_page = Affine2D().scale(pitch) + sheet.ax.transData
    for length, offsets in places.items():
        stamps = PathCollection(
            [grid.run(length)],
            offsets=offsets,
            offset_transform=to_page,
            transform=AffineDeltaTransform(to_page),  # type: ignore[arg-type]
            facecolor=colour,
            linewidth=0,
            snap=False,
            clip_on=False,
            in_layout=False,
        )
        sheet.ax.add_collection(stamps, autolim=False)


def _draw_key(sheet: Sheet, chart: IconChart, n_blocks: int) -> None:
    x = sheet.width - _KEY_WIDTH
    for row, (cell, (truth, result)) in enumerate(_CELLS.items()):
        y = row * _KEY_ROW_HEIGHT
        sheet.box((x, y), (14, 23), CELL_COLOURS[cell])
        count = format_number(chart.counts[cell], "count")
        name = sheet.word("figures.named", name=Message(f"terms.{cell}"), value=count)
        sheet.write(x + 20, y + 6, name, NORMAL, align="left", bold=True, within=_KEY_WIDTH - 20)
        both = sheet.word(
            "figures.both",
            truth=Message(f"terms.{truth}"),
            result=sheet.word(f"terms.{result}").lower(),
        )
        sheet.write(x + 20, y + 18, both, SMALL, align="left")
    scales = [sheet.word("figures.icon_scale", people=chart.people_per_icon)]
    if n_blocks > 1:
        scales.append(sheet.word("figures.block_scale"))
    y = 4 * _KEY_ROW_HEIGHT + 8
    sheet.write(x, y, "\n".join(scales), SMALL, align="left", colour=MUTED)
