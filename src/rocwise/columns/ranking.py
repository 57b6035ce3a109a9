"""A column as scores: numbers, values beyond a detection limit, or ordered grades."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from rocwise.columns.codes import doubtful_codes
from rocwise.columns.column import LARGEST_EXACT, Column
from rocwise.columns.distinct import Label, distinct_labels, first_row, matching, rows_holding
from rocwise.columns.sides import several
from rocwise.columns.spelling import label_key, listed, reading_order, spell
from rocwise.record import record
from rocwise.text import InputError, Message

if TYPE_CHECKING:
    import polars as pl

    from rocwise.columns.numerals import Numerals

_MOST_GRADES = 1000


@record
class Scores:
    """A column's values as floats in their order, and what they stand for."""

    values: NDArray[np.floating[Any]]  # NaN is missing; may be the caller's own array
    grades: tuple[str, ...] = ()  # what the values 0, 1, 2... stand for
    below: float | None = None  # "<45" is the float just under this limit
    above: float | None = None
    notes: tuple[Message, ...] = ()


def scores(column: Column, order: Sequence[Any] | None = None) -> Scores:
    """Read a column as scores.

    Parameters
    ----------
    column : Column
        Numbers, numbers as a laboratory writes them, or grades.
    order : sequence, optional
        Grades from lowest to highest. A column of measurements has no use for it.

    Returns
    -------
    Scores

    Examples
    --------
    >>> from rocwise.columns import take
    >>> scores(take(["1:40", "1:160"], None, "titre")).values.tolist()
    [40.0, 160.0]
    >>> scores(take(["++", "-", "±"], None, "protein")).grades
    ('-', '±', '++')
    """
    grades = tuple(map(spell, several(order)))
    if grades and (graded := _by_order(column, grades)) is not None:
        return graded
    if column.grades:
        return _by_category(column)
    if isinstance(column.cells, np.ndarray):
        values = _floats(column, column.cells)
        read = Scores(values, notes=_labelled_codes(column, values))
    else:
        read = _of_text(column, column.cells)
    if column.may_hold_codes and (doubt := doubtful_codes(column, read.values)):
        raise column.ask([doubt])
    return read


def _of_text(column: Column, text: "pl.Series") -> Scores:
    from rocwise.columns.notations import plus_grades
    from rocwise.columns.numerals import read_numerals

    try:
        numerals = read_numerals(column, text)
    except InputError as error:
        if error.code != "not_a_number" or not (strengths := plus_grades(column, text)):
            raise
        names = {strength: label.name for label, strength in strengths.items()}
        scale = sorted(names)
        ranks = {label: scale.index(strength) for label, strength in strengths.items()}
        return Scores(_ranked(column, ranks), tuple(names[strength] for strength in scale))
    return _with_limits(column, numerals)


def _floats(column: Column, cells: NDArray[Any]) -> NDArray[np.floating[Any]]:
    is_kept = cells.dtype in (np.float16, np.float32, np.float64)
    values = cells if is_kept else cells.astype(np.float64)
    wide = cells.dtype.kind != "f" and cells.dtype.itemsize == 8
    if wide and max(values.max(initial=0), -values.min(initial=0)) >= LARGEST_EXACT:
        present = cells if column.absent is None else cells[~column.absent]
        if len(np.unique(present.astype(np.float64))) < len(np.unique(present)):
            raise column.refusal("columns.integers_too_large", int(np.abs(values).argmax()))
    return values if column.absent is None else np.where(column.absent, np.nan, values)


def _labelled_codes(column: Column, values: NDArray[np.floating[Any]]) -> tuple[Message, ...]:
    """A label on a few values only, as in 999 = "not done", may mark them as no measurement."""
    if not column.value_labels:
        return ()
    codes = [spell(value) for value in np.unique(values[~np.isnan(values)])]
    named = [
        f"{code} = {column.value_labels[code]}" for code in codes if code in column.value_labels
    ]
    if len(named) in (0, len(codes)):
        return ()
    return (Message("columns.labelled_codes", column=column.title, codes=listed(named)),)


def _by_order(column: Column, grades: tuple[str, ...]) -> Scores | None:
    """None for a column that these grades are not meant for."""
    if len(set(map(label_key, grades))) < len(grades):
        raise InputError("columns.repeated_grade", grades=listed(grades))
    if len(set(column.cells[: 2 * _MOST_GRADES])) > max(_MOST_GRADES, len(grades)):
        return None
    labels = distinct_labels(column)
    ranks = {label: rank for rank, grade in enumerate(grades) for label in matching(grade, labels)}
    strays = [label for label in labels if label not in ranks and not label.means_missing]
    if not strays:
        return Scores(_ranked(column, ranks), grades) if ranks else None
    # A measured 0 is not the "0" of the scale 0, 1+, 2+.
    by_chance = all(_is_number(label.name) for label in ranks) and not all(map(_is_number, grades))
    if (not ranks or by_chance) and (column.grades or any(_is_number(s.code) for s in strays)):
        return None
    position = min(first_row(column, label) for label in strays[:_MOST_GRADES])
    raise column.refusal("columns.not_a_grade", position, grades=listed(grades))


def _is_number(text: str) -> bool:
    return bool(np.isfinite(reading_order(text.strip("<>%").replace(",", ""))[0]))


def _by_category(column: Column) -> Scores:
    """The categories are the user's own, so "a" and "A" are two grades, and "NA" is one."""
    if isinstance(column.cells, np.ndarray):
        ranks = {x: column.grades.index(spell(x.cells[0])) for x in distinct_labels(column)}
        return Scores(_ranked(column, ranks), column.grades)
    by_name = {grade.strip(): float(rank) for rank, grade in enumerate(column.grades)}
    ranked = column.cells.str.strip_chars().replace_strict(by_name, default=np.nan)
    return Scores(ranked.to_numpy(), column.grades)


def _ranked(column: Column, ranks: dict[Label, int]) -> NDArray[np.float64]:
    values = np.full(len(column), np.nan)
    for label, rank in ranks.items():
        values[rows_holding(column, label)] = rank
    return values


def _with_limits(column: Column, numerals: "Numerals") -> Scores:
    """Tie the cells beyond each limit at that end, if no other cell could lie among them."""
    if not len(numerals.below) and not len(numerals.above):
        return Scores(numerals.values, notes=numerals.notes)
    values, notes = numerals.values.copy(), list(numerals.notes)
    limits: dict[str, float] = {}
    for end, key, positions, sign in (
        ("below", "columns.below_limit", numerals.below, 1),
        ("above", "columns.above_limit", numerals.above, -1),
    ):
        if not len(positions):
            continue
        signed = sign * numerals.values
        widest = int(positions[signed[positions].argmax()])
        among = signed < signed[widest]
        among[positions] = False
        if among.any():
            raise column.refusal(
                "columns.unknown_order", widest, other=column.cell(int(among.argmax()))
            )
        limit = limits[end] = float(numerals.values[widest])
        values[positions] = np.nextafter(limit, -sign * np.inf)
        notes.append(Message(key, column=column.title, n=len(positions), limit=spell(limit)))
    return Scores(values, (), limits.get("below"), limits.get("above"), tuple(notes))
