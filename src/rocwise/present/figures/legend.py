"""A legend that goes in a free corner of the graph, or else under it."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.path import Path
from matplotlib.transforms import Bbox, ScaledTranslation

from rocwise.present.figures.canvas import SMALL, Canvas
from rocwise.present.figures.wrapping import LINE_SPACING, text_height, text_width, wrap
from rocwise.text import Text

Entry: TypeAlias = tuple[Artist | tuple[Artist, ...], Text]

# In font sizes, as matplotlib takes them.
_HANDLE, _HANDLE_GAP, _ROW_GAP, _COLUMN_GAP, _INSET = 2.6, 0.6, 0.25, 1.2, 0.7
_KEY_WIDTH = (_HANDLE + _HANDLE_GAP) * SMALL
_CLEARANCE = 6.0
_CORNERS = ("lower right", "lower left", "upper right", "upper left")


def add_legend(canvas: Canvas, entries: Sequence[Entry], *, inside: bool = True) -> None:
    if not entries:
        return
    labels = [wrap(canvas.say(text), canvas.text_width - _KEY_WIDTH, SMALL) for _, text in entries]
    corner = _free_corner(canvas, *_size(labels)) if inside else None
    legend = canvas.ax.legend(
        [handle for handle, _ in entries],
        labels,
        fontsize=SMALL * canvas.scale,
        frameon=False,
        borderpad=0,
        handlelength=_HANDLE,
        handletextpad=_HANDLE_GAP,
        labelspacing=_ROW_GAP,
        columnspacing=_COLUMN_GAP,
        **({"loc": corner, "borderaxespad": _INSET} if corner else _make_room(canvas, labels)),
    )
    for text in legend.get_texts():
        text.set_linespacing(LINE_SPACING)


def _size(labels: Sequence[str]) -> tuple[float, float]:
    width = _KEY_WIDTH + max(text_width(label, SMALL) for label in labels)
    return width, sum(text_height(label, SMALL) + _ROW_GAP * SMALL for label in labels)


def _free_corner(canvas: Canvas, width: float, height: float) -> str | None:
    ax = canvas.ax
    across = (width + _INSET * SMALL + _CLEARANCE) / canvas.width
    up = (height + _INSET * SMALL + _CLEARANCE) / canvas.height
    if max(across, up) > 1:
        return None
    drawn: list[tuple[Path, Artist, bool]] = [(line.get_path(), line, False) for line in ax.lines]
    drawn += [(path, band, True) for band in ax.collections for path in band.get_paths()]
    obstacles = [
        ((artist.get_transform() - ax.transAxes).transform_path(path), filled)
        for path, artist, filled in drawn
    ]
    for corner in _CORNERS:
        x, y = (1 - across) * ("right" in corner), (1 - up) * ("upper" in corner)
        box = Bbox.from_bounds(x, y, across, up)
        if not any(path.intersects_bbox(box, filled) for path, filled in obstacles):
            return corner
    return None


def _make_room(canvas: Canvas, labels: Sequence[str]) -> dict[str, Any]:
    """Extend the canvas by a legend of two columns if they fit, and say where it goes."""
    half = (len(labels) + 1) // 2
    columns = [_size(part) for part in (labels[:half], labels[half:]) if part]
    if sum(width for width, _ in columns) + _COLUMN_GAP * SMALL > canvas.text_width:
        columns = [_size(labels)]
    top = canvas.below + 4
    canvas.below = top + max(height for _, height in columns)
    x, y = np.array([canvas.text_start, -top]) * canvas.scale / 72
    shift = ScaledTranslation(x, y, canvas.ax.figure.dpi_scale_trans)
    return {
        "loc": "upper left",
        "ncols": len(columns),
        "borderaxespad": 0,
        "bbox_to_anchor": (0.5, 0),
        "bbox_transform": canvas.ax.transAxes + shift,
    }
