"""Sources: how they are numbered, and that every one that is cited exists."""

import runpy
import tomllib
from pathlib import Path

import pytest

import rocwise as rw
from rocwise.present import citations, page, spreadsheets
from rocwise.present.records import Section
from rocwise.text import Message
from rocwise.text.messages import catalogue

ROOT = Path(__file__).parents[2]


@pytest.fixture
def cited(monkeypatch):
    terms = catalogue("terms")
    for code, sources in {"one": ["holm1979"], "two": ["delong1988", "holm1979"]}.items():
        entry = {"en": "Used {what}.", "zh": "采用{what}。", "sources": sources}
        monkeypatch.setitem(terms, code, entry)
    monkeypatch.setitem(terms, "inner", {"en": "J", "zh": "约登", "sources": ["youden1950"]})
    inner = [Message("terms.inner")]
    sentences = [Message("terms.one", what="A"), "Plain.", Message("terms.two", what=inner)]
    return [Section("s", methods=sentences)]


def test_sources_are_numbered_in_order_of_first_citation(cited):
    methods = citations.methods(cited, "en")
    assert methods.sentences == ["Used A [1].", "Plain.", "Used J [1,2,3]."]
    assert [each[:10] for each in methods.references] == ["[1] Holm S", "[2] DeLong", "[3] Youden"]
    assert methods.references[1].endswith("Biometrics. 1988;44:837. doi:10.2307/2531595")
    assert citations.methods(cited, "zh").sentences[2] == "采用约登[1,2,3]。"


def test_the_report_and_the_spreadsheets_list_them(cited):
    for text in (page.html(cited, "en"), spreadsheets.long_csv(cited, "en").decode()):
        assert text.index("Used A [1].") < text.index("[1] Holm S.")


def test_every_source_that_a_catalogue_names_exists():
    named = {
        source
        for path in Path(rw.__file__).parent.rglob("*.toml")
        for entry in tomllib.loads(path.read_text("utf-8")).values()
        for source in entry.get("sources", ())
    }
    assert "delong1988" in named
    assert named <= set(catalogue("references"))


def test_the_page_of_references_is_current():
    script = runpy.run_path(str(ROOT / "docs" / "make_references.py"))
    assert script["PAGE"].read_text("utf-8") == script["references"](), "run make_references.py"
