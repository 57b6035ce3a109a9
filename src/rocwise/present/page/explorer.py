"""Writes out every state of an explorer, so that the page's script has only to look one up."""

import base64
import gzip
import json
from collections.abc import Mapping
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from rocwise.present.charts import Explorer, Floats
from rocwise.text import Style, format_number, say

PLOT_SIZE = 1000  # the side of the curve's square, in the template's units
MARGINS = {
    "test_positive": ("tp", "fp"),
    "test_negative": ("fn", "tn"),
    "diseased": ("tp", "fn"),
    "healthy": ("fp", "tn"),
    "total": ("tp", "fn", "fp", "tn"),
}

Slot: TypeAlias = list[list[Any]]
"""What one place on the page shows, by [cutoff][prevalence]. An axis of length one is constant."""


class ExplorerView:
    def __init__(self, explorer: Explorer, lang: str) -> None:
        self.record = explorer
        self.slots: dict[str, Slot] = {
            "cutoff": [[say(label, lang)] for label in explorer.cutoffs],
            "prevalence": [[_prevalence(each) for each in explorer.prevalences]],
            **_table("count", explorer.counts),
            **_table("sample", explorer.sample or {}),
            **{f"icons.{cell}": icons.tolist() for cell, icons in explorer.icons.items()},
        }
        values = {anatomy.measure: values for anatomy, values in explorer.measures}
        for anatomy, _ in explorer.measures:
            name = anatomy.measure
            self.slots[f"measure.{name}"] = _written(values[name], anatomy.style)
        if explorer.curve:
            points = _plotted(1 - values["specificity"], values["sensitivity"])
            self.slots["point"] = [[f"translate({point})"] for point in points]
            distinct = groupby(_plotted(explorer.curve.x, explorer.curve.y))
            self.curve = " ".join(point for point, _ in distinct)

    def first(self, name: str) -> Any:
        """What a slot shows before the sliders move."""
        cutoff, prevalence = self.record.start
        row = self.slots[name][cutoff % len(self.slots[name])]
        return row[prevalence % len(row)]

    @property
    def packed(self) -> str:
        data = json.dumps(self.slots, ensure_ascii=False, separators=(",", ":"))
        return base64.b64encode(gzip.compress(data.encode(), 6, mtime=0)).decode()


def _prevalence(value: float) -> str:
    """A round prevalence as it would be stated, 5%; a sample's own as it is measured, 36.3%."""
    stated = format_number(value, "rate")
    return stated if len(stated) <= len("0.0125%") else format_number(value, "percent")


def _table(name: str, counts: Mapping[str, Floats]) -> dict[str, Slot]:
    if not counts:
        return {}
    totals = {margin: sum(counts[cell] for cell in cells) for margin, cells in MARGINS.items()}
    return {f"{name}.{key}": _written(n, "count") for key, n in {**counts, **totals}.items()}


def _written(values: ArrayLike, style: Style) -> Slot:
    array = np.asarray(values, dtype=float)
    distinct, places = np.unique(array.reshape(len(array), -1), return_inverse=True)
    words = np.array([format_number(value, style) for value in distinct.tolist()])
    slot: Slot = words[places].tolist()
    return slot[:1] if all(row == slot[0] for row in slot) else slot


def _plotted(x: Floats, y: Floats) -> list[str]:
    pairs = zip(x.ravel().tolist(), y.ravel().tolist(), strict=True)
    return [f"{PLOT_SIZE * across:.0f},{PLOT_SIZE * (1 - up):.0f}" for across, up in pairs]
