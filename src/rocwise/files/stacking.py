"""A column for each group, as GraphPad Prism keeps data, to a row for each subject."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from rocwise.columns import Doubt, Reading
from rocwise.columns.column import Mask
from rocwise.files.contents import Contents
from rocwise.files.evidence import Evidence
from rocwise.files.summaries import find_summaries
from rocwise.text import InputError, Message

GROUP, VALUE = "group", "value"


def stack(contents: Contents, positions: Sequence[int], as_is: bool) -> Contents:
    """Empty cells under a column's last value are no subjects. Those above it are missing."""
    stacked = _stacked(contents, positions)
    return stacked if as_is else _without_summaries(stacked)


def _stacked(contents: Contents, positions: Sequence[int]) -> Contents:
    names, sizes = contents.header.names, {}
    for position in positions:
        if position in sizes:
            raise InputError("files.group_twice", column=names[position])
        filled = contents.series[position].is_not_null().arg_true()
        if filled.is_empty():
            raise InputError("files.empty_group", column=names[position])
        sizes[position] = int(filled[-1]) + 1
    parts = [contents.series[position].head(size) for position, size in sizes.items()]
    kind = pl.Float64 if all(part.dtype.is_numeric() for part in parts) else pl.String
    groups = [pl.repeat(names[position], size, eager=True) for position, size in sizes.items()]

    def stacked(masks: Mapping[int, Mask]) -> dict[int, Mask]:
        none = np.zeros(len(contents.rows), np.bool_)
        joined = np.concatenate([masks.get(i, none)[:size] for i, size in sizes.items()])
        return {1: joined} if joined.any() else {}

    return Contents(
        replace(contents.header, names=[GROUP, VALUE]),
        {0: pl.concat(groups), 1: pl.concat([part.cast(kind) for part in parts])},
        np.concatenate([np.asarray(contents.rows)[:size] for size in sizes.values()]),
        kept=[0, 1],
        wanted=True,
        notes=contents.notes,
        doubts=contents.doubts,
        summaries=contents.summaries,
        stored_as_number=stacked(contents.stored_as_number),
        shown_as_percent=stacked(contents.shown_as_percent),
        variable_labels={1: " / ".join(names[position] for position in positions)},
    )


def _without_summaries(stacked: Contents) -> Contents:
    """A short column's mean lies beside a longer one's subjects, so no whole row shows it."""
    groups, values, rows = stacked.series[0], stacked.series[1], np.asarray(stacked.rows)
    kept, notes, doubts = np.ones(len(rows), np.bool_), [], []
    for name in groups.unique(maintain_order=True):
        filled = ((groups == name) & values.is_not_null()).arg_true().to_numpy()
        after_gap = np.diff(rows[filled], prepend=rows[filled[0]]) > 1
        found = find_summaries(Evidence({0: values.gather(filled)}, [VALUE]), after_gap)
        if found.doubtful:
            numbers = tuple(rows[filled[sorted(found.doubtful | found.certain)]].tolist())
            question = Message("files.summary_cells", column=name, n=len(numbers), rows=numbers)
            answer = Reading(Message("files.means_subjects"), {"as_is": True})
            doubts.append(Doubt(question, None, numbers, (answer,)))
        elif found.certain:
            skipped = filled[sorted(found.certain)]
            kept[skipped] = False
            numbers = tuple(rows[skipped].tolist())
            notes.append(Message("files.cells_skipped", column=name, n=len(numbers), rows=numbers))
    return replace(stacked, doubts=(*stacked.doubts, *doubts)).only(kept, *notes)
