"""Writes out every state of an explorer, so that the page's script has only to look one up."""

import base64
import gzip
import json
from collections.abc import Mapping
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocwise.present.charts import Explorer, Floats
from rocwise.text import Style, Text, format_number, say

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
    """An explorer's states in words, as slots that the template and the script look up."""

    def __init__(self, title: Text, explorer: Explorer, lang: str) -> None:
        self.title, self.record = title, explorer
        self.slots: dict[str, Slot] = {
            "cutoff": [[say(label, lang)] for label in explorer.cutoffs],
            "prevalence": [[_prevalence(each) for each in explorer.prevalences]],
            **_people(explorer.counts),
            **_sample(explorer.sample),
            **{f"icons.{cell}": icons.tolist() for cell, icons in explorer.icons.items()},
        }
        values = {anatomy.measure: values for anatomy, values in explorer.measures}
        for anatomy, _ in explorer.measures:
            name = anatomy.measure
            self.slots[f"measure.{name}"] = _written(values[name], anatomy.style)
        found, cleared = values["sensitivity"], values["specificity"]
        rates = {"tp": found, "fn": 1 - found, "fp": 1 - cleared, "tn": cleared}
        self.slots |= {f"rate.{cell}": _written(rate, "percent") for cell, rate in rates.items()}
        if explorer.curve:
            points = _plotted(rates["fp"], rates["tp"])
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
        """All slots, as compressed JSON in base 64."""
        data = json.dumps(self.slots, ensure_ascii=False, separators=(",", ":"))
        return base64.b64encode(gzip.compress(data.encode(), 6, mtime=0)).decode()


def _prevalence(value: float) -> str:
    """A round prevalence as it would be stated, 5%; a sample's own as it is measured, 36.3%."""
    stated = format_number(value, "rate")
    return stated if len(stated) <= len("0.0125%") else format_number(value, "percent")


def _people(expected: Mapping[str, Floats]) -> dict[str, Slot]:
    """Expected counts as whole people, rounded so that every row and column still adds up."""
    exact = _with_margins(expected)
    tp, fp, diseased, total = (np.rint(exact[key]) for key in ("tp", "fp", "diseased", "total"))
    fp = np.minimum(fp, total - diseased)
    whole = _with_margins({"tp": tp, "fn": diseased - tp, "fp": fp, "tn": total - diseased - fp})
    slots = {}
    for key, people in whole.items():
        # Too few to round to one person is not the same as nobody.
        rare = (people == 0) & (exact[key] > 0)
        slots[f"count.{key}"] = _slot(np.where(rare, "< 1", _words(people, "count")))
    return slots


def _sample(counts: Mapping[str, Floats] | None) -> dict[str, Slot]:
    if not counts:
        return {}
    return {f"sample.{key}": _written(n, "count") for key, n in _with_margins(counts).items()}


def _with_margins(counts: Mapping[str, Floats]) -> dict[str, Floats]:
    totals = {key: np.sum([counts[cell] for cell in cells], 0) for key, cells in MARGINS.items()}
    return {**counts, **totals}


def _written(values: ArrayLike, style: Style) -> Slot:
    return _slot(_words(values, style))


def _words(values: ArrayLike, style: Style) -> NDArray[np.str_]:
    array = np.asarray(values, dtype=float)
    distinct, places = np.unique(array.reshape(len(array), -1), return_inverse=True)
    return np.array([format_number(value, style) for value in distinct.tolist()])[places]


def _slot(words: NDArray[np.str_]) -> Slot:
    slot: Slot = words.tolist()
    return slot[:1] if all(row == slot[0] for row in slot) else slot


def _plotted(x: Floats, y: Floats) -> list[str]:
    pairs = zip(x.ravel().tolist(), y.ravel().tolist(), strict=True)
    return [f"{PLOT_SIZE * across:.0f},{PLOT_SIZE * (1 - up):.0f}" for across, up in pairs]
