"""The docs' examples run, their links lead somewhere, and the glossary is current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from rocwise.cli import run

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [line for line in lines if line.startswith("rocwise ")]


@pytest.fixture
def in_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    yield
    plt.close("all")


@pytest.mark.usefixtures("in_examples")
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run_and_print_or_save_something(page, capsys):
    before = set(Path().iterdir())
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out or set(Path().iterdir()) > before


@pytest.mark.usefixtures("in_examples")
@pytest.mark.parametrize("command", [line for page in PAGES for line in commands(page)])
def test_commands_succeed(command):
    assert run(shlex.split(command)[1:]) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_methods_page_names_real_tests():
    text = (ROOT / "docs/methods.md").read_text("utf-8")
    named = set(re.findall(r"`(\w+/test_\w+\.py)`", text))
    assert named
    assert [name for name in named if not (ROOT / "tests" / name).exists()] == []


def test_the_glossary_page_is_current():
    script = runpy.run_path(str(ROOT / "docs/make_glossary.py"))
    assert script["PAGE"].read_text("utf-8") == script["glossary"]()
