"""A chart as the bytes of a file: the same bytes every time, whatever the user's settings."""

import re
import warnings
from io import BytesIO
from typing import Any, Literal, TypeAlias

from matplotlib import style
from matplotlib.figure import Figure

from rocwise.present.charts import Chart
from rocwise.present.figures.fonts import LANGUAGE_TAGS, Fonts, fonts_for
from rocwise.present.figures.page import fill_page
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.text import errors_in

Format: TypeAlias = Literal["svg", "png", "pdf", "tif", "eps"]

_NO_METADATA: dict[Format, dict[str, Any]] = {
    "svg": dict.fromkeys(["Creator", "Date", "Format", "Type"]),
    "png": {"Software": None},
    "pdf": {"CreationDate": None},
}


def render(
    chart: Chart, lang: str, format: Format, look: Look = DEFAULT_LOOK, *, captioned: bool = True
) -> bytes:
    """Draw a chart at a journal's column width; `captioned` adds its title and caption."""
    with errors_in(lang):
        fonts = fonts_for(chart, lang)
        if format != "svg":
            fonts.require_every_glyph()
    settings = {
        "svg.fonttype": "none",
        "svg.hashsalt": "rocwise",
        "text.hinting": "no_hinting",
        # matplotlib would label PostScript outlines as TrueType, which strict readers refuse.
        "pdf.fonttype": 42 if fonts.all_truetype else 3,
    }
    file = BytesIO()
    with style.context(["default", settings]), warnings.catch_warnings():
        if fonts.missing:  # live text is drawn by the viewer, with the viewer's fonts
            warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently")
        figure = Figure()
        fill_page(figure.add_subplot(), chart, lang, fonts, captioned=captioned and look.caption)
        figure.savefig(file, format=format, dpi=look.dpi, metadata=_NO_METADATA.get(format))
    if format == "svg":
        return _portable(file.getvalue().decode(), fonts).encode()
    return file.getvalue()


def _portable(svg: str, fonts: Fonts) -> str:
    """Make an SVG that can stand alone or sit beside others inside a web page.

    It loses its link to a DTD, its style sheet and its numbered ids, which would leak into the
    page, and names its fonts once. Users' text is escaped, so it cannot match these patterns.
    """
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<defs>\s*<style.*?</style>\s*</defs>", "", svg, count=1, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r'(<text style="[^"]*?); font-family: [^;"]*', r"\1", svg)
    svg = re.sub(r"\n +", "\n", svg)
    tag = LANGUAGE_TAGS[fonts.script]
    shared = f"font-family: {fonts.css}; stroke-linejoin: round"
    return svg.replace("<svg", f'<svg lang="{tag}" xml:lang="{tag}" style="{shared}"', 1)
