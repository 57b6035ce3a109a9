"""A chart in a matplotlib Axes: the caller's own, or that of a new figure."""

from weakref import WeakKeyDictionary

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes

from rocwise.present.charts import Chart
from rocwise.present.figures.canvas import Canvas, font_size
from rocwise.present.figures.drawings import GRAPHS, draw_diagram, draw_graph
from rocwise.present.figures.fonts import LATIN, fonts_for
from rocwise.present.figures.legend import (
    KEY_WIDTH,
    add_legend,
    lend_fonts_to_legends,
    wrapped_labels,
)
from rocwise.present.figures.page import Page
from rocwise.present.figures.settings import DRAWING, house_style
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.text import errors_in

_SCREEN_DPI = 144  # a journal's column is small on a screen at matplotlib's usual 100
# The graphs that we made figures for. Another graph drawn there joins the page.
_PAGES: WeakKeyDictionary[Axes, Page] = WeakKeyDictionary()


def plot(chart: Chart, lang: str, ax: Axes | None = None, look: Look = DEFAULT_LOOK) -> Axes:
    """Draw a chart with matplotlib.

    Parameters
    ----------
    chart : Chart
        What to draw.
    lang : {"en", "zh", "ja"}
        The language of its words.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The caller's Axes gets the plot and a legend, in the caller's settings,
        with no title or caption, and keeps its size. By default a new pyplot figure is made, at
        its printed size. Curves are added to those that are already there.
    look : Look, optional
        The user's choices. A caller's Axes takes only the font, the colours and the band.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes that was drawn in.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> from rocwise.present.charts import Line, roc_chart
    >>> chart = roc_chart("ROC curve", [], [Line("CRP", [0, 0.2, 1], [0, 0.8, 1])])
    >>> plot(chart, "en", Figure().add_subplot()).get_legend_handles_labels()[1]
    ['CRP', 'Chance']
    """
    with DRAWING, errors_in(lang):
        page = _page_for(chart, ax, look)
        usual = rcParams["font.family"] if page is None else [LATIN]
        fonts = fonts_for(chart, lang, look.font, usual)
        fonts.require_every_glyph()
        if page is None:
            assert ax is not None
            _draw_plot_alone(Canvas(ax, lang, fonts, look), chart)
        else:
            with rc_context(house_style(fonts, page.scale)):
                ax = ax or _new_axes()
                page.fill(Canvas(ax, lang, fonts, look), chart)
            if type(chart) in GRAPHS:
                _PAGES[ax] = page
        if len(fonts.families) > 1 and list(fonts.families) != usual:
            lend_fonts_to_legends(ax, fonts.families)
    return ax


def _page_for(chart: Chart, ax: Axes | None, look: Look) -> Page | None:
    """The page that the chart goes on, or None if the figure is the caller's."""
    if ax is None:
        return Page.of(chart, look)
    if ax in _PAGES and type(chart) in GRAPHS and ax.lines and len(ax.figure.axes) == 1:
        return _PAGES[ax].joined(chart, look)
    _PAGES.pop(ax, None)
    return None


def _new_axes() -> Axes:
    from matplotlib import pyplot  # which starts a back end that saving has no need of

    return pyplot.figure(dpi=_SCREEN_DPI, layout="none").add_subplot()


def _draw_plot_alone(canvas: Canvas, chart: Chart) -> None:
    if type(chart) not in GRAPHS:
        draw_diagram(canvas, chart, canvas.room).fit()
        return
    draw_graph(canvas, chart)
    width, _ = canvas.room
    size = font_size("legend.fontsize")
    if labels := wrapped_labels(canvas, width - (KEY_WIDTH + 2) * size, size):
        add_legend(canvas, labels, size)
