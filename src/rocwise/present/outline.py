"""The order in which every output shows sections: the answer first, and the detail last."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from rocwise.present import repeats
from rocwise.present.records import Section, Table
from rocwise.record import record
from rocwise.text import Message, Text

if TYPE_CHECKING:
    from rocwise.present.charts import Chart


@record
class NumberedTable:
    """A table under its number: "1", or "S1" among the details."""

    number: str
    table: Table
    title: Text  # says whose table it is, unless it belongs to the opening section


@record
class NumberedFigure:
    """A chart, not yet computed, under its number."""

    number: str
    subject: Text  # its section's title
    kind: str
    chart: Callable[[], "Chart"]


@record
class Part:
    """What one section shows, either in the body or among the details."""

    title: Text
    answer: Sequence[Text]
    data: Sequence[Table]
    tables: Sequence[NumberedTable]
    figures: Sequence[NumberedFigure]


@record
class Outline:
    """The body, what needs attention, and the details."""

    body: Sequence[Part]
    notes: Sequence[Text]
    details: Sequence[Part]

    @property
    def figures(self) -> dict[str, NumberedFigure]:
        """Every figure, by its number."""
        return {each.number: each for part in (*self.body, *self.details) for each in part.figures}


def outline(sections: Sequence[Section]) -> Outline:
    """Sort sections into a body and details, and number their tables and figures.

    Parameters
    ----------
    sections : sequence of Section
        If all of them are detail, they make the body.

    Returns
    -------
    Outline
        Notes and data facts that several sections share are in it once.

    Examples
    --------
    >>> tables = [Table("Cutoffs", [], []), Table("Counts", [], [], detail=True)]
    >>> made = outline([Section("CRP", tables=tables)])
    >>> made.body[0].tables[0].number, made.details[0].tables[0].number
    ('1', 'S1')
    """
    ordered = sorted(sections, key=lambda section: section.detail)
    if all(section.detail for section in ordered):
        ordered = [replace(section, detail=False) for section in ordered]
    shared = repeats.data(ordered)
    data = {
        each.first: repeats.unless_said(each.item, shared[0].item) if index else each.item
        for index, each in enumerate(shared)
    }
    body, details = [], []
    for index, section in enumerate(ordered):
        own = replace(section, data=data.get(index))
        if section.detail:
            details.append(own)
            continue
        body.append(replace(own, tables=[table for table in own.tables if not table.detail]))
        details.append(Section(own.title, tables=[table for table in own.tables if table.detail]))
    notes = repeats.merged([note.item for note in repeats.notes(ordered)])
    details = [each for each in details if each.answer or each.data or each.tables or each.reported]
    opening = body[0].title if body else ""
    return Outline(list(_parts(body, "", opening)), notes, list(_parts(details, "S", opening)))


def _parts(sections: Sequence[Section], prefix: str, opening: Text) -> Iterator[Part]:
    table_numbers, figure_numbers = count(1), count(1)
    for section in sections:
        tables = [
            NumberedTable(
                f"{prefix}{next(table_numbers)}",
                table,
                table.title if section.title == opening else about(section.title, table.title),
            )
            for table in section.tables
        ]
        figures = [
            NumberedFigure(
                f"{prefix}{next(figure_numbers)}", section.title, kind, section.charts[kind]
            )
            for kind in section.reported
        ]
        data = [section.data] if section.data else []
        yield Part(section.title, section.answer, data, tables, figures)


def about(subject: Text, title: Text) -> Text:
    """Put a title after that of the section it belongs to.

    Parameters
    ----------
    subject, title : Text

    Returns
    -------
    Text

    Examples
    --------
    >>> print(about("CRP", "Cutoffs"))
    CRP: Cutoffs
    """
    return title if title == subject else Message("page.about", titles=subject, text=title)
