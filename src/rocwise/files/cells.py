"""One of a file's columns as a `Column`, and as a typed polars Series."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from rocwise.columns import Column, labels, scores
from rocwise.columns.spelling import DASHES, MISSING_WORDS, label_key
from rocwise.columns.taking import from_polars
from rocwise.files.contents import UNCALCULATED, Contents
from rocwise.files.options import Options
from rocwise.text import InputError


def column_at(contents: Contents, position: int, options: Options) -> Column:
    """The cells, with all that the file and the user say about how to read them."""
    header = contents.header
    name = header.names[position]
    if position in contents.unreadable:
        raise InputError("files.unreadable", column=name, reason=contents.unreadable[position])
    value_labels = contents.value_labels.get(position, {})
    keys = set(map(label_key, options.missing))
    codes = [code for code, label in value_labels.items() if label_key(label) in keys]
    series = blanked(contents.series[position], (*options.missing, *codes))
    if header.sheet is not None and (formulas := series == UNCALCULATED).any():
        row = int(contents.rows[formulas.arg_true()[0]])
        raise InputError("files.uncalculated", column=name, row=row)
    if position in contents.shown_as_percent:
        series = _as_shown(series, pl.Series(contents.shown_as_percent[position]))
    column, encoding = from_polars(series.alias(name), name), header.encoding or "utf-8"
    is_guessed = not options.encoding and not encoding.lower().startswith("utf")
    return replace(
        column,
        rows=contents.rows,
        label=contents.variable_labels.get(position),
        guessed_encoding=encoding if is_guessed else None,
        decimal=column.decimal or options.decimal,
        percent=options.percent,
        may_hold_codes=not options.as_is,
        comma_locale=header.delimiter == ";",
        stored_as_number=contents.stored_as_number.get(position),
        value_labels=value_labels,
    )


def typed_at(contents: Contents, position: int, options: Options) -> pl.Series:
    """Numbers as numbers, wherever that loses nothing."""
    try:
        column = replace(column_at(contents, position, options), may_hold_codes=False)
    except InputError:  # dates, say
        return contents.series[position]
    if column.value_labels:
        groups = labels(column)
        return pl.Series([*groups.names, None], dtype=pl.String).gather(groups.codes)
    if isinstance(column.cells, np.ndarray) or column.grades:
        return blanked(contents.series[position], options.missing)
    # As numbers, these would lose their leading zeros, their last digits or their "1:".
    if not column.cells.str.contains(r"^0[0-9]+$|^[0-9]{16,}$|^1[:/]").any():
        with suppress(InputError):
            read = scores(column)
            if read.below is None and read.above is None and not read.grades:
                numbers = pl.Series(read.values, nan_to_null=True)
                whole = numbers.cast(pl.Int64, strict=False)
                return whole if whole.eq_missing(numbers).all() else numbers
    return blanked(column.cells, tuple(MISSING_WORDS))


def _as_shown(series: pl.Series, percent: pl.Series) -> pl.Series:
    """Among other numbers, a cell formatted as 12% is that text, as it would be in a CSV file."""
    stored = series.cast(pl.Float64, strict=False)
    percent &= stored.is_not_null()
    others = series.filter(~percent & stored.ne_missing(0))
    if not percent.any() or not others.str.contains(r"^[-+]?[.,]?\d").any():
        return series
    shown = [f"{100 * value:.15g}%" for value in stored.filter(percent)]
    return series.clone().scatter(percent.arg_true(), shown)


def blanked(series: pl.Series, words: tuple[str, ...]) -> pl.Series:
    """With nulls for the words: 999 is also 999.0, and "ND" is also " nd"."""
    if not words:
        return series
    keys = pl.Series(list(map(label_key, words)), dtype=pl.String)
    numbers = keys.cast(pl.Float64, strict=False).drop_nulls()
    if series.dtype.is_numeric():
        if series.dtype.is_integer():
            numbers = numbers.filter(numbers == numbers.floor())
        found = series.is_in(numbers.cast(series.dtype, strict=False).implode())
    elif series.dtype in (pl.String, pl.Categorical, pl.Enum):
        text = series.cast(pl.String).str.normalize("NFKC").str.to_lowercase()
        text = text.str.replace_all(r"\s", "").str.replace_all(f"[{DASHES}]", "-")
        value = text.str.replace(",00?$", "").cast(pl.Float64, strict=False)
        found = text.is_in(keys.implode()) | value.is_in(numbers.implode())
    else:
        return series
    return pl.select(pl.when(~found.fill_null(False)).then(series)).to_series()
