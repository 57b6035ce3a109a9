"""Puts a drawing, its title and its caption on a page of its own or in a user's Axes."""

from collections.abc import Callable
from typing import Any, cast

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from rocwise.present import charts
from rocwise.present.figures import curves, distribution, fagan, forest, icons, matrix, tree
from rocwise.present.figures.canvas import LARGE, MARGIN, SMALL, Canvas
from rocwise.present.figures.fonts import LANGUAGE_TAGS, Fonts, fonts_for
from rocwise.present.figures.inset import Inset, figure_size
from rocwise.present.figures.overlay import drawn_in, merged, remember
from rocwise.present.figures.wrapping import text_height, wrap
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.present.palette import MUTED
from rocwise.text import errors_in

_DRAWINGS: dict[type, Callable[[Canvas, Any], None]] = {
    charts.LineChart: curves.draw_line_chart,
    charts.RocChart: curves.draw_roc,
    charts.PrecisionRecallChart: curves.draw_precision_recall,
    charts.PrevalenceChart: curves.draw_prevalence,
    charts.PlanChart: curves.draw_plan,
    charts.DistributionChart: distribution.draw_distribution,
    charts.ForestChart: forest.draw_forest,
    charts.MatrixChart: matrix.draw_matrix,
    charts.IconChart: icons.draw_icons,
    charts.TreeChart: tree.draw_tree,
    charts.FaganChart: fagan.draw_fagan,
}
_SCREEN_DPI = 144  # a journal's column is small on a screen at matplotlib's usual 100
_TITLE_GAP = 6.0
# What a figure's layout usually leaves around an Axes, in points.
_ROOM_LEFT, _ROOM_ABOVE, _ROOM_BELOW = 25.0, 18.0, 20.0


def plot(chart: charts.Chart, lang: str, ax: Axes | None = None, look: Look = DEFAULT_LOOK) -> Axes:
    """Draw a chart in `ax`, or in a new pyplot figure of its printed size."""
    owns_figure, earlier, layers = ax is None, None, []
    if isinstance(chart, charts.RocChart):
        layers = [chart]
        if ax and (earlier := drawn_in(ax)):
            owns_figure, layers = earlier.owns_figure, [*earlier.charts, chart]
            chart = merged(layers)
    with errors_in(lang):
        fonts = fonts_for(chart, lang)
        fonts.require_every_glyph()
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(dpi=_SCREEN_DPI, layout="none").add_subplot()
    if earlier:
        earlier.erase(ax)
    older = set(ax.get_children())
    (fill_page if owns_figure else _fill_slot)(ax, chart, lang, fonts)
    if layers:
        remember(ax, layers, older, owns_figure)
    return ax


def fill_page(
    ax: Axes, chart: charts.Chart, lang: str, fonts: Fonts, *, captioned: bool = True
) -> Canvas:
    """Draw in a figure's only Axes, and cut the figure to size."""
    canvas = Canvas(ax, lang)
    _draw(canvas, chart, fonts, captioned)
    above, below = canvas.above + MARGIN, canvas.below + MARGIN
    figure = cast(Figure, ax.figure)
    figure.set_size_inches(canvas.page_width / 72, (above + canvas.height + below) / 72)
    figure.subplots_adjust(0, 0, 1, 1)
    ax.set_axes_locator(Inset(ax, canvas.left, below, canvas.right, above))
    return canvas


def _fill_slot(ax: Axes, chart: charts.Chart, lang: str, fonts: Fonts) -> None:
    """Scale the printed design to the Axes, which gives up room for its labels and caption."""
    printed = fill_page(Figure().add_subplot(), chart, lang, fonts)
    slot, (across, up) = ax.get_position(original=True), figure_size(ax)
    width, height = slot.width * across, slot.height * up
    scale = min(
        width / printed.width,
        (width + _ROOM_LEFT) / (printed.left + printed.width),
        height / printed.height,
        (height + _ROOM_ABOVE) / (printed.above + printed.height),
        (height + _ROOM_ABOVE + _ROOM_BELOW) / (printed.above + printed.height + printed.below),
    )
    _draw(Canvas(ax, lang, scale), chart, fonts, captioned=True)
    left = max(printed.left * scale - _ROOM_LEFT, 0)
    above = max(printed.above * scale - _ROOM_ABOVE, 0)
    below = max(printed.below * scale - _ROOM_BELOW, 0)
    ax.set_axes_locator(Inset(ax, left, below, 0, above))


def _style(fonts: Fonts) -> dict[Any, Any]:
    """Settings that artists copy when they are made, and so keep until they are saved."""
    return {
        "font.family": fonts.families,
        "text.language": LANGUAGE_TAGS[fonts.script],
        "text.parse_math": False,
        "text.usetex": False,
    }


def _draw(canvas: Canvas, chart: charts.Chart, fonts: Fonts, captioned: bool) -> None:
    ax = canvas.ax
    with rc_context(_style(fonts)):
        _DRAWINGS[type(chart)](canvas, chart)
        if captioned:
            _add_title(canvas, canvas.say(chart.title))
            _add_caption(canvas, [canvas.say(sentence) for sentence in chart.caption])
    # These texts were made with the Axes, before our settings applied.
    ax.tick_params(labelfontfamily=fonts.families)
    ticks = [tick.label1 for tick in (*ax.xaxis.majorTicks, *ax.yaxis.majorTicks)]
    for text in (ax.title, ax.xaxis.label, ax.yaxis.label, *ticks):
        text.set(family=fonts.families, parse_math=False, usetex=False)
        text.set_language(LANGUAGE_TAGS[fonts.script])


def _add_title(canvas: Canvas, title: str) -> None:
    """It is the Axes' own title, so that `set_title` replaces it."""
    ax = canvas.ax
    words = wrap(title, canvas.text_width, LARGE, bold=True)
    ax.set_title(words, loc="center", y=1, ha="left", va="bottom", **canvas.font(LARGE, bold=True))
    x, y = (length * canvas.scale / 72 for length in (canvas.text_start, canvas.above + _TITLE_GAP))
    ax.title.set_transform(ax.transAxes + ScaledTranslation(x, y, ax.figure.dpi_scale_trans))
    canvas.above += _TITLE_GAP + text_height(words, LARGE)


def _add_caption(canvas: Canvas, sentences: list[str]) -> None:
    if not sentences:
        return
    paragraph = (" " if canvas.lang == "en" else "").join(sentences)
    words = wrap(paragraph, canvas.text_width, SMALL)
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
