"""The explorer in a real browser, against the library's own numbers."""

import numpy as np
import pytest

import rocwise as rw
from rocwise.text import format_number

CELLS = ("tp", "fn", "fp", "tn")
TRUTH = np.arange(40) < 18
SCORES = np.round(50 + 10 * TRUTH + np.random.default_rng(1).normal(0, 10, 40))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("explorer") / "report.html"
    rw.report(rw.roc(TRUTH, SCORES)).save(path)
    return path


def shown(page):
    read = """all => Object.fromEntries(all.map(e => [
        e.dataset.slot, e.getAttribute("transform") ?? (e.textContent || e.childElementCount)
    ]))"""
    return page.locator("[data-slot]").evaluate_all(read)


def people(written):
    return 0 if written == "< 1" else int(written.replace(",", ""))


def assert_agrees(slots, point):
    at = point.at_prevalence(float(slots["prevalence"].removesuffix("%")) / 100)
    for source, style, names in [
        (point, "percent", ["sensitivity", "specificity"]),
        (point, "ratio", ["lr_positive", "lr_negative"]),
        (at, "percent", ["ppv", "npv", "accuracy"]),
    ]:
        for name in names:
            assert slots[f"measure.{name}"] == format_number(getattr(source, name).value, style)
    for cell in CELLS:
        assert abs(people(slots[f"count.{cell}"]) - at.expected[cell]) <= 1
        assert abs(slots[f"icons.{cell}"] - at.expected[cell] / 10) < 1
    tp, fn, fp, tn = (people(slots[f"count.{cell}"]) for cell in CELLS)
    assert people(slots["count.test_positive"]) == tp + fp
    assert people(slots["count.diseased"]) == tp + fn
    assert people(slots["count.total"]) == tp + fn + fp + tn == 10_000
    assert sum(slots[f"icons.{cell}"] for cell in CELLS) == 1000


def assert_agrees_at_cutoff(slots, curve):
    point = curve.at(float(slots["cutoff"][2:]))
    assert_agrees(slots, point)
    assert [int(slots[f"sample.{cell}"]) for cell in CELLS] == [getattr(point, c) for c in CELLS]
    assert slots["point"] == f"translate({1000 * point.fp / 22:.0f},{1000 * point.fn / 18:.0f})"


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_both_sliders_give_the_library_s_numbers(tmp_path, visit, direction):
    curve = rw.roc(TRUTH, SCORES if direction == "higher" else -SCORES, direction=direction)
    rw.report(curve).save(tmp_path / "report.html")
    page, seen = visit(tmp_path / "report.html"), set()
    for cutoff, prevalence in [(3, 0), (9, 6), (9, 20), (17, 20), (22, 11)]:
        page.locator("[name=cutoff]").fill(str(cutoff))
        page.locator("[name=prevalence]").fill(str(prevalence))
        slots = shown(page)
        assert_agrees_at_cutoff(slots, curve)
        seen.add((slots["cutoff"], slots["prevalence"]))
    assert len(seen) == 5


def test_the_starting_state_reads_without_javascript(report, visit):
    page = visit(report, java_script_enabled=False)
    slots = shown(page)
    assert_agrees_at_cutoff(slots, rw.roc(TRUTH, SCORES))
    assert slots == shown(visit(report))
    assert page.locator("[name=cutoff]").is_disabled()
    assert page.locator(".tool:visible").count() == 0


def test_rates_have_a_prevalence_slider_only(tmp_path, visit):
    test = rw.from_rates(sensitivity=0.99, specificity=0.8)
    rw.report(test.at_prevalence(0.01), lang="ja").save(tmp_path / "rates.html")
    page = visit(tmp_path / "rates.html")
    assert (shown(page)["count.test_positive"], shown(page)["measure.ppv"]) == ("2,079", "4.8%")
    page.get_by_role("slider").press("ArrowRight")
    assert page.get_by_role("slider").get_attribute("aria-valuetext") == "2%"
    assert_agrees(shown(page), test)


def test_pointing_at_or_focusing_a_measure_names_its_cells(report, visit):
    def marked(part):
        cells = page.locator(f"td:has(mark.{part}:visible)")
        return set(cells.evaluate_all("all => all.map(cell => cell.dataset.cell)"))

    page = visit(report)
    assert marked("denominator") == set()
    page.locator("[name=prevalence]").press("Tab")
    assert (marked("numerator"), marked("denominator")) == ({"tp"}, {"tp", "fn"})
    page.locator(".measures").get_by_text("NPV").hover()
    assert (marked("numerator"), marked("denominator")) == ({"tn"}, {"tn", "fn"})
    page.mouse.move(0, 0)
    assert marked("denominator") == {"tn", "fn"}


def test_a_likelihood_ratio_marks_its_two_rates_and_holds_while_dragging(tmp_path, visit):
    rw.report(rw.from_rates(sensitivity=0.99, specificity=0.8).at_prevalence(0.1)).save(
        tmp_path / "rates.html"
    )
    page = visit(tmp_path / "rates.html")
    marked = page.locator("td:has(mark:visible) b:visible")
    page.locator(".measure", has_text="LR+").click()
    assert marked.all_inner_texts() == ["99.0%", "20.0%"]
    page.locator(".measure", has_text="NPV").hover()
    page.get_by_role("slider").hover()
    page.mouse.down()
    page.mouse.move(900, 0)
    assert shown(page)["prevalence"] != "10%"
    assert marked.all_inner_texts() == ["99.0%", "20.0%"]
    page.mouse.up()
    page.locator(".measure", has_text="LR+").click()
    assert marked.count() == 0


@pytest.mark.parametrize(("width", "height", "smallest"), [(390, 660, 11), (1280, 720, 14)])
def test_sliders_table_and_dots_share_a_screen(report, visit, width, height, smallest):
    page = visit(report, viewport={"width": width, "height": height})
    boxes = [page.locator(part).bounding_box() for part in (".bar", ".matrix", ".icons")]
    assert max(box["y"] + box["height"] for box in boxes) - boxes[0]["y"] <= height
    sizes = "all => all.map(e => parseFloat(getComputedStyle(e).fontSize))"
    assert min(page.locator(".explorer :is(small, mark, th)").evaluate_all(sizes)) >= smallest


def test_each_explorer_moves_alone(tmp_path, visit):
    rw.report(rw.roc(TRUTH, SCORES), rw.roc(TRUTH, SCORES + 100)).save(tmp_path / "two.html")
    page = visit(tmp_path / "two.html")
    page.locator("#explorer summary").click()
    before = page.locator(".explorer").all_inner_texts()
    page.locator("[name=cutoff]").last.press("Home")
    after = page.locator(".explorer").all_inner_texts()
    assert (after[0] == before[0], after[1] == before[1]) == (True, False)


@pytest.mark.parametrize(
    ("result", "slot", "expected"),
    [
        (lambda: rw.roc([0, 1], [1, 2]), "measure.lr_positive", "∞"),
        (lambda: rw.roc([0, 1, 1], [5, 5, 5]), "sample.total", "3"),
        (lambda: rw.from_counts(tp=0, fn=5, fp=0, tn=5), "measure.ppv", "—"),
    ],
)
def test_degenerate_studies_still_explore(tmp_path, visit, result, slot, expected):
    rw.report(result()).save(tmp_path / "report.html")
    page = visit(tmp_path / "report.html")
    page.locator("[name=prevalence]").press("End")
    assert shown(page)[slot] == expected
