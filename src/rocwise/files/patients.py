"""Find the column that shows several rows to be one patient's."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import polars as pl

from rocwise.columns.names import (
    names_age,
    names_centres,
    names_identifiers,
    names_patients,
    names_rows,
    names_sex,
)
from rocwise.files.contents import WITNESSES, Contents
from rocwise.files.evidence import DATE
from rocwise.files.traits import SAMPLE, Traits, sample
from rocwise.record import record
from rocwise.text import Message

_MANY = 10
_PLENTY = 30  # more IDs than a study has diagnoses or wards
_CODE = r"^(?:\p{L}[^.,]*\d|0\d+|\d+[-_/]\d{3,})$"  # K07, 007 or 02-007


@record
class Repeats:
    """A column of IDs that repeat."""

    position: int
    certain: bool  # that they are patients' IDs


def find_repeats(contents: Contents) -> Repeats | None:
    """By name if that is plain. Otherwise by structure: a patient's rows agree in other columns."""
    names = contents.header.names
    if (position := patient_column(contents)) is not None:
        if _repeats(contents.series[position]):
            return _by_name(contents, position)
        if names_patients(names[position]):
            return None
    named = [position for position in islice(contents.series, WITNESSES) if names[position]]
    for place, position in enumerate(named):
        if contents.wanted and position in contents.kept:
            continue
        certain = _by_structure(contents, position, place)
        if certain is not None:
            # Beside another ID, codes further to the right may well be those of batches.
            has_rival = place > 1 and patient_column(contents) is not None
            return Repeats(position, certain and not has_rival)
    return None


def patient_column(contents: Contents) -> int | None:
    """The first column named as patients' IDs, or else as bare IDs. People's names come last."""
    found = [*_named(contents, names_patients), *_named(contents, names_rows)]
    if len(found) > 1:
        found.sort(key=lambda i: not _have_digits(sample(contents.series[i])))
    return next(iter(found), None)


def filled_down(contents: Contents) -> Contents:
    """An ID that is written in a patient's first row only, as merged cells are exported."""
    with_gaps = [i for i in contents.header.identifiers if contents.series[i].has_nulls()]
    if not with_gaps or (position := patient_column(contents)) not in with_gaps:
        return contents
    ids = contents.series[position]
    heads = int((ids.is_not_null() & ids.is_null().shift(-1)).sum())
    if heads < max(5, ids.count() / 3) or ids[0] is None or _repeats(ids):
        return contents
    filled = replace(contents, series={**contents.series, position: ids.forward_fill()})
    if not Traits(filled, position).agree():
        return contents
    note = Message("files.filled_down", column=contents.header.names[position])
    return replace(filled, notes=(*filled.notes, note))


def _named(contents: Contents, fits: Callable[[str], bool]) -> Iterator[int]:
    """Columns with such a name whose cells could be IDs, unlike "inpatient" or 12.5."""
    for position in contents.header.identifiers:
        if position in contents.series and fits(contents.header.names[position]):
            ids = sample(contents.series[position]).drop_nulls().unique()
            are_measured = ids.str.contains(r"^-?[0-9]*[.,][0-9]+$").sum() > len(ids) / 2
            if len(ids) >= (3 if _have_digits(ids) else _MANY) and not are_measured:
                yield position


def _have_digits(ids: pl.Series) -> bool:
    return bool(ids.str.contains(r"\d").sum() > ids.count() / 2)


def _repeats(cells: pl.Series) -> bool:
    start = sample(cells).drop_nulls()
    if start.n_unique() < len(start) or len(cells) <= SAMPLE:
        return start.n_unique() < len(start)
    # Sorting hashes is several times faster than counting distinct strings.
    hashes = np.sort(cells.drop_nulls().hash().to_numpy())
    return bool((hashes[1:] == hashes[:-1]).any())


def _keep_together(ids: pl.Series) -> bool:
    return len(ids.rle()) < 1.1 * ids.n_unique()


