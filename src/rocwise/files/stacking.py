"""A column for each group, as GraphPad Prism keeps data, to a row for each subject."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from rocwise.columns.column import Mask
from rocwise.files.contents import Contents
from rocwise.text import InputError

GROUP, VALUE = "group", "value"


def stack(contents: Contents, positions: Sequence[int]) -> Contents:
    """Empty cells under a column's last value are no subjects. Those above it are missing."""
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
