"""Every message has all three languages, with the same placeholders."""

import re
import string
from pathlib import Path

import pytest

import rocwise as rw
from rocwise.text import LANGUAGES, format_number
from rocwise.text.formats import STYLES
from rocwise.text.messages import catalogue, catalogue_files

TOPICS = sorted(set(catalogue_files()) - {"references"})
SOURCE = "\n".join(path.read_text("utf-8") for path in Path(rw.__file__).parent.rglob("*.py"))


def placeholders(wording):
    """English alone has plurals, which are written as `{n:row|rows}`."""
    fields = string.Formatter().parse(wording)
    return {(name, style) for _, name, style, _ in fields if name is not None and "|" not in style}


@pytest.mark.parametrize("topic", TOPICS)
def test_languages_have_the_same_keys_and_placeholders(topic):
    for code, entry in catalogue(topic).items():
        assert set(entry) - {"sources"} == set(LANGUAGES), code
        english = placeholders(entry["en"])
        assert placeholders(entry["zh"]) == placeholders(entry["ja"]) == english, code
        assert {style for _, style in english} <= {*STYLES, "quoted", "and", ""}, code


def test_every_key_spelt_out_in_the_source_exists():
    keys = set(re.findall(rf'[^f]"({"|".join(TOPICS)})\.(\w+)"', SOURCE))
    keys |= {("labels", code) for code in re.findall(r'\blabel\(\s*"(\w+)"', SOURCE)}
    keys |= {("methods", code) for code in re.findall(r'\bsentence\(\s*"(\w+)"', SOURCE)}
    assert len(keys) > 100
    assert [(topic, code) for topic, code in keys if code not in (*catalogue(topic), "css")] == []


@pytest.mark.parametrize(
    ("value", "style", "written"),
    [
        (0.99996, "percent", "99.996%"),
        (0.00002, "percent", "0.002%"),
        (61 / 80, "percent", "76.3%"),
        (2.675, "ratio", "2.68"),
        (1, "percent", "100%"),
        (0.99996, "index", "0.99996"),
        (1e-300, "p", "< 0.001"),
        (0.0004, "ratio", "0.0004"),
        (float("nan"), "ratio", "—"),
    ],
)
def test_rounding_never_makes_a_number_certain(value, style, written):
    assert format_number(value, style) == written
