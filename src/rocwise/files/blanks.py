"""Cells as text, with a null for each that is empty or says "missing"."""

import polars as pl

from rocwise.columns.spelling import MISSING_WORDS

_TEXT = pl.first().cast(pl.String).str.strip_chars()
PRESENT = pl.when(~_TEXT.str.to_lowercase().is_in(list(MISSING_WORDS))).then(_TEXT)


def evaluated(cells: pl.Series, expression: pl.Expr) -> pl.Series:
    """In one query. A chain of a Series' own methods makes one each, which a small file feels."""
    return cells.to_frame().select(expression).to_series()
