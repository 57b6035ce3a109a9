"""The app in Chromium, as a user works with it."""

import json
import shlex
import shutil
from pathlib import Path

import docx
import pytest
from PIL import Image

from rocwise import cli
from rocwise.app import example
from rocwise.app.forms import WORKFLOWS
from rocwise.workflows.requests.study_file import StudyFile

CASES = {"positive": ["Disease"]}
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(example.STUDY, "study.csv"))


def written(name, header, rows):
    Path(name).write_text("\n".join([header, *rows]), "utf-8")
    return Path(name)


def words_of(path):
    document = docx.Document(str(path))
    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    return [paragraph.text for paragraph in document.paragraphs] + cells


def fill_in(page, values):
    """Set the form to these values through its controls, whatever was proposed."""
    for name, value in values.items():
        field = page.locator(f"#option-{name}-field")
        kind = field.get_attribute("data-kind") if field.count() else None
        if kind == "column" and isinstance(value, list):
            if field.locator(".link").count():
                field.locator(".link").first.click()
            while (ticked := field.locator(".chosen > label input")).count():
                ticked.first.click()
            for column in value:
                field.get_by_label(column, exact=True).check()
        elif kind == "column":
            page.select_option(f"#option-{name}", value)
        elif kind:
            field.evaluate("field => field.closest('details')?.setAttribute('open', '')")
            for index, each in enumerate(value if isinstance(value, list) else [value]):
                field.locator("input").nth(index).fill(each)
        elif name == "lower":
            page.get_by_label(f"{value[0]}: Direction").select_option("lower")
        elif name == "log":
            page.check("#option-log-0")
        else:
            row = page.locator(f".labels:has(option[value={name}])")
            row.get_by_label(value[0], exact=True).select_option(name)


@pytest.mark.parametrize("command", example.CHOICES)
def test_from_a_dropped_file_to_the_commands_own_document(command, open_tab, study):
    tab, values = open_tab(), example.CHOICES[command]
    tab.page.click(f"[data-command={command}]")
    page = tab.settled()
    if issubclass(WORKFLOWS[command], StudyFile):
        tab.drop(study)
    fill_in(page, values)
    assert tab.results()
    document, saved = tab.download("[data-suffix='.docx']"), tab.download("#save-choices")
    options = json.loads(saved.read_bytes())["options"]
    assert set(options) == set(values)
    line = page.text_content("#view-code pre")
    assert cli.run(shlex.split(line)[1:]) == 0
    assert words_of(document) == words_of("results.docx")


def test_proposals_are_in_view_and_results_follow_each_change(open_tab, study, capsys):
    tab = open_tab()
    page = tab.drop(study)
    assert page.input_value("#option-truth") == "diagnosis"
    assert page.inner_text(".labels").split()[:4] == ["Disease", "n", "=", "84"]
    assert page.get_by_label("Disease", exact=True).input_value() == ""  # it is never guessed
    assert tab.results() == ""
    fill_in(page, CASES)
    assert page.get_by_label("albumin: Direction").input_value() == "higher"
    assert "0.286" in tab.results()
    page.get_by_label("albumin: Direction").select_option("lower")
    assert "0.714" in tab.results()
    page.wait_for_selector("#figures figure svg")
    page.hover("#result th.term:text-is('Sensitivity')")
    assert "TP / (TP + FN)" in page.inner_text("#tip")

    page.click("#figures [data-action=download]")
    page.select_option("#format", ".tif")
    page.fill("#look-dpi", "100")
    page.fill("#look-size", "4x5in")
    with Image.open(tab.download("#save-figure")) as image:
        assert (image.format, image.size) == ("TIFF", (400, 500))
    page.click("#figure-dialog [data-close]")
    assert "0.714" in tab.download("[data-suffix='.html']").read_text("utf-8")
    exec(page.text_content("#view-code .code:last-of-type pre"), {})
    assert "0.714" in capsys.readouterr().out


def test_doubts_are_asked_beside_their_cells_and_errors_beside_their_fields(open_tab, study):
    rows = [f"{1 + row % 2},{999 if row in (4, 9) else 10 + row % 7}" for row in range(40)]
    tab = open_tab()
    page = tab.drop(written("coded.csv", "group,marker", rows))
    assert page.locator("td.doubted").all_inner_texts() == ["999", "999"]
    assert page.locator("[data-suffix='.docx']").is_disabled()
    page.get_by_role("button", name='"2" is positive').click()
    tab.settled().locator(".question button").first.click()
    assert "38 analysed" in tab.results()
    assert page.input_value("#option-missing") == "999"
    assert page.get_by_label("1", exact=True).input_value() == "negative"

    fill_in(page, {"min_sensitivity": ["90"]})
    assert "write 90% or 0.9" in tab.settled().inner_text("#option-min_sensitivity-error")
    assert tab.results() == ""
    fill_in(page, {"min_sensitivity": ["90%"]})
    assert "Sensitivity ≥ 90%" in tab.results()


def test_a_column_for_each_group_replaces_the_outcome_and_keeps_a_direction(open_tab, study):
    tab = open_tab()
    page = tab.drop(written("wide.csv", "ill,well", [f"{i + 0.5},{i + 3.2}" for i in range(10)]))
    page.click(".instead .link")
    fill_in(page, {"cases": ["ill"], "controls": ["well"]})
    assert page.locator("#option-truth").count() == 0
    assert "0.280" in tab.results()
    page.get_by_label("ill: Direction").select_option("lower")
    assert "0.720" in tab.results()


