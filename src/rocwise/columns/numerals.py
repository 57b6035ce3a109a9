"""Numbers written as text."""

from itertools import combinations

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.column import LARGEST_EXACT, Column
from rocwise.columns.doubts import Doubt, Reading
from rocwise.columns.marks import (
    decimal_mark,
    first_true,
    parsed,
    refuse_doubtful_points,
    stored_numbers,
    without_marks,
)
from rocwise.columns.notations import case_matters, undress
from rocwise.columns.spelling import MISSING_WORDS
from rocwise.record import record
from rocwise.text import Message

_PLAINLY_MISSING = {word for word in MISSING_WORDS if "." not in word}
_MOST_SPELLINGS = 20

Positions = NDArray[np.uint32]


@record
class Numerals:
    """A column's numbers, and the positions of those that are limits."""

    values: NDArray[np.float64]  # "<45" is 45 here
    below: Positions
    above: Positions
    notes: tuple[Message, ...] = ()


def read_numerals(column: Column, text: pl.Series) -> Numerals:
    """Read every cell, or refuse the first that is no number."""
    values = parsed(text)
    words = _words(text, values)
    if column.decimal != "," and all(word.lower() in _PLAINLY_MISSING for word in words):
        refuse_doubtful_points(column, text, values, limits=pl.Series(dtype=pl.UInt32))
        none = np.empty(0, np.uint32)
        read = Numerals(values.to_numpy(), none, none)
    else:
        read = _dressed(column, text, values)
    _refuse_merged_integers(column, text, read.values)
    return read


def _words(text: pl.Series, plain: pl.Series) -> pl.Series | tuple[()]:
    """The different cells that are no plain numbers."""
    if plain.null_count() == text.null_count():
        return ()
    return text.filter(plain.is_null()).drop_nulls().unique()


def _dressed(column: Column, text: pl.Series, plain: pl.Series) -> Numerals:
    """Of a column in which some cells are more than `plain` numbers."""
    odd = undress(text, (plain.is_null() & text.is_not_null()).arg_true())
    below, above, percent = (odd["position"].filter(odd[x]) for x in ("below", "above", "percent"))
    limits = pl.concat([below, above])
    numerals = text.clone().scatter(odd["position"], odd["numeral"])
    stored = stored_numbers(column, plain)
    typed = numerals if stored is None else numerals.set(stored, None)

    notes = []
    if column.decimal == "," or odd["numeral"].str.contains(r",|\..*\.").any():
        mark = column.decimal or decimal_mark(column, typed)
        thousands = "," if mark == "." else "."
        read = parsed(without_marks(typed, mark))
        if (grouped := first_true(typed.str.contains(thousands, literal=True))) is not None:
            cell = column.cell(grouped)
            notes.append(Message("columns.thousands", column=column.title, cell=cell))
    else:
        read = parsed(typed)
        refuse_doubtful_points(column, numerals, plain, limits)
    if (unread := first_true(read.is_null() & typed.is_not_null())) is not None:
        raise column.refusal("columns.not_a_number", unread)

    values = (read if stored is None else plain.zip_with(stored, read)).to_numpy()
    notes += _shared_notation(column, odd, values, limits.to_numpy())
    if len(percent):
        values = _on_one_scale(column, values, percent.to_numpy())
        key = "columns.fractions" if column.percent == "fraction" else "columns.percentages"
        notes.append(Message(key, column=column.title))
    return Numerals(values, below.to_numpy(), above.to_numpy(), tuple(notes))


def _first_bare(values: NDArray[np.float64], *dressed: Positions) -> int | None:
    """The first number outside those positions. Zero is the same on any scale."""
    bare = np.abs(values) > 0
    bare[np.concatenate(dressed)] = False
    return int(bare.argmax()) if bare.any() else None


def _shared_notation(
    column: Column, odd: pl.DataFrame, values: NDArray[np.float64], limits: Positions
) -> list[Message]:
    """A unit, or the "1:" of a titre, can be set aside only if every measurement has it."""
    marked = odd.filter(pl.col("titre") | pl.col("unit").is_not_null())
    if marked.is_empty():
        return []
    positions = marked["position"].to_numpy()
    first, is_titre = int(positions[0]), marked["titre"][0]
    if _first_bare(values, positions, limits) is not None:
        raise column.refusal("columns.not_a_number", first)
    _refuse_mixed_units(column, marked)
    # Unless they are dilutions, 1/3 and 1/4 are fractions or dates.
    if is_titre and marked["cell"].str.contains("/").any():
        steps = np.log2(values[positions] / values[first])
        if (steps != np.round(steps)).any():
            raise column.refusal("columns.not_a_number", first)
    key = "columns.titres" if is_titre else "columns.unit"
    return [Message(key, column=column.title, cell=column.cell(first))]


def _refuse_mixed_units(column: Column, marked: pl.DataFrame) -> None:
    positions, units = marked["position"], marked["unit"]
    if (other := first_true(units.ne_missing(units[0]))) is not None:
        cell = column.cell(positions[0])
        raise column.refusal("columns.mixed_units", positions[other], other=cell)
    spellings = marked.select("numerator", "position").drop_nulls()
    spellings = spellings.filter(pl.col("numerator").is_first_distinct()).head(_MOST_SPELLINGS)
    for (first, earlier), (second, later) in combinations(spellings.rows(), 2):
        if case_matters(first, second):
            raise column.refusal("columns.mixed_units", later, other=column.cell(earlier))


def _on_one_scale(
    column: Column, values: NDArray[np.float64], percent: Positions
) -> NDArray[np.float64]:
    if column.percent == "fraction":
        fractions = values.copy()
        fractions[percent] = [float(f"{value / 100:.15g}") for value in values[percent]]
        return fractions
    if column.percent is None and (bare := _first_bare(values, percent)) is not None:
        cells = {"cell": column.cell(int(percent[0])), "other": column.cell(bare)}
        question = Message("columns.mixed_percentages", column=column.title, **cells)
        answers = (
            Reading(Message("columns.means_points"), {"percent": "points"}),
            Reading(Message("columns.means_fraction"), {"percent": "fraction"}),
        )
        raise column.ask([Doubt(question, column.title, column.row_numbers(percent), answers)])
    return values


def _refuse_merged_integers(column: Column, text: pl.Series, values: NDArray[np.float64]) -> None:
    if max(np.fmax.reduce(values, initial=0), -np.fmin.reduce(values, initial=0)) < LARGEST_EXACT:
        return
    large = np.flatnonzero(np.abs(values) >= LARGEST_EXACT)
    whole = text.gather(large).str.strip_chars().cast(pl.Int128, strict=False).drop_nulls()
    if whole.n_unique() > whole.cast(pl.Float64).n_unique():
        raise column.refusal("columns.integers_too_large", int(large[0]))
