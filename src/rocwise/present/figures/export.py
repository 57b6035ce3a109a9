"""A chart as the bytes of a file: the same bytes every time, whatever the user's settings."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, Literal, TypeAlias

from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from rocwise.present.charts import Chart
from rocwise.present.figures.canvas import Canvas
from rocwise.present.figures.fonts import LANGUAGE_TAGS, Fonts, fonts_for
from rocwise.present.figures.page import Page
from rocwise.present.figures.settings import DRAWING, house_style
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.text import errors_in

Format: TypeAlias = Literal["svg", "png", "pdf", "tif", "eps"]


def render(
    chart: Chart,
    lang: str,
    format: Format,
    look: Look = DEFAULT_LOOK,
) -> bytes:
    """Draw a chart as a file. Several threads may call this at once.

    Parameters
    ----------
    chart : Chart
        What to draw.
    lang : {"en", "zh", "ja"}
        The language of its words.
    format : {"svg", "png", "pdf", "tif", "eps"}
        SVG keeps its text editable. TIFF is RGB with LZW compression. EPS has no transparency.
    look : Look, optional
        The user's choices of caption, size, resolution, font, colours and band.

    Returns
    -------
    bytes
        The file's contents.

    Examples
    --------
    >>> from rocwise.present.charts import Line, roc_chart
    >>> chart = roc_chart("ROC curve", [], [Line("CRP", [0, 0.2, 1], [0, 0.8, 1])])
    >>> render(chart, "en", "pdf")[:4]
    b'%PDF'
    """
    page = Page.of(chart, look)
    with DRAWING, errors_in(lang):
        fonts = fonts_for(chart, lang, look.font)
        if format != "svg":
            fonts.require_every_glyph()
        settings = house_style(fonts, page.scale) | _file_settings(fonts)
        with style.context(["default", settings]), _allowing_missing_glyphs(fonts):
            figure = Figure(dpi=72)
            FigureCanvasAgg(figure)  # measures text while the page is laid out
            page.fill(Canvas(figure.add_subplot(), lang, fonts, look, format == "eps"), chart)
            if format in ("png", "tif"):
                return _pixels(figure, format, look)
            return _vectors(figure, format, fonts)


def _file_settings(fonts: Fonts) -> dict[Any, Any]:
    # matplotlib would label PostScript outlines as TrueType, which strict readers refuse.
    font_type = 42 if fonts.all_truetype else 3
    return {
        "pdf.fonttype": font_type,
        "ps.fonttype": font_type,
        "svg.fonttype": "none",
        "svg.hashsalt": "rocwise",
        "text.hinting": "no_hinting",
    }


@contextmanager
def _allowing_missing_glyphs(fonts: Fonts) -> Iterator[None]:
    """An SVG's text is drawn later, with its viewer's fonts."""
    if not fonts.missing:
        yield
        return
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently")
        yield


def _pixels(figure: Figure, format: Format, look: Look) -> bytes:
    """Journals refuse an alpha channel, which matplotlib's own PNG and TIFF files have."""
    width, height = figure.get_size_inches()
    look.check_pixels(width, height)
    figure.set_dpi(look.dpi)
    figure.set_size_inches(round(width * look.dpi) / look.dpi, round(height * look.dpi) / look.dpi)
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGB", size, pixels, "raw", "RGBX")
    file = BytesIO()
    if format == "tif":
        image.save(file, "tiff", dpi=(look.dpi, look.dpi), compression="tiff_lzw")
    else:
        image.save(file, "png", dpi=(look.dpi, look.dpi))
    return file.getvalue()


def _vectors(figure: Figure, format: Format, fonts: Fonts) -> bytes:
    """No file carries the date, so that the same chart gives the same bytes."""
    file = BytesIO()
    if format == "pdf":
        figure.savefig(file, format="pdf", metadata={"CreationDate": None})
        return file.getvalue()
    if format == "eps":
        figure.savefig(file, format="eps")
        return re.sub(rb"%%CreationDate: .*\n", b"", file.getvalue(), count=1)
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
    )
    return _portable(file.getvalue().decode(), fonts).encode()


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
