"""Choose the rows to analyse: not the summaries, nor those that the user leaves out."""

import math
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from rocwise.columns import Column, Doubt, Reading
from rocwise.columns.column import Mask
from rocwise.columns.distinct import distinct_labels, matching, rows_holding
from rocwise.columns.label_errors import absent_label
from rocwise.columns.sides import several
from rocwise.columns.spelling import listed, name_key, shortened, spell
from rocwise.files.body import pointed_at
from rocwise.files.contents import WITNESSES, Contents
from rocwise.files.evidence import Evidence
from rocwise.files.patients import find_repeats
from rocwise.files.summaries import find_summaries
from rocwise.text import InputError, Message

_LONG = 50_000  # rows; a longer table is searched only if its end looks odd
_END = 1000
_RANGE = re.compile(r"([1-9][0-9]{0,11})(?:[-~〜]([1-9][0-9]{0,11}))?")
_MOST_SKIPPED = 1_000_000
_FEW_KINDS = 24  # of row, as from a rating in two classes; so few repeat in any order
_MOST_COMPARED = 20_000  # rows


def row_numbers(given: Any) -> tuple[int, ...]:
    """From numbers, or from text such as "2-9,43"."""
    words = [word for item in several(given) for word in re.split(r"[,，、\s]+", spell(item))]
    rows: set[int] = set()
    for word in filter(None, words):
        found = _RANGE.fullmatch(name_key(word))
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not span:
            raise InputError("files.not_a_row", value=shortened(word))
        if len(rows) + len(span) > _MOST_SKIPPED:
            raise InputError("files.too_many_skipped", limit=_MOST_SKIPPED)
        rows.update(span)
    return tuple(sorted(rows))


def conditions(where: Any) -> dict[str, list[str]]:
    """The accepted values of each column, from a mapping or from texts such as "test=A"."""
    if isinstance(where, Mapping):
        pairs = [(str(name), value) for name in where for value in several(where[name]) or [""]]
    else:
        pairs = [str(text).partition("=")[::2] for text in several(where)]
    accepted: dict[str, list[str]] = {}
    for name, value in pairs:
        if not name.strip() or not spell(value):
            raise InputError("files.not_a_condition", value=shortened(name))
        accepted.setdefault(name.strip(), []).append(spell(value))
    return accepted


def holding(column: Column, values: Iterable[str]) -> Mask:
    """The rows that have one of the values. A value that no row has is refused."""
    labels, rows = distinct_labels(column), np.zeros(len(column), np.bool_)
    for value in values:
        if not (found := matching(value, labels)):
            raise absent_label(column, labels, value)
        for label in found:
            rows |= rows_holding(column, label)
    return rows


def without_skipped(contents: Contents, skipped: Collection[int]) -> Contents:
    """Leave out the rows that the user named by their numbers."""
    if not skipped:
        return contents
    found = np.isin(contents.rows, list(skipped))
    rows, named = np.asarray(contents.rows)[found].tolist(), set(skipped)
    # A range may pass over empty rows, but one that starts or ends on none was miscounted.
    ends = {row for row in named if not {row - 1, row + 1} <= named}
    if absent := sorted(ends - set(rows)):
        raise InputError("files.no_such_rows", rows=listed(absent), n=len(absent))
    note = Message("files.rows_skipped", n=len(rows), rows=listed(rows))
    return contents.only(~found, note)


def without_summaries(contents: Contents, skipped: Collection[int]) -> Contents:
    """Leave out the rows that are certainly summaries, and record a doubt for those that may be."""
    series, names = dict(islice(contents.series.items(), 2 * WITNESSES)), contents.header.names
    if len(contents.rows) > _LONG:
        end = Evidence({position: cells.tail(_END) for position, cells in series.items()}, names)
        if not end.odd[-1] or end.odd.mean() > 0.02:
            return contents
    evidence, rows = Evidence(series, names), np.asarray(contents.rows)
    places = rows - np.searchsorted(sorted(skipped), rows)  # a skipped row leaves no gap
    found = find_summaries(evidence, np.diff(places, prepend=places[0]) > 1)

    def numbers(positions: Collection[int]) -> tuple[int, ...]:
        return tuple(rows[sorted(positions)].tolist())

    def cells(positions: Collection[int]) -> list[Message | str]:
        leads = {}
        for row in sorted(positions):
            filled = filter(None, (evidence.cell(position, row) for position in series))
            leads[int(rows[row])] = evidence.label(row) or next(filled, "")
        return pointed_at(leads)

    if found.unproven:
        # By number only: a report must not show what may be a patient's name.
        odd = numbers(found.unproven)
        note = Message("files.odd_subjects", n=len(odd), rows=listed(odd))
        contents = replace(contents, notes=(*contents.notes, note))
    if found.doubtful:
        question = Message("files.summary_rows", cells=cells(found.doubtful))
        answers = (
            Reading(Message("files.means_summaries"), {"skip_rows": list(numbers(found.doubtful))}),
            Reading(Message("files.means_subjects"), {"as_is": True}),
        )
        doubt = Doubt(question, None, numbers(found.doubtful), answers)
        contents = replace(contents, doubts=(doubt,))
    if not found.certain:
        return contents
    kept = np.ones(len(rows), np.bool_)
    kept[list(found.certain)] = False
    note = Message("files.summaries_skipped", n=len(found.certain), cells=cells(found.certain))
    return replace(contents.only(kept, note), summaries=numbers(found.certain))


def with_copies_in_doubt(contents: Contents) -> Contents:
    """Record a doubt if rows seem to have been pasted twice, and no IDs account for them."""
    if not 0 < len(contents.rows) <= _MOST_COMPARED:
        return contents
    # A column without a name, in which R and pandas number the rows, does not tell them apart.
    positions = {*islice(contents.series, 2 * WITNESSES), *contents.kept[-WITNESSES:]}
    named = {str(i): contents.series[i] for i in positions if contents.header.names[i]}
    hashes = pl.DataFrame(named).hash_rows()
    if hashes.n_unique() == len(hashes):
        return contents
    if math.prod(cells.n_unique() for cells in named.values()) <= _FEW_KINDS:
        return contents
    from rocwise.files.copies import doubtful_copies

    doubt = doubtful_copies(hashes.to_numpy(), np.asarray(contents.rows))
    if doubt is None or find_repeats(contents):
        return contents
    return replace(contents, doubts=(*contents.doubts, doubt))
