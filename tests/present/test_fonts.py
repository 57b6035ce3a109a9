"""No figure shows empty boxes, whichever fonts a machine has."""

from dataclasses import replace
from io import BytesIO

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from rocwise.present.charts import Line, roc_chart
from rocwise.present.figures import fonts, installed, plot, render
from rocwise.present.look import Look
from rocwise.text import InputError


def chart(name):
    return roc_chart("ROC", [], [Line(name, np.array([0.0, 0, 1]), np.array([0.0, 1, 1]))])


@pytest.fixture
def no_system_fonts(monkeypatch):
    bundled = [font for font in fontManager.ttflist if font.fname.startswith(mpl.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", bundled)
    monkeypatch.setattr(installed, "findSystemFonts", list)
    fontManager._findfont_cached.cache_clear()
    yield
    fontManager._findfont_cached.cache_clear()


@pytest.fixture
def extra_font(no_system_fonts):
    pytest.importorskip(installed._EXTRA_PACKAGE)
    return next(installed._extra_fonts("ja"))


@pytest.fixture
def no_cjk_font(no_system_fonts, monkeypatch):
    monkeypatch.setattr(installed, "_EXTRA_PACKAGE", "a_package_that_is_not_installed")


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_the_extra_alone_is_enough_even_for_saving_later(extra_font, lang, caplog):
    ax = plot(
        replace(chart("血清标志物・腫瘍マーカー"), title="灵敏度"), lang, Figure().add_subplot()
    )
    ax.figure.savefig(BytesIO(), dpi=30)  # a missing glyph would warn, and so fail
    assert caplog.messages == []


def test_the_extra_has_each_languages_own_glyph_forms(extra_font):
    families = [fonts.fonts_for(chart("直"), lang).families[1] for lang in ("zh", "ja")]
    assert families == ["Noto Sans CJK SC", "Noto Sans CJK JP"]


def test_the_extra_holds_everyday_chinese_and_japanese(extra_font):
    pairs = [bytes([row, cell]) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF)]
    characters = frozenset(
        pair.decode(codec, "ignore") for pair in pairs for codec in ("gb2312", "euc_jp")
    ) - {""}
    assert len(characters) > 9000
    assert installed.glyphs_in(extra_font.fname, extra_font.index, characters) == characters


@pytest.mark.parametrize(
    ("name", "lang", "family"),
    [
        ("a", "zh", "Microsoft YaHei"),
        ("a", "ja", "Meiryo"),
        ("血清标志物", "en", "Microsoft YaHei"),
        ("マーカー", "en", "Meiryo"),
        ("検査値", "en", "Meiryo"),
    ],
)
def test_the_languages_own_system_font_comes_first(extra_font, name, lang, family):
    fontManager.ttflist += [replace(extra_font, name=n) for n in ("Meiryo", "Microsoft YaHei")]
    assert fonts.fonts_for(chart(name), lang).families == (fonts.LATIN, family)


def test_a_font_is_judged_by_its_glyphs_not_its_name(extra_font):
    latin = next(font for font in fontManager.ttflist if font.name == fonts.LATIN)
    fontManager.ttflist += [
        replace(latin, name="Meiryo"),
        replace(latin, name="Yu Gothic", fname="removed.ttf"),
    ]
    assert fonts.fonts_for(chart("a"), "ja").families == (fonts.LATIN, extra_font.name)


@pytest.mark.usefixtures("no_cjk_font")
@pytest.mark.parametrize(("name", "lang"), [("血清", "en"), ("a", "zh"), ("a", "ja")])
def test_without_a_font_pixels_are_refused_with_the_fix(name, lang):
    for draw in (plot, lambda *args: render(*args, "png"), lambda *args: render(*args, "pdf")):
        with pytest.raises(InputError, match=r'pip install "\.\[cjk\]"') as caught:
            draw(chart(name), lang)
        assert caught.value.lang == lang
    assert plt.get_fignums() == []


@pytest.mark.usefixtures("no_cjk_font")
def test_without_a_font_svg_keeps_live_text_quietly(caplog):
    svg = render(chart("血清"), "ja", "svg").decode()
    assert ">血清<" in svg
    assert ">感度<" in svg
    assert "'Meiryo'" in svg
    assert caplog.messages == []


@pytest.mark.usefixtures("no_cjk_font")
def test_english_needs_no_other_font_and_embeds_truetype():
    assert b"/FontFile2" in render(chart("β₂ ≥ 5 µg"), "en", "pdf")


@pytest.mark.usefixtures("no_cjk_font")
def test_the_extra_is_not_offered_for_a_script_that_it_lacks():
    with pytest.raises(InputError, match="अ") as caught:
        render(chart("अ"), "en", "png")
    assert "pip install" not in str(caught.value)


def test_postscript_outlines_are_not_embedded_as_truetype(extra_font):
    pdf = render(chart("血清"), "en", "pdf")
    assert b"/Type3" in pdf
    assert b"/FontFile2" not in pdf


def test_a_font_installed_after_matplotlibs_first_run_is_found(extra_font, monkeypatch):
    monkeypatch.setattr(installed, "_EXTRA_PACKAGE", "a_package_that_is_not_installed")
    assert fonts.fonts_for(chart("血清"), "ja").missing
    monkeypatch.setattr(installed, "findSystemFonts", lambda: [extra_font.fname, __file__])
    assert fonts.fonts_for(chart("血清"), "ja").families == (fonts.LATIN, "Noto Sans CJK JP")


def test_the_users_font_comes_first_and_others_fill_its_gaps(extra_font, caplog):
    look = Look(font="dejavu serif")
    assert "font-family: 'DejaVu Serif'," in render(chart("血清"), "en", "svg", look).decode()
    ax = plot(chart("血清"), "en", look=look)
    ax.figure.draw_without_rendering()
    plt.close(ax.figure)
    assert (
        ax.xaxis.label.get_fontname() == ax.get_legend().texts[0].get_fontname() == "DejaVu Serif"
    )
    assert caplog.messages == []


def test_one_font_can_be_named_for_latin_letters_and_another_for_the_rest(extra_font):
    fontManager.ttflist += [replace(extra_font, name="SimSun")]
    chosen = fonts.fonts_for(chart("血清"), "zh", "DejaVu Serif, SimSun")
    assert chosen.families[:2] == ("DejaVu Serif", "SimSun")
    assert not any("Noto" in family for family in chosen.families)


def test_an_unknown_font_is_refused_with_the_nearest_names():
    with pytest.raises(InputError, match='nearest names are "DejaVu Serif"'):
        render(chart("a"), "en", "png", Look(font="DejaVu Serf"))
