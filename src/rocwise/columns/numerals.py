"""Numbers written as text. The decimal mark is decided for a whole column, never for one cell."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocwise.columns.column import LARGEST_EXACT, Column
from rocwise.columns.spelling import DASHES, INVISIBLE, MISSING_WORDS
from rocwise.text import Message

# Not NFKC, which would turn 10² into 102.
_NARROW = (
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict.fromkeys(DASHES, "-")
    | dict.fromkeys(INVISIBLE, "")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | {"’": "'", "∞": "inf", "﹤": "<", "﹥": ">", "。": "."}
)
_BELOW = r"^(?:<=?|[≤≦⩽]|小于等于|小于|低于)\s*|\s*(?:未満|未满|以下)$"
_ABOVE = r"^(?:>=?|[≥≧⩾]|大于等于|大于|高于)\s*|\s*(?:以上|超)$"
_FLAG = r"([^↑↓\s])\s*[↑↓]+$"  # a laboratory's mark for a value outside its reference range
_SPACED = r"^[+-]?[1-9][0-9]{0,2}(?:[ '][0-9]{3})+(?:[.,][0-9]*)?$"
_EITHER_WAY = r"^[+-]?[1-9][0-9]{0,2}[%s][0-9]{3}$"
_SAMPLE = 1000

Positions = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Numerals:
    values: NDArray[np.float64]  # "<45" is 45 here
    below: Positions
    above: Positions
    notes: tuple[Message, ...]


def read_numerals(column: Column, text: pl.Series) -> Numerals:
    values = _floats(text)
    odd = _undress(text, (values.is_null() & text.is_not_null()).arg_true())
    below, above, percent = (odd["position"].filter(odd[x]) for x in ("below", "above", "percent"))
    numerals = text.clone().scatter(odd["position"], odd["numeral"]) if len(odd) else text
    stored = None if column.stored_as_number is None else pl.Series(column.stored_as_number)
    if stored is not None:
        stored &= values.is_not_null()
        numerals = numerals.set(stored, None)

    notes = []
    if column.decimal == "," or odd["numeral"].str.contains(r",|\..*\.").any():
        mark = column.decimal or _decimal_mark(column, numerals)
        thousands = "," if mark == "." else "."
        read = _floats(_without_marks(numerals, mark))
        if (grouped := _first(numerals.str.contains(thousands, literal=True))) is not None:
            cell = column.cell(grouped)
            notes.append(Message("columns.thousands", column=column.title, cell=cell))
    else:
        read = _floats(numerals) if len(odd) or stored is not None else values
        if column.decimal is None:
            _refuse_doubtful_points(column, numerals, pl.concat([below, above]))
    if (unread := _first(read.is_null() & numerals.is_not_null())) is not None:
        raise column.refusal("not_a_number", unread)

    array = (read if stored is None else values.zip_with(stored, read)).to_numpy()
    _refuse_merged_integers(column, text, array)
    if len(percent):
        _refuse_mixed_percentages(column, array, percent.to_numpy())
        notes.append(Message("columns.percentages", column=column.title))
    return Numerals(array, below.to_numpy(), above.to_numpy(), tuple(notes))


def _floats(text: pl.Series) -> pl.Series:
    parse = pl.first().cast(pl.Float64, strict=False)
    return text.to_frame().lazy().select(parse).collect().to_series()  # lazily, for all cores


def _first(found: pl.Series) -> int | None:
    return int(found.arg_true()[0]) if found.any() else None


def _undress(text: pl.Series, positions: pl.Series) -> pl.DataFrame:
    """Take limits, flags, percent signs and spaces off the cells that are not plain numbers."""
    cell, numeral = pl.col("cell"), pl.col("numeral")
    bare = cell.str.replace(f"{_BELOW}|{_ABOVE}", "")
    return (
        pl.LazyFrame({"position": positions, "cell": text.gather(positions)})
        .with_columns(cell.str.replace_many(_NARROW).str.strip_chars().str.to_lowercase())
        .with_columns(cell.str.replace(_FLAG, "${1}"))
        .with_columns(
            below=cell.str.contains(_BELOW),
            above=cell.str.contains(_ABOVE),
            percent=bare.str.ends_with("%"),
            numeral=bare.str.replace(r"\s*%$", "").str.strip_prefix("'"),
        )
        .with_columns(
            numeral=pl.when(cell.is_in(list(MISSING_WORDS)))
            .then(None)
            .when(numeral.str.contains(_SPACED))
            .then(numeral.str.replace_all("[ ']", ""))
            .when(numeral.str.contains("nan"))  # "<NaN" is no limit
            .then(cell)
            .otherwise(numeral)
        )
        .collect()
    )


def _fits(numerals: pl.Series, mark: str) -> pl.Series:
    thousands = "," if mark == "." else "."
    whole = f"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+)"
    return numerals.str.contains(
        f"(?i)^[+-]?(?:{whole}(?:[{mark}][0-9]*)?(?:e[+-]?[0-9]+)?|inf|infinity|nan)$"
    )


def _without_marks(numerals: pl.Series, mark: str) -> pl.Series:
    plain = numerals.str.replace_many({".": "", ",": ""} | {mark: "."})
    return plain.set(~_fits(numerals, mark).fill_null(True), None)


def _decimal_mark(column: Column, numerals: pl.Series) -> str:
    """Of a column that has commas, or two points in one cell."""
    point, comma = _fits(numerals, "."), _fits(numerals, ",")
    if (unread := _first(~point & ~comma)) is not None:
        raise column.refusal("not_a_number", unread)
    needs_point, needs_comma = _first(~comma), _first(~point)
    if needs_point is not None and needs_comma is not None:
        raise column.refusal("mixed_decimals", needs_comma, other=column.cell(needs_point))
    mark, thousands = ".," if needs_comma is None else ",."
    doubtful = _first(numerals.str.contains(_EITHER_WAY % thousands))
    undecided = needs_point is None and needs_comma is None
    # Beside 0.512, "1,234" is as likely a slip of the finger as a thousand.
    if doubtful is not None and (undecided or numerals.str.contains(f"[{mark}][0-9]{{3}}$").any()):
        raise column.refusal("ambiguous_decimal", doubtful)
    return mark


def _refuse_doubtful_points(column: Column, numerals: pl.Series, limits: pl.Series) -> None:
    """A point is a decimal mark, except perhaps in 987 beside 1.234, or in a European file."""
    for part in (numerals.head(_SAMPLE), numerals):
        pointed = part.str.contains(".", literal=True)
        if not part.filter(pointed).str.contains(_EITHER_WAY % ".").all():
            return
    if (doubtful := _first(pointed)) is None:
        return
    whole = numerals.str.contains(r"^[+-]?[1-9][0-9]*$").scatter(limits, False)
    if numerals.filter(whole).str.contains("[0-9]{4}").any():
        return  # thousands are not marked here
    if column.comma_locale or whole.any():
        raise column.refusal("ambiguous_decimal", doubtful)


def _refuse_merged_integers(column: Column, text: pl.Series, values: NDArray[np.float64]) -> None:
    if max(np.fmax.reduce(values, initial=0), -np.fmin.reduce(values, initial=0)) < LARGEST_EXACT:
        return
    large = np.flatnonzero(np.abs(values) >= LARGEST_EXACT)
    whole = text.gather(large).str.strip_chars().cast(pl.Int128, strict=False).drop_nulls()
    if whole.n_unique() > whole.cast(pl.Float64).n_unique():
        raise column.refusal("integers_too_large", int(large[0]))


def _refuse_mixed_percentages(
    column: Column, values: NDArray[np.float64], percent: Positions
) -> None:
    bare = np.abs(values) > 0
    bare[percent] = False
    if bare.any():
        other = column.cell(int(bare.argmax()))
        raise column.refusal("mixed_percentages", int(percent[0]), other=other)
