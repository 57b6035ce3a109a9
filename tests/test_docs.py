"""The docs' examples run and print what is shown, and their links lead somewhere."""

import json
import re
import runpy
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import rocwise as rw
from docs.make_examples import PAGES, ROOT, SHOWN, excerpt, printed

NUMBER = re.compile(r"\d+(?:\.\d+)?")
STALE = "Run: python docs/make_examples.py"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if line.startswith("rocwise ")]


def words(text):
    return re.findall(r"[^\W\d]", text)


def numbers(text):
    return [float(each) for each in NUMBER.findall(text)]


@pytest.fixture
def in_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    yield
    plt.close("all")


@pytest.mark.usefixtures("in_examples")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=name_of)
def test_python_examples_run_and_print_or_save_something(page, capsys):
    before = set(Path().iterdir())
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out or set(Path().iterdir()) > before


@pytest.mark.usefixtures("in_examples")
@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=name_of)
def test_commands_succeed_and_print_what_is_shown(page):
    outputs = {command: printed(command) for command in commands(page)}
    assert all(outputs.values())
    for shown in SHOWN.finditer(page.read_text("utf-8")):
        current = excerpt(outputs[shown["command"]], shown)
        assert words(current) == words(shown["output"]), STALE
        # NumPy's random streams may change between its versions, and resampled limits with them.
        assert numbers(current) == pytest.approx(numbers(shown["output"]), rel=0.05), STALE


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_methods_pages_name_real_tests():
    text = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/methods/*.md"))
    named = set(re.findall(r"`(?:tests/)?(\w+/test_\w+\.py)`", text))
    assert named
    assert [name for name in named if not (ROOT / "tests" / name).exists()] == []


def test_the_api_page_lists_every_public_name():
    listed = re.findall(r"^   (\w+)$", (ROOT / "docs/api.md").read_text("utf-8"), re.M)
    assert set(rw.__all__) - set(listed) == {"__version__"}


@pytest.mark.usefixtures("in_examples")
def test_the_references_program_gives_what_json_prints():
    names = {}
    exec(blocks(ROOT / "docs/reference.md", "python")[-1], names)
    command = "rocwise roc study.csv --truth diagnosis --positive Cancer --score marker --json"
    assert names["answer"].to_dict() == json.loads(printed(command))


def test_the_release_has_one_version():
    assert f"\nversion: {rw.__version__}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    newest = re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)
    assert newest[1] == rw.__version__


def test_the_glossary_page_is_current():
    script = runpy.run_path(str(ROOT / "docs/make_glossary.py"))
    assert script["PAGE"].read_text("utf-8") == script["glossary"]()
