import subprocess
import sys

import pytest
from rich.cells import cell_len

from rocwise.present import terminal
from rocwise.present.records import Number, Section
from rocwise.text import LANGUAGES


def test_a_section_reads_as_a_journal_table(section):
    assert terminal.text([section()], "en").splitlines() == [
        "marker",
        "══════",
        "",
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
    rule, header, _, row = lines[9:13]
    assert cell_len(rule) == cell_len(header) == cell_len(row)


@pytest.mark.parametrize("width", range(20, 26))
def test_cjk_sentences_fill_lines_and_keep_punctuation_in_place(width):
    answer = "曲线下面积为 0.731（95% 置信区间），截断值 ≥ 52。" * 4
    lines = terminal.text([Section("x", [answer])], "zh", width).splitlines()[3:]
    assert "".join(lines).replace(" ", "") == answer.replace(" ", "")
    assert not any(line.startswith(tuple("），。")) or line.endswith(("（", "≥")) for line in lines)
    assert min(map(cell_len, lines[:-1])) >= width - 8


def test_users_text_is_not_interpreted(section):
    text = terminal.text([section("[red]a[/red] :smile: {x}\x1b[2J")], "en")
    assert "[red]a[/red] :smile: {x} [2J" in text
    assert "\x1b" not in text


def test_what_sections_share_is_shown_once(section):
    text = terminal.text([section("a"), section("a"), section("b")], "en")
    assert (text.count("Inconclusive"), text.count("Rows read"), text.count("Cutoffs")) == (1, 2, 3)


def test_importing_is_light():
    code = (
        "import sys, rocwise.present.terminal, rocwise.present.saving, rocwise.present.notebook;"
        "assert not {'jinja2', 'matplotlib', 'xlsxwriter'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
