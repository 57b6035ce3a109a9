"""Every chart, drawn in every language, measured as a reader would see it."""

import itertools
import math
import re
import struct
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text

from rocwise.present import charts
from rocwise.present.charts import Anatomy, Line, Mark, Ribbon
from rocwise.present.figures import plot, render
from rocwise.present.figures.wrapping import text_width, wrap
from rocwise.present.palette import CELL_COLOURS, CELL_INKS
from rocwise.present.records import Number
from rocwise.text import LANGUAGES, Message

GRID = np.linspace(0, 1, 41)
LONG_NAME = "Serum concentration of the marker on admission, 入院时血清标志物浓度 (ng/mL)"
CAPTION = [Message("errors.missing_extra", module="a caption", extra="long")]


def term(name):
    return Message(f"terms.{name}")


def curve(label, power, **more):
    return Line(label, GRID, GRID**power, **more)


def roc_chart(label="marker, AUC 0.833 (0.702–0.914)"):
    band = Ribbon("95% band", GRID, GRID**0.35, GRID**0.1)
    names = ["Closest to top-left: ≥ 52", "Youden: ≥ 52", "Sensitivity ≥ 90%: ≥ 41.5"]
    marks = [Mark(name, x, x**0.2) for name, x in zip(names, [0.2, 0.2, 0.6], strict=True)]
    return charts.RocChart("ROC", CAPTION, [curve(label, 0.2, ribbon=band, marks=marks)])


def crowded_roc_chart():
    lines = [
        curve(name, power, marks=[Mark(f"{name}: ≥ {x}", x, x**power) for x in (0.1, 0.4)])
        for name, power in zip([LONG_NAME, *"bcdef"], [0.05, 0.1, 0.2, 0.4, 0.7, 2], strict=True)
    ]
    return charts.RocChart(LONG_NAME, [], lines)


def folds_chart():
    folds = [curve(None if i else "Folds", 0.03 + i / 80, role="fold") for i in range(15)]
    return charts.RocChart("Folds", [], [*folds, curve("Mean", 0.1), curve("Test", 0.13)])


def shares(prevalence, sensitivity=0.99, specificity=0.8):
    return {
        "tp": prevalence * sensitivity,
        "fn": prevalence * (1 - sensitivity),
        "fp": (1 - prevalence) * (1 - specificity),
        "tn": (1 - prevalence) * specificity,
    }


ANATOMIES = [
    Anatomy("sensitivity", "percent", ["tp"], ["tp", "fn"]),
    Anatomy("specificity", "percent", ["tn"], ["tn", "fp"]),
    Anatomy("accuracy", "percent", ["tp", "tn"], ["tp", "fn", "fp", "tn"]),
    Anatomy("ppv", "percent", ["tp"], ["tp", "fp"]),
    Anatomy("npv", "percent", ["tn"], ["tn", "fn"]),
    Anatomy("prevalence", "percent", ["tp", "fn"], ["tp", "fn", "fp", "tn"]),
]


def rates(*args):
    cells = shares(*args)
    return {
        part.measure: sum(map(cells.get, part.numerator)) / sum(map(cells.get, part.denominator))
        for part in ANATOMIES
    }


def people(prevalence, total=10_000):
    return {cell: total * share for cell, share in shares(prevalence).items()}


def prevalence_chart(prevalence):
    x = 1 / (1 + np.geomspace(9999, 1 / 999, 60))
    lines = []
    for name in ("ppv", "npv", "accuracy"):
        band = Ribbon(None, x, rates(x, 0.95, 0.7)[name], rates(x, 0.997, 0.88)[name])
        value = rates(prevalence)[name]
        mark = Mark(f"{value:.1%}", prevalence, value)
        lines.append(Line(term(name), x, rates(x)[name], ribbon=band, marks=[mark]))
    return charts.PrevalenceChart(term("prevalence"), CAPTION, lines, prevalence)


def matrix_chart(prevalence):
    values = rates(prevalence)
    panels = [(part, Number(values[part.measure], "percent")) for part in ANATOMIES]
    return charts.MatrixChart("2x2", CAPTION, people(prevalence), panels)


