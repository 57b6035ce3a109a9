"""Makes a figure's SVG fit to stand inside a page, beside others."""

import re
from dataclasses import replace

from markupsafe import Markup, escape

from rocwise.present.charts import Chart
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.present.outline import NumberedFigure
from rocwise.present.page.templating import render
from rocwise.present.prose import paragraph
from rocwise.text import say

# Users' text is escaped and lies between tags, so it can never match.
_TAG = re.compile(r"<[^>]+>")
_BEFORE_ID = re.compile(r'\sid="|href="#|url\(#')
_STYLE = re.compile(r'\sstyle="([^"]*)"')
_EXCESS_DIGITS = re.compile(r'(?<=\.\d\d)\d+(?=\s|" y=|" fill=)')  # of coordinates, in points
_NO_ROTATION = re.compile(r' transform="rotate\(-0 [^)]*\)"')
_SPACED_COMMAND = re.compile(r"\s+([LCM]) ")
_DOTS_OF_ONE_COLOUR = re.compile(r'<use [^>]*( fill="#\w+")/>(?:\s*<use [^>]*\1/>)+')
LONGEST_SUBJECT = 60
SINGLE_COLUMN = 300  # in points, at most


def figure(numbered: NumberedFigure, lang: str, look: Look = DEFAULT_LOOK) -> Markup:
    """Draw one `<figure>` element, with its caption and buttons.

    Parameters
    ----------
    numbered : NumberedFigure
        One of an outline's `figures`.
    lang : {"en", "zh", "ja"}
    look : Look
        How to draw it. The caption is always the page's own text.

    Returns
    -------
    Markup

    Examples
    --------
    >>> import rocwise as rw
    >>> from rocwise.present.outline import outline
    >>> sections = rw.roc([0, 1, 0, 1], [1, 2, 3, 4]).sections()
    >>> "Figure 1." in figure(outline(sections).figures["1"], "en")
    True
    """
    chart = numbered.chart()
    svg = _inline_svg(chart, f"f{numbered.number}", lang, look)
    width = float(re.findall(r'\swidth="([\d.]+)pt"', svg)[0])
    html = render(
        "figure.html",
        lang,
        number=numbered.number,
        chart=chart,
        svg=svg,
        wide=width > SINGLE_COLUMN,
        file_name=_file_name(numbered, lang),
    )
    return Markup(html)


def _inline_svg(chart: Chart, name: str, lang: str, look: Look) -> Markup:
    """Draw a chart. `name` prefixes its ids, which would otherwise collide with another's."""
    from rocwise.present import figures

    def rewritten(tag: re.Match[str]) -> str:
        return _BEFORE_ID.sub(rf"\g<0>{name}-", _shortened(_STYLE.sub(_attributes, tag[0])))

    drawn = figures.render(chart, lang, "svg", replace(look, caption=False))
    svg = _TAG.sub(rewritten, drawn.decode())
    svg = _DOTS_OF_ONE_COLOUR.sub(lambda run: f"<g{run[1]}>{run[0].replace(run[1], '')}</g>", svg)
    # The caption travels with the figure when it is downloaded.
    caption = f"{say(chart.title, lang)}\n{paragraph(chart.caption, lang)}"
    drawing = svg[svg.index("<svg") : svg.rindex("</svg>")]
    return Markup(f"{drawing}<desc>{escape(caption)}</desc></svg>")


def _file_name(figure: NumberedFigure, lang: str) -> str:
    words = "-".join(re.findall(r"\w+", say(figure.subject, lang)))[:LONGEST_SUBJECT]
    return f"figure-{figure.number}-{figure.kind}-{words}".rstrip("-") + ".svg"


def _shortened(tag: str) -> str:
    if not tag.startswith(("<path", "<use")):
        return _NO_ROTATION.sub("", tag)
    return _SPACED_COMMAND.sub(r"\1", _EXCESS_DIGITS.sub("", tag))


def _attributes(style: re.Match[str]) -> str:
    """A strict Content-Security-Policy ignores `style`, but not SVG's own attributes."""
    declared = re.findall(r"([\w-]+): *((?:&[#\w]+;|[^;])+)", style[1])
    return "".join(f' {name}="{value}"' for name, value in dict(declared).items())
