"""Every chart, drawn in every language, measured as a reader would see it."""

import itertools
import pickle
import re
import struct
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from rocwise.present import charts
from rocwise.present.breaking import break_lines
from rocwise.present.charts import Mark
from rocwise.present.figures import plot, render
from rocwise.present.look import Look
from rocwise.present.palette import CELL_COLOURS, CELL_INKS
from rocwise.text import LANGUAGES, InputError
from tests.present.chart_samples import (
    SAMPLES,
    curve,
    distribution_chart,
    dot_chart,
    flow_chart,
    forest_chart,
    icon_chart,
    matrix_chart,
    nomogram_chart,
    roc_chart,
)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def drawn_texts(figure, monkeypatch):
    """The words and box of each text that saving the figure really draws."""
    drawn = {}
    draw = Text.draw

    def spy(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            drawn[text] = text.get_window_extent(renderer)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", spy)
        figure.draw_without_rendering()
    return [(text.get_text(), box) for text, box in drawn.items()]


def assert_legible(figure, monkeypatch):
    texts = drawn_texts(figure, monkeypatch)
    assert texts
    page = figure.bbox
    outside = [words for words, box in texts if not all(page.contains(*p) for p in box.corners())]
    assert outside == []
    # A line of text has some leading above and below its ink.
    inked = [(words, box.padded(0, -1.2 * figure.dpi / 72)) for words, box in texts]
    pairs = itertools.combinations(inked, 2)
    assert [(a, b) for (a, box), (b, other) in pairs if box.overlaps(other)] == []


def legend_words(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def line_named(ax, label):
    (line,) = (line for line in ax.lines if line.get_label() == label)
    return line


def svg_words(chart, lang="en", **options):
    root = ElementTree.fromstring(render(chart, lang, "svg", Look(**options)))
    return [element.text for element in root.findall(".//{*}text")]


@pytest.mark.parametrize(
    ("name", "lang"),
    [
        *zip(SAMPLES, itertools.cycle(LANGUAGES)),
        # These have many words of their own.
        *itertools.product(["matrix", "tree", "fagan", "hundred"], LANGUAGES),
    ],
)
def test_no_text_is_clipped_overlapped_or_missing_a_glyph(name, lang, monkeypatch, caplog):
    # A missing glyph is a warning, and so a failure.
    assert_legible(plot(SAMPLES[name], lang).figure, monkeypatch)
    assert caplog.messages == []


@pytest.mark.parametrize(
    ("name", "size"),
    [("roc", "60x60"), ("crowded", "180x90"), ("crowded", "89x120"), ("time", "13x7in"),
     ("dots", "89x70"), ("forest", "89x60"), ("flow", "120x120"), ("fagan", "4x3")],
)  # fmt: skip
def test_a_chart_fits_the_size_it_is_given(name, size, monkeypatch):
    look = Look(size=size)
    figure = plot(SAMPLES[name], "en", look=look).figure
    assert figure.get_size_inches() == pytest.approx(look.inches)
    assert_legible(figure, monkeypatch)


@pytest.mark.parametrize("name", ["roc", "time", "dots", "matrix", "nomogram", "fagan"])
def test_a_callers_axes_get_only_the_plot_and_keep_their_size(name, monkeypatch):
    ax = Figure(figsize=(7, 6)).add_subplot(title="Mine")
    ax.figure.subplots_adjust(left=0.2, bottom=0.2)
    before = ax.get_position().bounds
    assert plot(replace(SAMPLES[name], title="Ours", caption=["Ours."]), "ja", ax) is ax
    assert_legible(ax.figure, monkeypatch)
    assert not any("Ours" in words for words, _ in drawn_texts(ax.figure, monkeypatch))
    assert (ax.get_title(), ax.get_position().bounds) == ("Mine", before)
    assert list(ax.figure.get_size_inches()) == [7, 6]
    assert plt.get_fignums() == []


def test_a_callers_axes_keep_the_callers_settings():
    settings = {"font.family": "serif", "axes.labelsize": 17, "lines.linewidth": 4}
    with mpl.rc_context(settings | {"axes.prop_cycle": mpl.cycler(color=["red", "blue"])}):
        ax = plot(roc_chart("a"), "en", Figure().add_subplot())
    assert (ax.xaxis.label.get_size(), ax.xaxis.label.get_family()[0]) == (17, "serif")
    assert (line_named(ax, "a").get_linewidth(), line_named(ax, "a").get_color()) == (4, "#ff0000")
    assert ax.spines["top"].get_visible()


@pytest.mark.parametrize("own", [True, False])
def test_the_caller_can_make_the_legend_again(own):
    ax = plot(roc_chart(r"_血清 $\no$"), "zh", None if own else Figure().add_subplot())
    first = legend_words(ax)
    ax.legend(loc="lower right")
    assert [words.strip() for words in legend_words(ax)] == first
    assert len(first) == 6
    ax.figure.draw_without_rendering()  # a missing glyph would warn, and mathematics would raise


def test_a_figure_can_be_pickled():
    ax = pickle.loads(pickle.dumps(plot(SAMPLES["dots"], "zh")))
    assert len(legend_words(ax)) == 3


@pytest.mark.parametrize("layout", [None, "constrained", "tight", "tight afterwards"])
def test_charts_side_by_side_keep_apart(layout, monkeypatch):
    figure = Figure(figsize=(11, 5), layout=None if layout == "tight afterwards" else layout)
    for ax, name in zip(figure.subplots(1, 2), ["roc", "tree"], strict=True):
        plot(SAMPLES[name], "en", ax)
    if layout == "tight afterwards":
        figure.tight_layout()
    assert_legible(figure, monkeypatch)


def test_a_page_keeps_only_a_title_that_is_true_of_all_its_curves():
    ax = plot(charts.roc_chart("a", ["Once."], [curve("a", 0.2)]), "en")
    plot(charts.roc_chart("a", ["Once."], [curve("b", 0.3)]), "en", ax)
    assert ax.get_title() == "a"
    plot(charts.roc_chart("c", ["More."], [curve("c", 0.4)]), "en", ax)
    assert (ax.get_title(), legend_words(ax)) == ("ROC curves", ["a", "b", "c", "Chance"])
    assert [text.get_text() for text in ax.texts] == ["Once. More."]
    other = plot(SAMPLES["decision"], "en")
    assert plot(replace(SAMPLES["decision"], title="b"), "en", other).get_title() == "A title; b"


def test_the_user_can_replace_the_title(monkeypatch):
    ax = plot(roc_chart(), "en")
    ax.set_title("A title of the user's own", fontsize=9)
    assert_legible(ax.figure, monkeypatch)


@pytest.mark.parametrize("own", [True, False])
def test_a_second_roc_chart_joins_the_first(own, monkeypatch):
    ax = plot(roc_chart("first"), "en", None if own else Figure().add_subplot())
    (users,) = ax.plot([0.5], [0.1])
    plot(roc_chart("second"), "en", ax)
    first, second = line_named(ax, "first"), line_named(ax, "second")
    assert len({line.get_color() for line in (first, users, second)}) == 3
    assert first.get_linestyle() != second.get_linestyle()
    assert legend_words(ax).count("Chance") == 1
    assert users in ax.lines
    assert_legible(ax.figure, monkeypatch)
    ax.clear()
    plot(roc_chart("third"), "en", ax)
    assert "first" not in legend_words(ax)


def test_lines_of_a_group_share_a_colour():
    ax = plot(SAMPLES["time"], "en", look=Look(colours="red, navy"))
    assert [line.get_color() for line in ax.lines] == ["#ff0000"] * 2 + ["#000080"] * 2


def test_the_band_can_be_left_out_but_an_area_stays():
    chart, look = roc_chart(), Look(band=False)
    ax = plot(chart, "en", look=look)
    assert (len(ax.collections), "95% band" in legend_words(ax)) == (0, False)
    (line,) = chart.lines
    shaded = replace(line, ribbon=replace(line.ribbon, role="area"))
    assert len(plot(replace(chart, lines=[shaded]), "en", look=look).collections) == 1


def test_what_a_limit_clips_does_not_stretch_the_other_end():
    assert plot(SAMPLES["decision"], "en").get_ylim() == pytest.approx((-0.05, 0.29), abs=0.01)


def test_each_score_is_a_dot_of_its_own_in_its_groups_column():
    chart = dot_chart()
    swarms = plot(chart, "en").lines[:2]
    for column, (swarm, group) in enumerate(zip(swarms, chart.groups, strict=True)):
        assert sorted(swarm.get_ydata()) == sorted(group.values)
        assert max(abs(swarm.get_xdata() - column)) < 0.5
        assert len(np.unique(swarm.get_xydata(), axis=0)) == len(group.values)


def test_dots_of_one_grade_heap_up_near_it():
    grades = charts.Axis("Grade", ticks=[(0, "-"), (1, "+")])
    chart = charts.DotChart("", [], grades, [charts.Dots("a", np.repeat([0.0, 1.0], [3, 400]))])
    heights = plot(chart, "en").lines[0].get_ydata()
    assert np.bincount(np.round(heights).astype(int)).tolist() == [3, 400]
    assert len(set(heights)) > 10


@pytest.mark.parametrize(
    "x",
    [
        charts.Axis("Narrow", limits=(1.01, 1.2), scale="log"),
        charts.Axis("Wide", limits=(1e-200, 1e200), scale="log"),
        charts.Axis("Large", "count", (0, 3e7)),
        charts.Axis("Named", limits=(0, 39), ticks=[(n, f"grade {n}") for n in range(40)]),
    ],
    ids=lambda axis: axis.label,
)
def test_an_awkward_axis_has_several_ticks_that_keep_apart(x, monkeypatch):
    ax = plot(charts.LineChart("", [], x, charts.Axis("y"), [curve(None, 1)]), "en")
    assert len(ax.get_xticks()) >= 2
    assert_legible(ax.figure, monkeypatch)


def across(ax, words):
    """Where each text with those words stands, from the top down."""
    places = [text.get_position() for text in ax.texts if text.get_text() == words]
    return [x for x, _ in sorted(places, key=lambda place: place[1])]


def test_odds_ratios_lie_on_a_log_axis():
    ax = plot(SAMPLES["odds"], "en")
    (one,), (ten,) = across(ax, "1"), across(ax, "10")
    squares = [line.get_xdata()[0] for line in ax.lines if line.get_marker() == "s"]
    assert 10 ** ((np.array(squares) - one) / (ten - one)) == pytest.approx([2.5, 0.2, 31, 1])
    assert [line.get_marker() for line in ax.lines if line.get_marker() in "<>"] == [*"><>"]


def test_a_nomograms_rulers_line_up_and_lose_no_category():
    ax = plot(nomogram_chart(), "en")
    assert across(ax, "IV") == pytest.approx(across(ax, "30")[:1])  # 30 points
    assert across(ax, "50%") == pytest.approx(across(ax, "100")[1:])  # 100 points in all
    assert all(across(ax, name) for name in ["I", "II, with oedema", "III", "不确定", "male"])


def test_a_flow_diagram_counts_every_box_and_exclusion():
    words = svg_words(flow_chart("a"))
    assert {"n = 1,130", "a (n = 1,000)", "b (n = 15)", "n = 115", "n = 58"} <= set(words)


@pytest.mark.parametrize(("powers", "inside"), [([0.1], True), ([0.1, 8], False)])
def test_the_legend_leaves_the_graph_rather_than_cover_a_curve(powers, inside):
    ax = plot(charts.roc_chart("", [], [curve("A marker", power) for power in powers]), "en")
    ax.figure.draw_without_rendering()
    assert ax.get_legend().get_window_extent().overlaps(ax.bbox) == inside


def test_rules_that_agree_share_a_marker():
    legend = plot(roc_chart(), "en").get_legend()
    topleft, youden, target = (handle.get_marker() for handle in legend.legend_handles[2:5])
    assert topleft == youden != target


def test_a_mark_never_hides_another_curves_mark():
    lines = [curve(name, 1, marks=[Mark(name, 0.5, 0.5)]) for name in "ab"]
    ax = plot(charts.roc_chart("", [], lines), "en")
    first, second = (line for line in ax.lines if len(line.get_xdata()) == 1)
    assert first.get_marker() != second.get_marker()
    assert second.get_markersize() > first.get_markersize()
    assert second.get_markerfacecolor() == "none"


@pytest.mark.parametrize(
    "chart", [roc_chart, distribution_chart, forest_chart, dot_chart, nomogram_chart]
)
def test_users_words_stay_literal(chart):
    name = r"_a $x$ $\no$ <b>&"
    titled = replace(chart(name), title=name, caption=[name])
    assert [words.strip() for words in svg_words(titled)].count(name) >= 3
    plot(titled, "en", Figure().add_subplot()).figure.draw_without_rendering()  # TeX would raise


def test_title_and_caption_can_be_left_out():
    chart = replace(SAMPLES["tree"], title="The title", caption=["One.", "Two."])
    left_out = set(svg_words(chart)) - set(svg_words(chart, caption=False))
    assert left_out == {"The title", "One. Two."}


def test_the_matrix_shows_each_fraction():
    words = svg_words(matrix_chart(0.01))
    assert {"PPV 4.8%", "= 99 / (99 + 1,980)", "= (99 + 7,920) / 10,000"} <= set(words)


@pytest.mark.parametrize("total", [100, 1000, 10_000])
def test_every_icon_is_drawn_once(total):
    chart = icon_chart(0.137, total)
    places = {colour: [] for colour in CELL_COLOURS.values()}
    for stamps in plot(chart, "en").collections:
        (path,) = stamps.get_paths()
        starts = path.vertices[path.codes == path.MOVETO]
        colour = to_hex(stamps.get_facecolor()[0])
        places[colour] += [tuple((a + b).round(6)) for a in stamps.get_offsets() for b in starts]
    parts = 1 if total == 10_000 else 2  # a person is a head and a body
    assert {cell: len(places[CELL_COLOURS[cell]]) / parts for cell in chart.icons} == chart.icons
    assert len(set(itertools.chain(*places.values()))) == total * parts


def test_a_nomogram_line_meets_each_scale_at_its_value():
    # Odds of 1:9 times 9 are 1:1; times 0.1 they are 1:90.
    ax = plot(charts.FaganChart("", [], 0.1, 9, 0.1, 0.5, 1 / 91), "en")
    positive, negative = (line.get_ydata() for line in ax.lines if line.get_marker() == "o")

    def heights(label):
        texts = sorted(text.get_position() for text in ax.texts if text.get_text() == label)
        return [y for _, y in texts]

    assert positive[0] == negative[0] == pytest.approx(heights("10%")[0])
    assert positive[2] == pytest.approx(heights("50%")[1])
    assert negative[1] == pytest.approx(heights("0.1")[0])
    assert negative[1] == pytest.approx((negative[0] + negative[2]) / 2)


def test_a_nomogram_says_when_it_has_no_line():
    assert "off the scale" in " ".join(svg_words(SAMPLES["fagan_infinite"]))
    assert "Test negative: LR- is undefined" in svg_words(SAMPLES["fagan_undefined"])


@pytest.mark.parametrize("name", ["roc", "icons", "people", "matrix"])
def test_svg_is_small_and_self_contained(name):
    svg = render(SAMPLES[name], "zh", "svg").decode()
    assert len(svg) < 60_000
    assert set(re.findall(r'https?://[^"]*', svg)) == {
        "http://www.w3.org/2000/svg",
        "http://www.w3.org/1999/xlink",
    }
    assert set(re.findall(r'(?:href="|url\()#([\w-]+)', svg)) <= set(re.findall('id="(.*?)"', svg))
    assert "<style" not in svg
    (families,) = re.findall(r"font-family: ([^;]*)", svg)
    assert families.endswith(", sans-serif")


@pytest.mark.parametrize(("name", "millimetres"), [("roc", 89), ("tree", 183)])
def test_png_is_a_journal_column_at_300_dpi(name, millimetres):
    (width,) = struct.unpack(">I", render(SAMPLES[name], "en", "png")[16:20])
    assert width == pytest.approx(millimetres / 25.4 * 300, abs=1)


@pytest.mark.parametrize("format", ["png", "tif"])
@pytest.mark.parametrize(
    ("size", "dpi", "pixels"), [("4x3", 150, (600, 450)), ("700x500px", 300, (700, 500))]
)
def test_an_image_has_the_pixels_and_resolution_asked_for(format, size, dpi, pixels):
    image = Image.open(BytesIO(render(roc_chart(), "en", format, Look(size=size, dpi=dpi))))
    assert (image.size, image.mode) == (pixels, "RGB")
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)
    assert format == "png" or image.info["compression"] == "tiff_lzw"


def test_an_image_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match="Lower the dpi"):
        render(SAMPLES["nomogram"], "en", "tif", Look(dpi=2400))


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_eps_has_pale_bands_in_place_of_transparent_ones(lang, caplog):
    eps = render(roc_chart(), lang, "eps")
    assert eps.startswith(b"%!PS-Adobe-3.0 EPSF")
    assert b"0.839 0.91 0.953 setrgbcolor" in eps  # the first colour, 16% strong
    assert caplog.messages == []