def icon_chart(prevalence, total):
    icons = {cell: round(count) for cell, count in people(prevalence, total).items()}
    icons["tn"] += total - sum(icons.values())
    return charts.IconChart("Icons", CAPTION, people(prevalence), icons, 10_000 / total)


def fagan_chart(prevalence):
    values = rates(prevalence)
    return charts.FaganChart(
        "Fagan", CAPTION, prevalence, 4.95, 0.0125, values["ppv"], 1 - values["npv"]
    )


def distribution_chart(x_label=LONG_NAME, grades=()):
    cases = np.array([0, 0.1, 0.2, 0.4, 0.3])
    cutoffs = [("Top-left: ≥ 3", 3.0), ("Youden: ≥ 3", 3.0), ("Everyone: ≥ -∞", -math.inf)]
    return charts.DistributionChart(
        "Scores", [], x_label, np.arange(6.0), cases, cases[::-1], cutoffs, grades
    )


def forest_chart(name=LONG_NAME):
    areas = [(name, Number(0.82, "index", 0.74, 0.89)), ("b", Number(1, "index", 0.9, 1))]
    gaps = [("a − b", Number(-0.09, "index", -0.17, 0.01)), ("b − c", Number(math.nan, "index"))]
    panel = charts.ForestChart.Panel
    return charts.ForestChart("Forest", CAPTION, [panel("AUC", areas, 0.5), panel(name, gaps, 0)])


SAMPLES = {
    "roc": roc_chart(),
    "crowded": crowded_roc_chart(),
    "folds": folds_chart(),
    "precision_recall": charts.PrecisionRecallChart(
        "Precision", [], Line("marker", GRID, 1 - 0.7 * GRID**3), 0.3
    ),
    "prevalence": prevalence_chart(0.001),
    "plan": charts.PlanChart(
        "Plan", [], [Line("n", 2000 * GRID, GRID**0.3, marks=[Mark("950", 950, 0.8)])], "Power"
    ),
    "distribution": distribution_chart(),
    "grades": distribution_chart(
        "Grade", ["normal", "probably normal", "不确定", "questionable", "+"]
    ),
    "forest": forest_chart(),
    "matrix": matrix_chart(0.001),
    "icons": icon_chart(0.001, 10_000),
    "people": icon_chart(0.5, 1000),
    "hundred": icon_chart(0.5, 100),
    "tree": charts.TreeChart("Tree", CAPTION, people(0.001), rates(0.001)),
    "fagan": fagan_chart(0.01),
    "fagan_rare": fagan_chart(0.001),
    "fagan_infinite": charts.FaganChart("Fagan", [], 0.5, math.inf, 0, 1, 0),
    "fagan_undefined": charts.FaganChart("Fagan", [], 0.5, 1, math.nan, 0.5, math.nan),
}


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


def svg_words(chart, lang="en", **options):
    root = ElementTree.fromstring(render(chart, lang, "svg", **options))
    return [element.text for element in root.findall(".//{*}text")]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", SAMPLES)
def test_no_text_is_clipped_overlapped_or_missing_a_glyph(name, lang, monkeypatch, caplog):
    # A missing glyph is a warning, and so a failure.
    assert_legible(plot(SAMPLES[name], lang).figure, monkeypatch)
    assert caplog.messages == []


@pytest.mark.parametrize("name", ["roc", "prevalence", "grades", "matrix", "icons", "fagan"])
def test_a_chart_fits_the_axes_it_is_given(name, monkeypatch):
    ax = Figure().add_subplot()
    assert plot(SAMPLES[name], "ja", ax) is ax
    assert plt.get_fignums() == []
    assert_legible(ax.figure, monkeypatch)


@pytest.mark.parametrize("layout", [None, "constrained", "tight", "tight afterwards"])
def test_charts_side_by_side_keep_apart(layout, monkeypatch):
    figure = Figure(figsize=(11, 5), layout=None if layout == "tight afterwards" else layout)
    for ax, name in zip(figure.subplots(1, 2), ["roc", "tree"], strict=True):
        plot(SAMPLES[name], "en", ax)
    if layout == "tight afterwards":
        figure.tight_layout()
    assert_legible(figure, monkeypatch)


