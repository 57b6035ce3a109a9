"""Puts the document together, in the order of a manuscript."""

import io
from collections.abc import Sequence
from dataclasses import replace

from docx.shared import Emu, Mm, Pt

from rocwise.present import citations, figures
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.present.outline import NumberedFigure, NumberedTable, Part, outline
from rocwise.present.prose import paragraph
from rocwise.present.records import Number, Section, Table
from rocwise.present.word import styles, tables
from rocwise.text import Message, Text, say

WIDEST_FIGURE = styles.SHORT_SIDE - 2 * styles.MARGIN
TALLEST_FIGURE = Mm(215)  # leaves room on the page for a heading and the caption


def document(
    sections: Sequence[Section], lang: str, command: str | None = None, look: Look = DEFAULT_LOOK
) -> bytes:
    """Write the results, methods, references, tables, figures and supplement of a paper.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}
    command : str, optional
        The command that reproduces the results.
    look : Look
        How to draw the figures. Their captions are always the document's own text.

    Returns
    -------
    bytes
        A .docx file.

    Examples
    --------
    >>> import docx
    >>> file = io.BytesIO(document([Section("CRP", ["It helps."])], "en"))
    >>> [each.text for each in docx.Document(file).paragraphs][:3]
    ['CRP', 'Results', 'It helps.']
    """
    shown = outline(sections)
    title = shown.body[0].title if shown.body else Message("page.title")
    paper = _Manuscript(title, lang, look)
    paper.add_results(shown.body)
    paper.add_list(Message("page.notes"), shown.notes, "List Bullet")
    methods = citations.methods(sections, lang)
    if methods.sentences:
        paper.add_list(Message("page.methods"), [paragraph(methods.sentences, lang)], "Normal")
    paper.add_list(Message("page.references"), methods.references, "Bibliography")
    paper.add_list(Message("page.command"), command.splitlines() if command else [], "Command")
    paper.add_exhibits(shown.body)
    paper.add_supplement(shown.details)
    file = io.BytesIO()
    paper.document.save(file)
    return file.getvalue()


class _Manuscript:
    def __init__(self, title: Text, lang: str, look: Look) -> None:
        self.document = styles.blank(say(title, lang), lang)
        self.lang, self.look = lang, replace(look, caption=False)
        self.landscape = False
        self.write(title, "Title")

    def write(self, words: Text, style: str = "Normal") -> None:
        text = say(words, self.lang)
        self.document.add_paragraph(text if style == "Command" else styles.with_minus(text), style)

    def add_list(self, heading: Text, items: Sequence[Text], style: str) -> None:
        if items:
            self.write(heading, "Heading 1")
        for item in items:
            self.write(item, style)

    def add_results(self, body: Sequence[Part]) -> None:
        self.write(Message("page.results"), "Heading 1")
        for index, part in enumerate(body):
            if index:
                self.write(part.title, "Heading 2")
            self._add_answer(part, *_pointer(part))

    def add_exhibits(self, body: Sequence[Part]) -> None:
        """The tables and then the figures follow the text, as journals ask."""
        numbered = [table for part in body for table in part.tables]
        if numbered:
            self._new_page(self._any_wide(numbered))
        for table in numbered:
            self._add_table(table)
        self._add_figures(body)

    def add_supplement(self, details: Sequence[Part]) -> None:
        if not details:
            return
        self._new_page(self._any_wide([table for part in details for table in part.tables]))
        self.write(Message("page.supplement"), "Heading 1")
        for part in details:
            self.write(part.title, "Heading 2")
            self._add_answer(part)
            for table in part.tables:
                self._add_table(table)
        self._add_figures(details)

    def _add_figures(self, parts: Sequence[Part]) -> None:
        drawn = [figure for part in parts for figure in part.figures]
        if drawn:
            self._new_page(landscape=False)
        for figure in drawn:
            self._add_figure(figure)

    def _any_wide(self, numbered: Sequence[NumberedTable]) -> bool:
        return any(tables.needs_landscape(each.table, self.lang) for each in numbered)

    def _new_page(self, landscape: bool) -> None:
        styles.turn(self.document.add_section(), landscape)
        self.landscape = landscape
        # The empty paragraph that holds the break must not spill onto a page of its own.
        holder = self.document.paragraphs[-1].paragraph_format
        holder.line_spacing, holder.space_after = Pt(1), Pt(0)

    def _add_answer(self, part: Part, *closing: Text) -> None:
        for facts in part.data:
            self.write(paragraph(facts.prose or _sentences(facts, self.lang), self.lang))
        if part.answer:
            self.write(paragraph([*part.answer, *closing], self.lang))

    def _add_table(self, numbered: NumberedTable) -> None:
        caption = Message("page.table", number=numbered.number, title=numbered.title)
        self._add_caption(caption, "Table", numbered.number)
        if numbered.table.rows:
            tables.add_table(self.document, numbered.table, self.lang, self.landscape)
        if numbered.table.footnotes:
            self.write(paragraph(numbered.table.footnotes, self.lang), "Legend")

    def _add_figure(self, numbered: NumberedFigure) -> None:
        chart = numbered.chart()
        image = io.BytesIO(figures.render(chart, self.lang, "png", self.look))
        picture = self.document.add_paragraph(style="Figure").add_run().add_picture(image)
        sides = picture.width, picture.height
        scale = min(1, WIDEST_FIGURE / picture.width, TALLEST_FIGURE / picture.height)
        picture.width, picture.height = (Emu(round(scale * side)) for side in sides)
        picture._inline.docPr.set("descr", say(chart.title, self.lang))  # for screen readers
        caption = Message("page.figure", number=numbered.number, title=chart.title)
        self._add_caption(caption, "Figure", numbered.number)
        self.write(paragraph(chart.caption, self.lang), "Legend")

    def _add_caption(self, caption: Message, sequence: str, number: str) -> None:
        """The number is a field, so Word renumbers captions that an author moves or deletes."""
        digits = number.removeprefix("S")
        before, _, after = caption.text(self.lang).partition(digits)
        line = self.document.add_paragraph(before, "Caption")
        name = sequence if digits == number else f"Supplementary{sequence}"
        styles.add_field(line, f"SEQ {name} \\* ARABIC", digits)
        line.add_run(after)


def _pointer(part: Part) -> list[Message]:
    """The sentence that refers a reader to a part's tables and figures, if it has any."""
    exhibits = []
    for key, items in (("page.table_numbers", part.tables), ("page.figure_numbers", part.figures)):
        if items:
            ends = dict.fromkeys([items[0].number, items[-1].number])
            exhibits.append(Message(key, n=len(items), numbers="–".join(ends)))
    return [Message("page.shown_in", exhibits=exhibits)] if exhibits else []


def _sentences(facts: Table, lang: str) -> list[Text]:
    """A list of facts as running text, since a paper numbers every table that it has."""
    sentences: list[Text] = []
    for row in facts.rows:
        name, *values = (cell.head if isinstance(cell, Number) else say(cell, lang) for cell in row)
        sentences.append(Message("page.fact", name=name, values=[v.rstrip(".。") for v in values]))
    return sentences
