"""Makes a figure's SVG fit to stand inside a page, beside others."""

import re

from markupsafe import Markup, escape

from rocwise.present.charts import Chart
from rocwise.present.page.templating import paragraph

# Users' text is escaped and lies between tags, so it can never match.
_TAG = re.compile(r"<[^>]+>")
_BEFORE_ID = re.compile(r'\sid="|href="#|url\(#')
_EXCESS_DIGITS = re.compile(r"(?<=\.\d\d)\d+(?=\s)")  # of a path's coordinates, in points


def inline_svg(chart: Chart, name: str, lang: str) -> Markup:
    """`name` prefixes the figure's ids, which would otherwise collide with another's."""
    from rocwise.present import figures

    svg = figures.render(chart, lang, "svg", captioned=False).decode()
    svg = _TAG.sub(lambda tag: _BEFORE_ID.sub(rf"\g<0>{name}-", _shortened(tag[0])), svg)
    # The caption travels with the figure when it is downloaded.
    description = f"<desc>{escape(paragraph(chart.caption, lang))}</desc>"
    return Markup(f"{svg[svg.index('<svg') : svg.rindex('</svg>')]}{description}</svg>")


def _shortened(tag: str) -> str:
    return _EXCESS_DIGITS.sub("", tag).replace(" \n", " ") if tag.startswith("<path") else tag
