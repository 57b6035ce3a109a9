"""What one column seems to hold."""

import re
from dataclasses import dataclass, replace

import numpy as np

from rocwise.columns import Column, Doubt, DoubtError, scores
from rocwise.columns.distinct import distinct_labels, empty_rows, rows_holding
from rocwise.columns.names import names_rows
from rocwise.columns.sides import CASE, inferred_sides
from rocwise.files.blanks import PRESENT, evaluated
from rocwise.files.evidence import DATE
from rocwise.files.headers import is_numeral
from rocwise.text import InputError, Message

_KINDS = {
    "numbers": Message("files.kind_numbers"),
    "grades": Message("files.kind_grades"),
    "classes": Message("files.kind_classes"),
    "categories": Message("files.kind_categories"),
    "identifiers": Message("files.kind_identifiers"),
    "dates": Message("files.kind_dates"),
    "text": Message("files.kind_text"),
    "empty": Message("files.kind_empty"),
    "unusable": Message("files.kind_unusable"),
}
_NUMBER = re.compile(r"\W{0,3}\d")
_PLUS = re.compile("[+＋]")
_FEW = 10
_SAMPLE = 40


@dataclass(frozen=True)
class ColumnSurvey:
    """What a column seems to hold.

    Attributes
    ----------
    name : str
    code : str
        Its kind: numbers, grades, classes, categories, identifiers, dates, text, empty or unusable.
    n_missing : int
    labels : tuple of str
        The values of a column that has ten at most.
    counts : tuple of int
        The number of rows with each of those.
    positive : str or None
        Of two classes, the one that says it is positive.
    problem : Message or None
        Why it would be refused.
    doubts : tuple of Doubt
        What would be asked if it were used as a score.
    notes : tuple of Message
    label : str or None
        The variable's label in an SPSS, Stata or SAS file.
    """

    name: str
    code: str
    n_missing: int
    labels: tuple[str, ...] = ()
    counts: tuple[int, ...] = ()
    positive: str | None = None
    problem: Message | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Message, ...] = ()
    label: str | None = None

    @property
    def kind(self) -> Message:
        """The kind, in words."""
        return _KINDS[self.code]


def describe(column: Column, named_as_ids: bool) -> ColumnSurvey:
    """Say what kind of column this is, and what would stop its use."""
    sample, n_missing, n_distinct = _overview(column)
    n = len(column) - n_missing
    found = ColumnSurvey(column.title, "empty", n_missing, label=column.label)
    if not n:
        return found
    if sample and 2 * sum(bool(DATE.match(cell)) for cell in sample) > len(sample):
        return replace(found, code="dates")
    if named_as_ids and (n_distinct > 2 or names_rows(column.title)):  # "patient" may be 1 or 0
        return replace(found, code="identifiers")
    if n_distinct <= 4 * _FEW:
        found = _with_labels(found, column, n)
    if len(found.labels) == 2:
        return replace(found, code="classes")
    if found.labels and set(found.labels) <= set(column.value_labels.values()):
        return replace(found, code="categories")
    words = replace(
        found, code="categories" if found.labels else "identifiers" if n_distinct == n else "text"
    )
    are_numbers = not sample or 2 * sum(bool(_NUMBER.match(x)) for x in sample) > len(sample)
    if not (are_numbers or column.grades or _PLUS.search("".join([*sample, *found.labels]))):
        return words
    try:
        read = scores(column)
    except DoubtError as error:
        return replace(found, code="numbers", doubts=error.doubts)
    except InputError as error:
        are_numerals = not sample or any(is_numeral(cell.split()[0]) for cell in sample)
        return replace(found, code="numbers", problem=error.message) if are_numerals else words
    if n > _FEW and np.array_equal(read.values, np.arange(n) + read.values[0]):
        return replace(found, code="identifiers")
    return replace(found, code="grades" if read.grades else "numbers", notes=read.notes)


def _overview(column: Column) -> tuple[list[str], int, int]:
    """Some of the text cells, the number of missing cells, and that of different ones."""
    if isinstance(column.cells, np.ndarray):
        empty = empty_rows(column)
        numbers = column.cells if empty is None else column.cells[~empty]
        return [], len(column) - len(numbers), len(np.unique(numbers))
    text = evaluated(column.cells, PRESENT.drop_nulls())
    return text.head(_SAMPLE).to_list(), len(column) - len(text), text.n_unique()


def _with_labels(found: ColumnSurvey, column: Column, n: int) -> ColumnSurvey:
    labels = [label for label in distinct_labels(column) if not label.means_missing]
    sides = inferred_sides(labels) or {}
    if len(labels) > _FEW or not (2 * len(labels) <= n or sides):
        return found
    grades = {grade: place for place, grade in enumerate(column.grades)}
    labels.sort(key=lambda label: grades.get(label.name, 0))
    return replace(
        found,
        labels=tuple(label.name for label in labels),
        counts=tuple(int(np.count_nonzero(rows_holding(column, label))) for label in labels),
        positive=next((label.name for label in sides if sides[label] == CASE), None),
    )
