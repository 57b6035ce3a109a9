import subprocess
import sys

import pytest
from rich.cells import cell_len

import rocwise as rw
from rocwise.present import terminal
from rocwise.present.records import Number, Section
from rocwise.text import LANGUAGES, Message


def test_a_section_reads_as_a_journal_table(section):
    assert terminal.text([section()], "en").splitlines() == [
        "marker",
        "══════",
        "Rows read  40",
        "Positive   marker",
        "",
        "marker is useful.",
        "",
        "Cutoffs",
        "────────────────────────────────────────────────────────────────────────",
        "Rule                   Cutoff    Sensitivity    Specificity     LR+  LR-",
        "────────────────────────────────────────────────────────────────────────",
        "Closest to top-left  ≥ -52.25  66.7% (12/18)  77.3% (17/22)       ∞    —",
        "                                  43.7–83.7%     56.6–89.9%  1.35–∞",
        "────────────────────────────────────────────────────────────────────────",
        "Limits are 95%.",
        "",
        "Note: Inconclusive",
    ]


def test_an_interval_stays_on_the_line_where_there_is_room(section):
    assert "66.7% (12/18) [43.7–83.7%]" in terminal.text([section()], "en", width=120)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("width", [40, 60, 80])
@pytest.mark.parametrize("scale", [1, 100, 1_234_567])
def test_lines_fit_and_numbers_stay_whole(section, lang, width, scale):
    made = section("血清マーカー" * 12 + "x" * 90, scale)
    text = terminal.text([made], lang, width)
    assert max(map(cell_len, text.splitlines())) <= width
    assert " \n" not in text + "\n"
    for number in (cell for cell in made.tables[0].rows[0] if isinstance(cell, Number)):
        for piece in (*number.head.split(" ("), number.interval):
            assert piece in text


@pytest.mark.parametrize("lang", ["zh", "ja"])
def test_wide_characters_line_up(section, lang):
    lines = terminal.text([section()], lang).splitlines()
    rule, header, _, row = lines[8:12]
    assert cell_len(rule) == cell_len(header) == cell_len(row)


@pytest.mark.parametrize("width", range(20, 26))
def test_cjk_sentences_fill_lines_and_keep_punctuation_in_place(width):
    answer = "曲线下面积为 0.731（95% 置信区间），截断值 ≥ 52。" * 4
    lines = terminal.text([Section("x", [answer])], "zh", width).splitlines()[2:]
    assert "".join(lines).replace(" ", "") == answer.replace(" ", "")
    assert not any(line.startswith(tuple("），。")) or line.endswith(("（", "≥")) for line in lines)
    assert min(map(cell_len, lines[:-1])) >= width - 8


def test_users_text_is_not_interpreted(section):
    text = terminal.text([section("[red]a[/red] :smile: {x}\x1b[2J")], "en")
    assert "[red]a[/red] :smile: {x} [2J" in text
    assert "\x1b" not in text


def test_what_sections_share_is_shown_once(section):
    text = terminal.text([section("a"), section("a"), section("b")], "en")
    assert (text.count("Inconclusive"), text.count("Rows read"), text.count("Cutoffs")) == (1, 1, 3)
    assert "Positive  b" in text


def test_notes_that_differ_only_in_their_marker_are_said_once():
    truth = [0, 1, 0, 1, 0, 1]
    data = {"a": [1, 2, 3, 4, 5, None], "b": [None, 2, 3, 4, 5, 6], "c": [None, None, 3, 4, 5, 6]}
    with pytest.warns(rw.MissingValuesWarning):
        curves = [rw.roc(truth, name, data=data) for name in data]
    text = terminal.text([curve.sections()[0] for curve in curves], "en")
    assert "Note: a, b: 1 observation" in text
    assert "Note: c: 2 observations" in text


def test_detail_is_printed_only_in_full_but_its_notes_always(section):
    sections = [section("folded", detail=True, notes=[Message("terms.f1")]), section("main")]
    short, full = (terminal.text(sections, "en", full=full) for full in (False, True))
    assert short.startswith("main\n")
    assert "Note: F1" in short
    assert "folded" not in short
    assert "-0.125" not in short
    assert full.startswith(short)
    assert ("folded is useful." in full, full.count("-0.125")) == (True, 2)


def test_many_notes_on_single_rows_are_counted_and_printed_in_full():
    useless = rw.roc([1, 0] * 6, [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7], n_resamples=50)
    short, full = (rw.report(useless).text(width=200, full=full) for full in (False, True))
    assert "more notes explain single rows" in short
    assert "below 0.5" in short
    assert "more notes" not in full
    assert full.count("Note:") > short.count("Note:") + 2


def test_a_result_that_is_all_detail_still_prints(section):
    assert "marker is useful." in terminal.text([section(detail=True)], "en")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("cutoff", ["≥ 0.205", "≥ 0.00012345"])
def test_the_main_table_takes_two_lines_a_cutoff_at_80_columns(main_table, lang, cutoff):
    text = terminal.text([Section("s", tables=[main_table(cutoff=cutoff)])], lang)
    assert len(text.split("alpha")[1].splitlines()) == 3 * (1 + 4 * 2) + 1
    assert max(map(cell_len, text.splitlines())) <= 80
    assert text.count("AUC = 0.731 [0.619–0.820]   P < 0.001") == 3
    assert (text.count("46.0–74.9%"), text.count("47.6–76.7%")) == (24, 0)


@pytest.mark.parametrize("options", [{"full": True}, {"width": 200}])
def test_the_main_table_is_whole_in_full_or_with_room(main_table, options):
    text = terminal.text([Section("s", tables=[main_table()])], "en", **options)
    assert (text.count("47.6–76.7%"), text.count("(26/40)")) == (24, 24)


def test_importing_is_light():
    code = (
        "import sys, rocwise.present.terminal, rocwise.present.saving, rocwise.present.notebook;"
        "assert not {'jinja2', 'matplotlib', 'xlsxwriter'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
