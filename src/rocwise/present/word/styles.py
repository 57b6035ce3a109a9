"""An empty manuscript: its paper, its fonts and its styles, which an author can then change."""

import re
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.section import Section
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

from rocwise.version import __version__

SHORT_SIDE, LONG_SIDE, MARGIN = Mm(210), Mm(297), Mm(20)
TABLE_POINTS = 8.5
LATIN_FONT = "Times New Roman"
# The East Asian text font, heading font and language tag. An English paper can hold CJK names.
EAST_ASIAN = {
    "en": ("SimSun", "SimHei", "zh-CN"),
    "zh": ("SimSun", "SimHei", "zh-CN"),
    "ja": ("MS Mincho", "MS Gothic", "ja-JP"),
}
# For each style: its size, the space before and after it, all in points, and whether it is bold.
STYLES = {
    "Normal": (11, 0, 6, False),
    "Title": (16, 0, 10, True),
    "Heading 1": (13, 14, 6, True),
    "Heading 2": (11, 10, 4, True),
    "Caption": (10, 10, 4, True),
    "List Bullet": (11, 0, 3, False),
    "Table Text": (TABLE_POINTS, 1.5, 1.5, False),
    "Legend": (9, 4, 12, False),
    "Figure": (11, 12, 0, False),
    "Bibliography": (10, 0, 3, False),
    "Command": (9, 0, 6, False),
}


def with_minus(text: str) -> str:
    """Give negative numbers a minus sign, since a hyphen could be left behind at a line's end."""
    return re.sub(r"(?<![\w)）])-(?=\d)", "\N{MINUS SIGN}", text)


def element(tag: str, /, **attributes: object) -> BaseOxmlElement:
    """Make a WordprocessingML element for what python-docx has no method for."""
    values = {qn(f"w:{name}"): str(value) for name, value in attributes.items()}
    return OxmlElement(f"w:{tag}", values)


def add_field(paragraph: Paragraph, instruction: str, shown: str) -> None:
    """Add a number that Word keeps up to date, such as that of a page or a table."""
    code = element("instrText")
    code.text = instruction
    for part in (_mark("begin"), code, _mark("separate")):
        paragraph.add_run().element.append(part)
    paragraph.add_run(shown)
    paragraph.add_run().element.append(_mark("end"))


def turn(page: Section, landscape: bool) -> None:
    """Set a section on A4 paper, upright or on its side."""
    page.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
    page.page_width = LONG_SIDE if landscape else SHORT_SIDE
    page.page_height = SHORT_SIDE if landscape else LONG_SIDE
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    page.footer_distance = Mm(10)


def blank(title: str, lang: str) -> Document:
    """Start a document with numbered pages, in black, in the fonts of that language's journals."""
    document = docx.Document()
    for name in STYLES:
        _define(document, name, lang)
    styles = document.styles
    styles["Normal"].paragraph_format.line_spacing = 1.25
    styles["Table Text"].paragraph_format.line_spacing = Pt(TABLE_POINTS + 2.5)
    for name in ("Caption", "Legend", "Bibliography", "Figure"):
        styles[name].paragraph_format.line_spacing = 1
    for name in ("Caption", "Figure"):
        styles[name].paragraph_format.keep_with_next = True
    styles["Figure"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles["Bibliography"].paragraph_format.left_indent = Mm(8)
    styles["Bibliography"].paragraph_format.first_line_indent = Mm(-8)
    styles["Command"].font.name = "Courier New"
    for border in styles["Title"].element.xpath("w:pPr/w:pBdr"):
        border.getparent().remove(border)
    # Otherwise Word opens the file in the compatibility mode of the library's old template.
    for mode in document.settings.element.xpath('.//w:compatSetting[@w:name="compatibilityMode"]'):
        mode.set(qn("w:val"), "15")

    turn(document.sections[0], landscape=False)
    footer = document.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    add_field(footer, "PAGE", "1")

    about = document.core_properties
    about.title, about.author, about.comments = title[:255], "", f"rocwise {__version__}"
    about.created = about.modified = datetime.now(UTC)
    return document


def _mark(kind: str) -> BaseOxmlElement:
    return element("fldChar", fldCharType=kind)


def _define(document: Document, name: str, lang: str) -> None:
    if name not in document.styles:
        added = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        added.base_style = document.styles["Normal"]
    style = document.styles[name]
    size, before, after, bold = STYLES[name]
    text_font, heading_font, tag = EAST_ASIAN[lang]
    characters = style.element.get_or_add_rPr()
    characters.clear()  # of the template's colours and theme fonts, which would win over ours
    style.font.name, style.font.size, style.font.bold = LATIN_FONT, Pt(size), bold
    characters.rFonts.set(qn("w:eastAsia"), heading_font if bold else text_font)
    characters.append(element("lang", val="en-GB", eastAsia=tag))
    style.paragraph_format.space_before = Pt(before)
    style.paragraph_format.space_after = Pt(after)
