"""Puts a drawing, its title and its caption on a page of its own or in a user's Axes."""

from collections.abc import Callable
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from rocwise.present import charts
from rocwise.present.figures import curves
from rocwise.present.figures.canvas import LARGE, MARGIN, SMALL, Canvas
from rocwise.present.figures.fonts import LANGUAGE_TAGS, Fonts, fonts_for
from rocwise.present.figures.wrapping import text_height, wrap
from rocwise.present.palette import INK, MUTED
from rocwise.text import errors_in

_DRAWINGS: dict[type, Callable[[Canvas, Any], None]] = {
    charts.RocChart: curves.draw_roc,
    charts.PrecisionRecallChart: curves.draw_precision_recall,
    charts.PrevalenceChart: curves.draw_prevalence,
    charts.PlanChart: curves.draw_plan,
}
_SCREEN_DPI = 160  # a journal's column is small on a screen at matplotlib's usual 100
_TITLE_GAP = 6.0
# What a figure's layout usually leaves around an Axes, in points.
_ROOM_ABOVE, _ROOM_BELOW = 18.0, 20.0


def plot(chart: charts.Chart, lang: str, ax: Axes | None = None) -> Axes:
    """Draw a chart in `ax`, or in a new pyplot figure of its printed size."""
    with errors_in(lang):
        fonts = fonts_for(chart, lang)
        fonts.require_every_glyph()
    if ax is not None:
        _fit_into(ax, chart, lang, fonts)
        return ax
    from matplotlib import pyplot

    figure = pyplot.figure(dpi=_SCREEN_DPI, layout="none")
    return fill_page(figure, chart, lang, fonts).ax


def fill_page(
    figure: Figure, chart: charts.Chart, lang: str, fonts: Fonts, *, captioned: bool = True
) -> Canvas:
    """Draw on an empty figure, and cut the figure to size."""
    with rc_context(_style(fonts)):
        canvas = Canvas(figure.add_axes((0, 0, 1, 1)), lang)
        _draw(canvas, chart, fonts, captioned)
    width, bottom = canvas.page_width, canvas.below + MARGIN
    height = MARGIN + canvas.above + canvas.height + bottom
    figure.set_size_inches(width / 72, height / 72)
    canvas.ax.set_position(
        (canvas.left / width, bottom / height, canvas.width / width, canvas.height / height)
    )
    return canvas


def _fit_into(ax: Axes, chart: charts.Chart, lang: str, fonts: Fonts) -> None:
    """Scale the printed design to the Axes, which gives up room for a legend and a caption."""
    printed = fill_page(Figure(), chart, lang, fonts)
    x, y, width, height = ax.get_position(original=True).bounds
    across, up = ax.figure.bbox.size * 72 / ax.figure.dpi
    scale = min(
        width * across / (printed.page_width - printed.right),
        height * up / printed.height,
        (height * up + _ROOM_ABOVE + _ROOM_BELOW)
        / (printed.above + printed.height + printed.below),
    )
    with rc_context(_style(fonts)):
        _draw(Canvas(ax, lang, scale), chart, fonts, captioned=True)
    top = max(printed.above * scale - _ROOM_ABOVE, 0) / up
    bottom = max(printed.below * scale - _ROOM_BELOW, 0) / up
    left = (printed.left - MARGIN) * scale / across / 2
    in_layout = ax.get_in_layout()
    ax.set_position((x + left, y + bottom, width - left, height - top - bottom))
    ax.set_in_layout(in_layout)  # a layout engine, if there is one, has the last word


def _style(fonts: Fonts) -> dict[Any, Any]:
    """Settings that artists copy when they are made, and so keep until they are saved."""
    return {
        "font.family": fonts.families,
        "text.language": LANGUAGE_TAGS[fonts.script],
        "text.parse_math": False,
        "text.usetex": False,
        "text.color": INK,
        "axes.linewidth": 0.6,
        "xtick.major.width": 0.6,
        "ytick.major.width": 0.6,
    }


def _draw(canvas: Canvas, chart: charts.Chart, fonts: Fonts, captioned: bool) -> None:
    ax = canvas.ax
    _DRAWINGS[type(chart)](canvas, chart)
    if captioned:
        _add_title(canvas, canvas.say(chart.title))
        _add_caption(canvas, [canvas.say(sentence) for sentence in chart.caption])
    # These texts are as old as the Axes, which may be older than our settings.
    ax.tick_params(labelfontfamily=fonts.families)
    ticks = [tick.label1 for tick in (*ax.xaxis.majorTicks, *ax.yaxis.majorTicks)]
    for text in (ax.title, ax.xaxis.label, ax.yaxis.label, *ticks):
        text.set(family=fonts.families, parse_math=False, usetex=False)
        text.set_language(LANGUAGE_TAGS[fonts.script])


def _add_title(canvas: Canvas, title: str) -> None:
    """It is the Axes' own title, so that `set_title` replaces it."""
    ax = canvas.ax
    words = wrap(title, canvas.text_width - 4, LARGE, bold=True)
    ax.set_title(words, loc="center", y=1, ha="left", va="bottom", **canvas.font(LARGE, bold=True))
    x, y = (length * canvas.scale / 72 for length in (canvas.text_start, canvas.above + _TITLE_GAP))
    ax.title.set_transform(ax.transAxes + ScaledTranslation(x, y, ax.figure.dpi_scale_trans))
    canvas.above += _TITLE_GAP + text_height(words, LARGE)


def _add_caption(canvas: Canvas, sentences: list[str]) -> None:
    if not sentences:
        return
    paragraph = (" " if canvas.lang == "en" else "").join(sentences)
    words = wrap(paragraph, canvas.text_width - 4, SMALL)
    top = canvas.below + 5
    canvas.ax.annotate(
        words,
        (0.5, 0),
        (canvas.text_start * canvas.scale, -top * canvas.scale),
        xycoords="axes fraction",
        textcoords="offset points",
        va="top",
        **canvas.font(SMALL, colour=MUTED),
    )
    canvas.below = top + text_height(words, SMALL)
