"""The decimal mark, which is decided for a whole column and never for one cell."""

import numpy as np
import polars as pl

from rocwise.columns.column import Column
from rocwise.columns.doubts import Doubt, DoubtError, Reading
from rocwise.text import Message

_EITHER_WAY = r"^[+-]?[1-9][0-9]{0,2}[%s][0-9]{3}$"
NEVER_THOUSANDS = r"^-?0\.|\.(?:[0-9]{1,2}|[0-9]{4,})$"
_SAMPLE = 1000
_LONG = 100_000


def parsed(text: pl.Series) -> pl.Series:
    """Floats, with a null for each cell that is not a plain number."""
    if len(text) < _LONG:
        return text.cast(pl.Float64, strict=False)
    parse = pl.first().cast(pl.Float64, strict=False)
    return text.to_frame().lazy().select(parse).collect().to_series()  # lazily, for all cores


def stored_numbers(column: Column, plain: pl.Series) -> pl.Series | None:
    """The cells that were numbers before they were text, if the column has any."""
    if column.stored_as_number is None:
        return None
    return pl.Series(column.stored_as_number) & plain.is_not_null()


def first_true(found: pl.Series) -> int | None:
    """The position of the first true value."""
    return int(found.arg_true()[0]) if found.any() else None


def _fits(numerals: pl.Series, mark: str) -> pl.Series:
    thousands = "," if mark == "." else "."
    whole = f"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+)"
    return numerals.str.contains(
        f"(?i)^[+-]?(?:{whole}(?:[{mark}][0-9]*)?(?:e[+-]?[0-9]+)?|inf|infinity|nan)$"
    )


def without_marks(numerals: pl.Series, mark: str) -> pl.Series:
    """With a point for the decimal mark, and a null where the marks are misplaced."""
    plain = numerals.str.replace_many({".": "", ",": ""} | {mark: "."})
    return plain.set(~_fits(numerals, mark).fill_null(True), None)


def decimal_mark(column: Column, numerals: pl.Series) -> str:
    """Of a column that has commas, or two points in one cell."""
    point, comma = _fits(numerals, "."), _fits(numerals, ",")
    if (unread := first_true(~point & ~comma)) is not None:
        raise column.refusal("columns.not_a_number", unread)
    needs_point, needs_comma = first_true(~comma), first_true(~point)
    if needs_point is not None and needs_comma is not None:
        raise column.refusal("columns.mixed_decimals", needs_comma, other=column.cell(needs_point))
    mark, thousands = ".," if needs_comma is None else ",."
    doubtful = first_true(numerals.str.contains(_EITHER_WAY % thousands))
    undecided = needs_point is None and needs_comma is None
    # Beside 0.512, "1,234" is as likely a slip of the finger as a thousand.
    if doubtful is not None and (undecided or numerals.str.contains(f"[{mark}][0-9]{{3}}$").any()):
        raise _which_mark(column, numerals.str.contains(_EITHER_WAY % thousands))
    return mark


def refuse_doubtful_points(
    column: Column, numerals: pl.Series, plain: pl.Series, limits: pl.Series
) -> None:
    """A point is a decimal mark, except perhaps in 987 beside 1.234, or in a European file."""
    if column.decimal is not None:
        return
    stored = stored_numbers(column, plain)
    typed = numerals if stored is None else numerals.set(stored, None)
    if typed.head(_SAMPLE).str.contains(NEVER_THOUSANDS).any():
        return
    pointed = typed.str.contains(".", literal=True)
    if not pointed.any() or not typed.filter(pointed).str.contains(_EITHER_WAY % ".").all():
        return
    whole = typed.str.contains(r"^[+-]?[1-9][0-9]*$").scatter(limits, False)
    if typed.filter(whole).str.contains("[0-9]{4}").any():
        return  # thousands are not marked here
    if column.comma_locale or whole.any():
        raise _which_mark(column, pointed)
    if stored is not None and stored.any():
        numbers = np.abs(plain.filter(stored).to_numpy())
        as_decimals = np.abs(parsed(typed.filter(pointed)).to_numpy())
        nearer_as_thousands = np.median(numbers) > 30 * np.median(as_decimals)
        if nearer_as_thousands or (numbers == np.round(numbers)).all():
            raise _which_mark(column, pointed)


def _which_mark(column: Column, doubtful: pl.Series) -> DoubtError:
    positions = doubtful.arg_true().to_numpy()
    cell = column.cell(int(positions[0]))
    question = Message("columns.ambiguous_decimal", column=column.title, cell=cell)
    answers = (
        Reading(Message("columns.means_point"), {"decimal": "."}),
        Reading(Message("columns.means_comma"), {"decimal": ","}),
    )
    return column.ask([Doubt(question, column.title, column.row_numbers(positions), answers)])