def test_curves_from_charts_with_different_titles_are_named_by_them():
    ax = None
    for title in "abc":
        ax = plot(charts.RocChart(title, ["Once."], [curve("AUC", 0.2)]), "en", ax)
    assert [text.get_text() for text in ax.get_legend().texts][:3] == ["a: AUC", "b: AUC", "c: AUC"]
    assert [text.get_text() for text in ax.texts] == ["Once."]


def test_a_second_roc_chart_joins_the_first(monkeypatch):
    ax = plot(roc_chart("first"), "en")
    (own,) = ax.plot([0.5], [0.1])
    plot(roc_chart("second"), "en", ax)
    legend = ax.get_legend()
    handles = {t.get_text(): h for t, h in zip(legend.texts, legend.legend_handles, strict=True)}
    assert handles["first"].get_color() != handles["second"].get_color()
    assert own in ax.lines
    assert_legible(ax.figure, monkeypatch)
    ax.clear()
    plot(roc_chart("third"), "en", ax)
    assert "first" not in [text.get_text() for text in ax.get_legend().texts]


@pytest.mark.parametrize(("powers", "inside"), [([0.1], True), ([0.1, 8], False)])
def test_the_legend_leaves_the_graph_rather_than_cover_a_curve(powers, inside):
    ax = plot(charts.RocChart("", [], [curve("A marker", power) for power in powers]), "en")
    ax.figure.draw_without_rendering()
    assert ax.get_legend().get_window_extent().overlaps(ax.bbox) == inside


def test_rules_that_agree_share_a_marker():
    legend = plot(roc_chart(), "en").get_legend()
    topleft, youden, target = (handle.get_marker() for handle in legend.legend_handles[2:5])
    assert topleft == youden != target


def test_a_mark_never_hides_another_curves_mark():
    lines = [curve(name, 1, marks=[Mark(name, 0.5, 0.5)]) for name in "ab"]
    ax = plot(charts.RocChart("", [], lines), "en")
    first, second = (line for line in ax.lines if len(line.get_xdata()) == 1)
    assert first.get_marker() != second.get_marker()
    assert second.get_markersize() > first.get_markersize()
    assert second.get_markerfacecolor() == "none"


@pytest.mark.parametrize("chart", [roc_chart, distribution_chart, forest_chart])
def test_users_words_stay_literal(chart, monkeypatch):
    name = r"_a $x$ $\no$ <b>&"
    titled = replace(chart(name), title=name, caption=[name])
    assert svg_words(titled).count(name) >= 3
    ax = plot(titled, "en", Figure().add_subplot())  # as mathematics, drawing it would raise
    assert [words for words, _ in drawn_texts(ax.figure, monkeypatch)].count(name) >= 3


def test_title_and_caption_can_be_left_out():
    chart = replace(SAMPLES["tree"], title="The title", caption=["One.", "Two."])
    left_out = set(svg_words(chart)) - set(svg_words(chart, captioned=False))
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
        colour = mpl.colors.to_hex(stamps.get_facecolor()[0])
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


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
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


@pytest.mark.parametrize("text", ["陽性（ようせい）です。" * 9, "x" * 90, "Youden: ≥ 52 " * 9])
@pytest.mark.parametrize("width", [50, 64, 77])
def test_wrapping_fits_and_keeps_punctuation_attached(text, width):
    wrapped = wrap(text, width, 8)
    assert text_width(wrapped, 8) <= width
    assert "".join(wrapped.split()) == "".join(text.split())
    assert not re.search("\n[。）]|[（≥]\n", wrapped)


def test_cells_differ_in_greyscale_and_their_words_are_readable():
    def luminance(colour):
        linear = ((np.array(to_rgb(colour)) + 0.055) / 1.055) ** 2.4
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    def contrast(*colours):
        darker, lighter = sorted(map(luminance, colours))
        return lighter / darker

    assert min(contrast(*pair) for pair in itertools.combinations(CELL_COLOURS.values(), 2)) > 1.5
    assert min(contrast(CELL_COLOURS[cell], ink) for cell, ink in CELL_INKS.items()) > 4.5