def _by_name(contents: Contents, position: int) -> Repeats | None:
    """Of a column that is named as IDs, and whose values repeat."""
    names, cells = contents.header.names, contents.series[position]
    ids, is_plain = sample(cells).drop_nulls(), names_patients(names[position])
    mostly_once, traits = ids.n_unique() > 0.8 * len(ids), Traits(contents, position)
    if not _have_digits(ids):
        if mostly_once and not traits.agree():
            return None  # namesakes
    elif cells.dtype == pl.String and not _repeats(cells.filter(cells.str.contains(r"\d"))):
        return None  # only a word such as "unknown" repeats
    if mostly_once or _keep_together(ids):
        return Repeats(position, True)
    # Each group or centre is often numbered from 1, and then a number has two sexes or centres.
    if traits.differ(names_sex) or traits.differ(names_centres):
        return Repeats(position, False) if is_plain else None
    if is_plain or traits.agree():
        return Repeats(position, True)
    return None if traits.ages_scatter() else Repeats(position, False)


def _by_structure(contents: Contents, position: int, place: int) -> bool | None:
    """Whether a column of any name is certainly patients' IDs, or only perhaps. None if not."""
    if place > 0 and contents.series[position].dtype.is_float():
        return None
    ids = sample(contents.series[position]).drop_nulls()
    distinct = ids.unique(maintain_order=True)
    size = len(distinct)
    # Unlike wards or batches, there are more patients than rows for each.
    if size < max(_MANY, math.sqrt(len(ids))) or size > 0.95 * len(ids) or DATE.match(ids[0]):
        return None
    traits = Traits(contents, position)
    is_named = names_identifiers(contents.header.names[position])
    if is_named or distinct.str.contains(_CODE).sum() > 0.9 * size:
        certain = _as_codes(ids, traits, is_first=place == 0)
    elif place == 0 and distinct.str.contains(r"^[0-9]{1,18}$").all():
        certain = _as_numbers(ids, traits)
    elif place <= 1 and distinct.str.contains(r"\p{L}").sum() > 0.8 * size:
        certain = _as_names(ids, traits)
    else:
        return None
    # A diagnosis or a ward also decides other columns, but holds both sexes and all ages.
    if certain is None or traits.differ(names_sex) or traits.ages_scatter():
        return None
    # A few codes with many rows each may be either, unless age or sex tells.
    is_like_patients = size >= _PLENTY or _have_few_rows(ids)
    return certain and (is_like_patients or traits.agree(names_age) or traits.agree(names_sex))


def _as_codes(ids: pl.Series, traits: Traits, is_first: bool) -> bool | None:
    """Patients' codes are issued in series or are long. Those of diagnoses are neither."""
    distinct = ids.unique()
    count_up = _count_up(distinct)
    if not traits.agree():
        return False if is_first and count_up and _keep_together(ids) else None
    if count_up or not is_first:
        return count_up or None
    are_long = distinct.str.contains(r"[0-9]{5}|[0-9][-_/][0-9]{3}").all()
    return bool(are_long or _are_balanced(ids) or traits.agree(names_age))


def _as_numbers(ids: pl.Series, traits: Traits) -> bool | None:
    """Unlike ages or scores, patients' numbers count up from 1, 101 or the like, or are long."""
    least = ids.cast(pl.Int64).to_numpy().min()
    are_issued = least > 9999 or (least % 100 <= 1 and _count_up(ids.unique()))
    return _keep_together(ids) if are_issued and traits.agree() else None


def _as_names(ids: pl.Series, traits: Traits) -> bool | None:
    """Words are more often a diagnosis than a person's name, so they need more evidence."""
    if traits.agree(names_age):
        return True
    return False if _have_few_rows(ids) and _keep_together(ids) and traits.agree() else None


def _count_up(distinct: pl.Series) -> bool:
    """Whether the numbers that end the IDs leave few gaps, in one series or in several from 1."""
    parts = distinct.str.extract_groups(r"^(?<prefix>.*?)(?<number>[0-9]{1,18})$").struct.unnest()
    parts = parts.drop_nulls().cast({"number": pl.Int64})
    numbers, room = parts["number"].to_numpy(), 1.5 * len(distinct)
    if len(numbers) <= 0.9 * len(distinct) or np.ptp(numbers) >= room:
        return False
    number = pl.col("number")
    spans = parts.group_by("prefix").agg(number.max() - number.min())["number"]
    return bool(len(spans) == 1 or (numbers.min() % 100 <= 1 and spans.sum() < room))


def _have_few_rows(ids: pl.Series) -> bool:
    return 3 * ids.n_unique() >= len(ids) or _are_balanced(ids)


def _are_balanced(ids: pl.Series) -> bool:
    """Whether every ID has as many rows as any other, as by a study's design."""
    return ids.unique_counts().n_unique() == 1