@pytest.mark.parametrize("format", ["svg", "tif", "pdf", "eps"])
def test_bytes_depend_on_neither_the_date_nor_the_users_settings(format, monkeypatch):
    first = render(roc_chart(), "en", format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    with mpl.rc_context({"savefig.bbox": "tight", "axes.facecolor": "red", "font.size": 30}):
        assert render(roc_chart(), "en", format) == first


def test_global_settings_are_untouched():
    plt.figure()  # pyplot itself sets the back end when first used
    before = mpl.rcParams.copy()
    plot(roc_chart(), "ja")
    render(roc_chart(), "ja", "svg")
    assert mpl.rcParams.copy() == before


def test_threads_get_the_same_files_and_leave_the_settings_alone():
    jobs = [(roc_chart(), "en", "svg"), (SAMPLES["odds"], "ja", "png", Look(dpi=60, size="9x6"))]
    alone = [render(*job) for job in jobs]
    with mpl.rc_context({"font.size": 21}), ThreadPoolExecutor(4) as pool:
        before = mpl.rcParams.copy()
        assert list(pool.map(lambda job: render(*job), jobs * 4)) == alone * 4
        assert mpl.rcParams.copy() == before


@pytest.mark.parametrize("text", ["陽性（ようせい）です。" * 9, "x" * 90, "Youden: ≥ 52 " * 9])
@pytest.mark.parametrize("width", [7, 8, 11])
def test_broken_lines_fit_and_keep_punctuation_attached(text, width):
    lines = break_lines(text, width, len)
    assert max(map(len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert not re.search("\n[。）]|[（≥]\n", "\n".join(lines))


def test_a_number_is_never_broken():
    assert break_lines("n 1,234,567", 4, len) == ["n", "1,234,567"]


def test_cells_differ_in_greyscale_and_their_words_are_readable():
    def luminance(colour):
        linear = ((np.array(to_rgb(colour)) + 0.055) / 1.055) ** 2.4
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    def contrast(*colours):
        darker, lighter = sorted(map(luminance, colours))
        return lighter / darker

    assert min(contrast(*pair) for pair in itertools.combinations(CELL_COLOURS.values(), 2)) > 1.5
    assert min(contrast(CELL_COLOURS[cell], ink) for cell, ink in CELL_INKS.items()) > 4.5
