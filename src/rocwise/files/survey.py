"""What a file seems to hold, for a person to check. Nothing here decides an analysis."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from rocwise.columns import Column, labels, scores
from rocwise.columns.distinct import distinct_labels
from rocwise.columns.groups import of_identifiers
from rocwise.columns.sides import inferred_sides
from rocwise.files.headers import is_numeral
from rocwise.text import InputError, Message

_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|no|nr|mrn|name|patient|subject|phone)[\W_]*$)|[a-z]I[Dd]$"
    r"|(?<![A-Za-z])ID|^#$|姓名|氏名|名前|电话|電話|身份证|住址|住所|[号號]$"
)
_OUTCOME = re.compile(
    r"(?i)diseas|diagnos|outcome|truth|status|label|class|group|case|cancer|death|event|gold|^y$"
    r"|^dx$|诊断|診断|结局|転帰|疾患|病理|金标准|分组|组别|患病|群|befund"
)
_BACKGROUND = re.compile(r"(?i)^(?:sex|gender|age|fold|year|性别|性別|年龄|年齢)$")
_DATE = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{2,4}\b")
_FEW = 10
_MOST_SUGGESTED = 3


@dataclass(frozen=True)
class ColumnSurvey:
    name: str
    code: str  # numbers, classes, categories, identifiers, dates, text, empty or unusable
    n_missing: int
    labels: tuple[str, ...] = ()  # of a column with few values
    problem: Message | None = None
    notes: tuple[Message, ...] = ()
    names_its_positive: bool = False

    @property
    def kind(self) -> Message:
        return Message(f"files.kind_{self.code}")


@dataclass(frozen=True)
class Survey:
    file: str
    format: str  # text, xlsx, xls, ods, parquet, spss, stata, sas or xport
    encoding: str | None
    delimiter: str | None
    sheet: str | None
    header_row: int | None
    n_rows: int
    columns: tuple[ColumnSurvey, ...]
    notes: tuple[Message, ...] = ()
    command: list[str] = field(default_factory=list)  # the arguments after "rocwise", if any fit


def describe(column: Column) -> ColumnSurvey:
    name = column.title
    groups = (
        labels(column) if isinstance(column.cells, np.ndarray) else of_identifiers(column.cells)
    )
    n_missing = int(np.count_nonzero(groups.codes < 0))
    n = len(column) - n_missing
    if not n:
        return ColumnSurvey(name, "empty", n_missing)
    sample = [str(cell).strip() for cell in column.cells[np.flatnonzero(groups.codes >= 0)[:500]]]
    numeric = 2 * sum(map(is_numeral, sample)) > len(sample)
    if 2 * sum(bool(_DATE.match(cell)) for cell in sample) > len(sample):
        return ColumnSurvey(name, "dates", n_missing)
    if _IDENTIFIER.search(name):
        return ColumnSurvey(name, "identifiers", n_missing)

    shown: tuple[str, ...] = ()
    if groups.size <= 10 * _FEW:
        found = [label for label in distinct_labels(column) if not label.means_missing]
        if len(found) <= _FEW and (2 * len(found) <= n or inferred_sides(found)):
            shown = column.grades or tuple(label.name for label in found)
        if shown and len(found) == 2:
            clear = inferred_sides(found) is not None
            return ColumnSurvey(name, "classes", n_missing, shown, names_its_positive=clear)
    if column.value_labels and shown and set(shown) <= set(column.value_labels.values()):
        return ColumnSurvey(name, "categories", n_missing, shown)
    if not numeric:
        code = "categories" if shown else "identifiers" if groups.size == n else "text"
        return ColumnSurvey(name, code, n_missing, shown)
    try:
        read = scores(column)
    except InputError as error:
        return ColumnSurvey(name, "numbers", n_missing, shown, problem=error.message)
    if n > _FEW and np.array_equal(read.values, np.arange(n) + read.values[0]):
        return ColumnSurvey(name, "identifiers", n_missing)
    return ColumnSurvey(name, "numbers", n_missing, shown, notes=read.notes)


def suggest(
    file: str, columns: Sequence[ColumnSurvey], options: Mapping[str, Sequence[str]]
) -> list[str]:
    """The positive class is never guessed: "LABEL" stands where the user must name it."""
    truths = [column for column in columns if column.code == "classes" and not column.problem]
    markers = [column for column in columns if column.code == "numbers"]
    if not truths or not markers:
        return []
    truth = min(
        truths,
        key=lambda c: (_is_background(c), not _OUTCOME.search(c.name), not c.names_its_positive),
    )
    markers = [column for column in markers if not _is_background(column)] or markers
    markers = [column for column in markers if not column.problem] or markers
    chosen = {
        "--truth": [truth.name],
        "--score": [column.name for column in markers[:_MOST_SUGGESTED]],
        "--positive": [] if truth.names_its_positive else ["LABEL"],
        **options,
    }
    return ["roc", file, *(x for flag, values in chosen.items() for v in values for x in (flag, v))]


def _is_background(column: ColumnSurvey) -> bool:
    return _BACKGROUND.match(column.name) is not None
