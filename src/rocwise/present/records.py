"""The plain records that results hand over for showing. One set feeds every output."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from rocwise.present.number import Number as Number
from rocwise.record import record
from rocwise.text import Message, Style, Text

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from rocwise.present.charts import Chart, Explorer


Cell: TypeAlias = Text | Number


@dataclass(frozen=True)
class Table:
    """Rows under a header. The first cell of a row names it.

    Attributes
    ----------
    title : Text
    header : sequence of Text
        Empty for a list of facts, which has a name and a value in each row.
    rows : sequence of sequence of Cell
    footnotes : sequence of Text
    detail : bool
        Folded in a report, in a document's supplement, and printed only in full.
    group_columns : int
        How many of the first columns describe a group of rows, as a marker's name, AUC and P do.
        Every row holds them, and neighbours that agree in them show them once.
    minor_columns : sequence of int
        The columns whose intervals a short printout leaves out if the table is too wide.
    prose : sequence of Text
        For a list of facts, the sentences that stand for it in a manuscript.
    """

    title: Text
    header: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    footnotes: Sequence[Text] = ()
    detail: bool = False
    group_columns: int = 0
    minor_columns: Sequence[int] = ()
    prose: Sequence[Text] = ()


@record
class Column:
    """A column of a `Listing`: plain numbers and their style, or text and no style."""

    name: Text
    values: "NDArray[Any] | Sequence[float] | Sequence[Text]"
    style: Style | None = None


@record
class Listing:
    """A table too long for any page, such as every cutoff. Only spreadsheets compute it."""

    title: Text
    columns: Callable[[], Sequence[Column]]
    footnotes: Sequence[Text] = ()
    in_csv: bool = False  # in the long table as well as the workbook


@record
class NumericTerm:
    """Adds `coefficient` times a measurement, or times its logarithm, to the log odds."""

    name: Text
    coefficient: float
    start: float  # shown first; this and the range are in the measurement's own units
    low: float  # the range that the model was fitted on; a value outside it is flagged
    high: float
    log_base: float | None = None


@record
class CategoricalTerm:
    """Adds the chosen level's coefficient to the log odds. The reference level's is 0."""

    name: Text
    levels: Sequence[tuple[Text, float]]  # the first is shown first


@record
class Calculator:
    """A logistic model, from which a page works out one patient's risk."""

    outcome: Text  # what the risk is of: "cirrhosis = 1"
    intercept: float
    terms: Sequence[NumericTerm | CategoricalTerm]
    footnotes: Sequence[Text] = ()


@dataclass(frozen=True)
class Section:
    """All that one result has to show. Charts, listings and the explorer are computed if used.

    Attributes
    ----------
    title : Text
        Says what the section is about, since its tables and explorer are named after it.
    answer : sequence of Text
        The sentences that a reader sees first.
    notes : sequence of Message
        What needs attention. Notes are never folded, even those of a `detail` section.
    row_notes : sequence of str
        The codes of notes that only explain a row of a table. If they are many, a short text
        counts them and leaves the rest to the full one.
    data : Table, optional
        The rows read, dropped and analysed, the positive class and the direction.
    tables : sequence of Table
    methods : sequence of Text
        Sentences of the methods paragraph. Their catalogue entries name their sources.
    charts : mapping of str to callable
        Each kind of chart that can be drawn.
    reported : sequence of str
        The kinds of chart that a report or a document shows.
    explorer : callable, optional
    detail : bool
        Folded in a report, in a document's supplement, and printed only in full.
    listings : sequence of Listing
    calculator : Calculator, optional
    """

    title: Text
    answer: Sequence[Text] = ()
    notes: Sequence[Message] = ()
    data: Table | None = None
    tables: Sequence[Table] = ()
    methods: Sequence[Text] = ()
    charts: Mapping[str, Callable[[], "Chart"]] = field(default_factory=dict)
    reported: Sequence[str] = ()
    explorer: Callable[[], "Explorer"] | None = None
    detail: bool = False
    listings: Sequence[Listing] = ()
    calculator: Calculator | None = None
    row_notes: Sequence[str] = ()
