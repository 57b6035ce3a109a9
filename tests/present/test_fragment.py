"""A result inside another page, under a strict policy: its tables, figures and calculator."""

import math

import pytest

import rocwise as rw
from rocwise.present import page as report_page
from rocwise.present.outline import outline
from rocwise.present.records import Calculator, CategoricalTerm, NumericTerm, Section

POLICY = "default-src 'none'; script-src 'self'; style-src 'self'"
HOST = "<!DOCTYPE html><link rel=stylesheet href=r.css><script type=module src=r.js></script><main>"
MODEL = Calculator(
    "cirrhosis",
    -1.5,
    [
        NumericTerm("bilirubin", 0.8, start=2, low=0.3, high=28, log_base=2),
        NumericTerm("albumin", -0.4, start=3.5, low=2, high=5),
        CategoricalTerm("sex", [("f", 0), ("<b>m</b>", 0.7)]),
    ],
)


@pytest.fixture
def show(browser):
    """Puts sections into a page that has already loaded. Any console message fails the test."""
    files = {
        "": ("text/html", HOST),
        "r.css": ("text/css", report_page.stylesheet()),
        "r.js": ("text/javascript", report_page.script()),
    }

    def serve(route):
        kind, body = files[route.request.url.rpartition("/")[2]]
        headers = {"Content-Security-Policy": POLICY, "Content-Type": f"{kind}; charset=utf-8"}
        route.fulfill(body=str(body), headers=headers)

    def insert(*sections, width=1280, drawn=True):
        page.set_viewport_size({"width": width, "height": 720})
        html = str(report_page.fragment(sections, "en", drawn=drawn))
        page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", html)
        page.wait_for_selector(":disabled", state="detached")
        return page

    page, trouble = browser.new_page(), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.route("**/*", serve)  # every request is answered here, and none leaves the browser
    page.goto("http://localhost/")
    yield insert
    page.close()
    assert trouble == []


def copied(page):
    page.evaluate(
        """addEventListener("copy", (event) => {
            window.copied = ["plain", "html"].map((as) => event.clipboardData.getData(`text/${as}`))
        })"""
    )
    page.get_by_text("Copy table").first.click()
    return page.evaluate("window.copied")


def test_a_replaced_fragment_comes_to_life_with_its_figures_styled(show):
    for sensitivity, ppv in [(0.5, "4.9%"), (0.99, "9.2%")]:
        test = rw.from_rates(sensitivity=sensitivity, specificity=0.8).at_prevalence(0.01)
        page = show(*test.sections())
        page.get_by_role("slider").press("ArrowRight")
        assert page.locator('[data-slot="measure.ppv"]').inner_text() == ppv
    fills = "all => all.map(path => getComputedStyle(path).fill)"
    assert "rgb(127, 35, 16)" in page.locator(".drawing path").evaluate_all(fills)


def test_figures_can_be_drawn_later_and_a_wide_one_is_whole_on_a_phone(show):
    sections = rw.from_rates(sensitivity=0.9, specificity=0.8).at_prevalence(0.1).sections()
    page = show(*sections, width=390, drawn=False)
    assert page.locator("figure:empty").count() == len(outline(sections).figures) > 1
    matrix = next(each for each in outline(sections).figures.values() if each.kind == "matrix")
    place = page.locator(f'[data-figure="{matrix.number}"]')
    place.evaluate("(it, html) => { it.outerHTML = html }", str(report_page.figure(matrix, "en")))
    is_cut = "drawing => drawing.scrollWidth > drawing.clientWidth + 1"
    assert not page.locator(".drawing").evaluate(is_cut)
    page.get_by_text("Enlarge").click()
    assert page.locator(".drawing").evaluate(is_cut)


def test_the_calculator_follows_the_model_and_flags_what_it_cannot_vouch_for(show):
    def risk(bilirubin, male):
        odds = math.exp(-1.5 + 0.8 * math.log2(bilirubin) - 0.4 * 3.5 + 0.7 * male)
        return f"{odds / (1 + odds):.1%}"

    page = show(Section("Model", calculator=MODEL))
    assert page.locator("output").inner_text() == risk(2, male=False)
    page.get_by_label("sex").select_option(label="<b>m</b>")
    for typed, expected, flags in [
        ("9.5", risk(9.5, male=True), []),
        ("40", risk(40, male=True), ["Outside this range, the risk is an extrapolation."]),
        ("1e9", "> 99.9%", ["Outside this range, the risk is an extrapolation."]),
        ("0", "—", ["Enter a number above 0."]),
        ("", "—", ["Enter a number above 0."]),
    ]:
        page.get_by_label("bilirubin").fill(typed)
        assert page.locator("output").inner_text() == expected
        assert page.locator(":is(.outside, .unusable):visible").all_inner_texts() == flags


@pytest.mark.parametrize("width", [390, 1400])
def test_a_copied_table_is_a_rectangle_that_says_whose_it_is(show, main_table, width):
    page = show(Section("CRP study", tables=[main_table(["=a", "b"])]), width=width)
    plain, html = copied(page)
    title, *rows = [line.split("\t") for line in plain.split("\n")]
    assert title == ["Table 1. CRP study: Accuracy"]
    assert [len(row) for row in rows] == [12] * 9
    assert rows[1][:4] == ["'=a", "0.731 [0.619–0.820]", "< 0.001", "Closest to top-left"]
    assert (html.count("<tr"), "1.5pt solid black" in html) == (9, True)


def test_a_phone_keeps_row_names_on_top_and_says_that_there_is_more(show, main_table):
    page = show(Section("s", tables=[main_table()]), width=390)
    cue = 'caption => getComputedStyle(caption, "::after").content'
    assert "Scroll sideways" in page.locator(".overflowing caption span").evaluate(cue)
    assert page.locator(".heading:visible").first.inner_text().split()[:2] == ["alpha", "AUC"]
    on_top = """name => {
        name.closest(".scroll").scrollLeft = 200;
        const {x, bottom, width} = name.getBoundingClientRect();
        const across = [0.2, 0.5, 0.8].map(part => x + part * width);
        return across.every(at => document.elementFromPoint(at, bottom - 12) === name);
    }"""
    assert page.locator("tbody .name").first.evaluate(on_top)
    page.set_viewport_size({"width": 1600, "height": 720})
    page.locator(".overflowing").wait_for(state="detached")
    assert page.locator(".heading:visible").count() == 0


def test_details_are_folded_and_their_notes_are_not(show, section):
    page = show(Section("Main", ["The answer."]), section("extra", detail=True))
    assert page.get_by_text("Inconclusive").is_visible()
    assert not page.get_by_text("extra is useful.").is_visible()
    page.locator("#details summary").click()
    assert page.get_by_text("Table S1. extra: Cutoffs").is_visible()
