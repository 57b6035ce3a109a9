"""The report as a whole."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import rocwise as rw
from rocwise.present import page as report_page
from rocwise.present import saving
from rocwise.present.records import Table

MARKUP = '</script><img src=x onerror="alert(1)"> id="a" url(#b) {{ 7*7 }} & $x$'
TRUTH = np.arange(40) < 18
SCORES = TRUTH + np.random.default_rng(0).normal(size=40)


@pytest.fixture(scope="module")
def sections():
    curve = rw.roc("sick", MARKUP, data={"sick": TRUTH, MARKUP: SCORES})
    return rw.report(curve, rw.from_counts(tp=18, fn=2, fp=5, tn=15).at_prevalence(0.01)).sections()


@pytest.fixture(scope="module")
def report(sections, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "report.html"
    saving.write(path, saving.contents(path, sections, "en", command=f"rocwise roc '{MARKUP}'"))
    return path


def test_parts_come_in_order_and_what_is_shared_comes_once(section):
    html = report_page.html([section("a"), section("a")], "en", "rocwise demo")
    parts = ["a is useful.", "Rows read", "66.7%", "Inconclusive", "We counted. We", "-0.125"]
    places = [html.index(part) for part in (*parts, "rocwise demo", "Made with rocwise")]
    assert places == sorted(places)
    assert [html.count(part) for part in parts] == [2, 1, 2, 1, 1, 2]


def test_differing_data_facts_say_whose_they_are(section):
    html = report_page.html([section("a"), section("b")], "en")
    assert re.findall(">([^>]*Data)</span></caption>", html) == ["a: Data", "b: Data"]
    assert ">Table 2. b: Cutoffs" in html


@pytest.mark.parametrize(("extra", "tables"), [("Direction", 1), ("Clusters", 2)])
def test_fuller_data_facts_stand_for_those_of_the_same_kinds(section, extra, tables):
    rows = [["Rows", "40"], ["Direction", "a rises"], [extra, "b falls"]]
    html = report_page.html([section(data=Table("Data", (), rows[:n])) for n in (2, 3)], "en")
    assert (html.count("a rises"), html.count("b falls")) == (1, 1)
    assert html.count('class="facts"') == tables


@pytest.mark.parametrize(("lang", "tag"), [("zh", "zh-Hans"), ("ja", "ja")])
def test_cjk_pages_name_their_language_and_join_sentences_closely(section, lang, tag):
    html = report_page.html([section(methods=["甲。", "乙。"])], lang)
    assert f'<html lang="{tag}">' in html
    assert "甲。乙。" in html


def test_the_same_results_give_the_same_file(sections, report):
    again = report_page.html(sections, "en", f"rocwise roc '{MARKUP}'")
    assert again.encode() == report.read_bytes()


def test_users_text_stays_text(report, visit):
    page = visit(report)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert MARKUP in page.title()
    for place in ("#summary h2", "#details summary", ".subject", "#methods", "#command", "desc"):
        assert MARKUP in page.locator(place).first.text_content()


def test_ids_are_unique_and_every_reference_finds_one(report, visit):
    page = visit(report)
    ids = page.locator("[id]").evaluate_all("all => all.map(element => element.id)")
    values = page.locator("body *").evaluate_all(
        "all => all.flatMap(each => [...each.attributes].map(a => `${a.name}=${a.value}`))"
    )
    references = set(re.findall(r"(?:href=|=url\()#([^)\n]+)", "\n".join(values)))
    assert len(ids) == len(set(ids))
    assert len(references) > 5
    assert references <= set(ids)


def test_a_figure_downloads_as_a_whole_svg_with_its_caption(report, visit):
    page = visit(report)
    with page.expect_download() as download:
        page.get_by_text("Download SVG").first.press("Enter")
    assert download.value.suggested_filename.startswith(
        "figure-1-roc-Diagnostic-accuracy-of-script"
    )
    svg = ElementTree.parse(download.value.path()).getroot()
    assert svg.tag == "{http://www.w3.org/2000/svg}svg"
    assert "Sensitivity" in list(svg.itertext())
    assert MARKUP in svg.findtext("{*}desc")


def test_a_copied_table_pastes_as_a_table(report, visit):
    page = visit(report)
    source = page.locator(".table:has(.ruled):has(.footnote)").first
    cells = source.locator("tr:not(.heading) > *").all_text_contents()
    source.get_by_role("button").click()
    page.evaluate("document.body.outerHTML = '<body><div id=document contenteditable></div>'")
    page.locator("#document").press("ControlOrMeta+V")
    assert page.locator("#document table :is(th, td)").all_text_contents() == cells
    assert page.locator("#document button").count() == 0


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_nothing_overflows_a_phone(sections, tmp_path, visit, lang):
    saving.save(tmp_path / "report.html", sections, lang)
    page = visit(tmp_path / "report.html", viewport={"width": 360, "height": 740})
    overflowing = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
    assert page.locator("html, figure, .matrix :is(th, td)").evaluate_all(overflowing) == []


def test_print_keeps_the_numbers_and_drops_the_controls(report, visit):
    page = visit(report, viewport={"width": 673, "height": 1000})  # A4 inside its margins
    page.emulate_media(media="print")
    assert page.locator(":is(.tool, input, nav):visible").count() == 0
    assert page.locator(".matrix:visible").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 673


def test_a_report_on_very_many_markers_details_the_leading_few():
    rng, truth = np.random.default_rng(0), np.arange(200) % 2
    scores = {f"m{each}": rng.normal(truth * each / 40) for each in range(40)}
    both = rw.compare(truth, scores, n_resamples=50)
    html = report_page.html(rw.report(both, *both.curves).sections(), "en")
    assert html.count("data-states=") == 5
    assert all(name in html for name in scores)
    assert len(html.encode()) < 1_500_000


def test_five_large_markers_stay_under_a_megabyte():
    rng = np.random.default_rng(0)
    truth = rng.random(20_000) < 0.3
    curves = [rw.roc(truth, truth + rng.normal(size=len(truth)), n_resamples=200) for _ in range(5)]
    html = report_page.html(rw.report(*curves).sections(), "ja")
    assert html.count("data-states=") == 5
    assert len(html.encode()) < 1_000_000
