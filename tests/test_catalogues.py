"""Every message has all three languages, with the same placeholders."""

import re
import string
from pathlib import Path
from typing import get_args

import pytest

import rocwise as rw
from rocwise.core.defaults import Interval
from rocwise.features.glossary.glossary import FORMULAS
from rocwise.stats.measures import MEASURES, Cells
from rocwise.stats.rules import RuleName
from rocwise.text import LANGUAGES, format_number
from rocwise.text.formats import STYLES
from rocwise.text.messages import catalogue, catalogue_files
from rocwise.workflows import COMMANDS, request_type
from rocwise.workflows.option import Group
from rocwise.workflows.output import Output
from rocwise.workflows.request import options_of

TOPICS = sorted(set(catalogue_files()) - {"references"})
SOURCE = "\n".join(path.read_text("utf-8") for path in Path(rw.__file__).parent.glob("*/**/*.py"))
METHODS_NAMED = set(re.findall(r'Limits\([^()]*, "(\w+)"\)', SOURCE))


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


def exists(key):
    topic, _, code = key.partition(".")
    return code in catalogue(topic)


def spelt_out():
    suffixes = "css", "html", "js", "toml"
    found = re.findall(rf'(?<!f)"((?:{"|".join(TOPICS)})\.\w+)"(?!:)', SOURCE)
    keys = {key for key in found if not key.endswith(suffixes)}
    keys |= {f"labels.{code}" for code in re.findall(r'\blabel\(\s*"(\w+)"', SOURCE)}
    return keys | {f"methods.{code}" for code in re.findall(r'\bsentence\(\s*"(\w+)"', SOURCE)}


def test_every_key_spelt_out_in_the_source_exists():
    assert len(spelt_out()) > 500
    assert [key for key in spelt_out() if not exists(key)] == []


CHOSEN = get_args(Interval)
FIXED = "score", "bootstrap", "log"
RULES = *get_args(RuleName), "min_ppv_at"
AUC_METHODS = (
    "delong",
    "delong_logit",
    "obuchowski",
    "obuchowski_logit",
    "bootstrap",
    "newcombe_score",
)
# Keys that are put together from a choice. conftest.py checks all others as they are made.
FAMILIES = {
    "cutoffs.footnote_chosen_{}": CHOSEN,
    "cutoffs.footnote_preset_{}": FIXED,
    "cutoffs.method_cutoff_{}": ("percentile", "widened_percentile", "order_statistics"),
    "cutoffs.method_rule_{}": RULES,
    "glossary.{}": FORMULAS,
    "glossary.{}_names": FORMULAS,
    "labels.band_{}": ("pointwise", "simultaneous"),
    "methods.auc_{}": AUC_METHODS,
    "methods.band_{}": ("pointwise", "simultaneous"),
    "methods.name_{}": (*AUC_METHODS, "adjusted", "reselect", *METHODS_NAMED),
    "options.group_{}": [group.name.lower() for group in Group],
    "rules.{}": RULES,
    "tables.footnote_interval_{}": FIXED,
    "tables.method_interval_{}": CHOSEN,
    "terms.{}": (*MEASURES, *Cells._fields, *FORMULAS),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_every_key_of_a_family_exists(family):
    assert [each for each in FAMILIES[family] if not exists(family.format(each))] == []


@pytest.mark.parametrize("cls", [*map(request_type, COMMANDS), Output], ids=lambda c: c.__name__)
def test_every_option_has_its_help_and_its_label(cls):
    keys = [message.key for each in options_of(cls) for message in (each.help, each.label)]
    assert [key for key in keys if not exists(key)] == []


def test_every_source_is_a_known_reference():
    cited = {s for topic in TOPICS for e in catalogue(topic).values() for s in e.get("sources", ())}
    assert len(cited) > 20
    assert cited <= set(catalogue("references"))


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