def test_a_validation_file_is_asked_about_under_its_own_name(open_tab, study):
    rows = [f"{i % 2},{999 if i in (4, 9) else 10 + i % 7}" for i in range(40)]
    tab = open_tab()
    page = tab.drop(written("first.csv", "ill,size", [f"{i % 2},{i % 5}" for i in range(30)]))
    page.click("#group-validation")
    with page.expect_file_chooser() as chooser:
        page.click("#option-validation-choose")
    chooser.value.set_files(written("second.csv", "ill,size", rows))
    page.locator(".question:has-text('second.csv') button").first.click()
    assert "38 analysed" in tab.settled().text_content("#result")
    assert "--validation second.csv" in page.text_content("#view-code")


def test_reload_back_and_a_second_tab_lose_nothing(open_tab, study):
    first = open_tab()
    page = first.drop(study)
    fill_in(page, {**CASES, "scores": ["age"], "prevalences": ["2%"]})
    expected = first.settled().inner_text(".answer")
    page.select_option("#workflow", "rates")
    page.click("#new-study")
    page.wait_for_selector("#studies li")
    page.go_back()
    page.go_back()
    page.wait_for_selector("#option-truth")
    page.reload()
    assert first.settled().inner_text(".answer") == expected
    assert page.input_value("#option-prevalences") == "2%"

    duplicate = open_tab(page.url, beside=first)
    assert duplicate.settled().inner_text(".answer") == expected
    duplicate.drop(written("other.csv", "ill,size", [f"{i % 2},{i % 5}" for i in range(30)]))
    assert "size" in duplicate.results()
    assert duplicate.page.get_by_label("1", exact=True).input_value() == "positive"
    page.reload()
    assert first.settled().inner_text(".answer") == expected
    stored = "[localStorage.length, sessionStorage.length, document.cookie, history.state]"
    assert page.evaluate(stored) == [0, 0, "", None]


def test_saved_choices_open_on_a_corrected_file(open_tab, study, tmp_path):
    tab = open_tab()
    values = {**CASES, "scores": ["albumin"], "lower": ["albumin"], "skip_rows": ["2"]}
    fill_in(tab.drop(study), values)
    assert "179 analysed" in tab.results()
    saved = Path(shutil.copy(tab.download("#save-choices"), "choices.json"))
    assert "P001" not in saved.read_text("utf-8")

    lines = study.read_text().splitlines()
    again = open_tab()
    again.drop(saved)
    page = again.drop(written("corrected.csv", lines[0], lines[3:]))
    assert "178 analysed" in again.results()
    assert "no longer skipped" in page.inner_text("#notice")
    assert page.get_by_label("albumin: Direction").input_value() == "lower"


def test_a_late_answer_never_replaces_a_newer_one_and_work_can_be_cancelled(open_tab):
    tab, held = open_tab(), []
    tab.page.click("[data-command=rates]")
    page = tab.settled()

    def hold_the_first(route):
        response = route.fetch()
        if route.request.post_data_json["values"]["sensitivity"] == "61%":
            held.append(lambda: route.fulfill(response=response))
        else:
            route.fulfill(response=response)

    page.route("**/tasks/results*", hold_the_first)
    fill_in(page, {"specificity": "80%", "sensitivity": "61%"})
    page.click("#busy button")
    assert "Cancelled" in tab.settled().inner_text("#problem")
    page.get_by_role("button", name="Run again").click()
    while len(held) < 2:
        page.wait_for_timeout(50)
    fill_in(page, {"sensitivity": "72%"})
    assert "72" in tab.settled().inner_text("#summary")
    for release in held:
        release()
    page.wait_for_timeout(200)
    assert "72" in page.inner_text("#summary")


def test_pasted_text_stays_text_in_the_browsers_language(open_tab):
    tab = open_tab(locale="ja-JP")
    page, rows = tab.page, [f"{[HOSTILE, '</script>'][i % 2]}\t{i % 7}" for i in range(30)]
    page.click("#home [data-open=paste]")
    page.fill("#pasted", "\n".join([f"診断\t{HOSTILE}", *rows]))
    page.click("#use-pasted")
    tab.settled().get_by_label(HOSTILE, exact=True).first.select_option("positive")
    assert HOSTILE in tab.results()
    assert "感度" in tab.results()
    page.wait_for_selector("#figures svg")
    assert page.locator("main img").count() == 0
    with page.expect_navigation():
        page.select_option("#language", "zh")
    assert "灵敏度" in tab.results()


def test_it_works_by_keyboard_and_fits_the_screen(open_tab):
    tab = open_tab(color_scheme="dark")
    page = tab.page
    page.wait_for_selector("#home:not([hidden])")

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to("[data-open=example]")
    page.keyboard.press("Enter")
    tab.settled()
    tab_to("#option-scores input:not(:checked)")
    page.keyboard.press("Space")
    assert "age" in tab.settled().inner_text("#summary").split()
    assert page.evaluate("document.activeElement.checked")  # though the form was drawn again
    tab_to("[data-suffix='.xlsx']")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "example-roc.xlsx"
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(size) == [1280, 720]
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 24, 29)"
