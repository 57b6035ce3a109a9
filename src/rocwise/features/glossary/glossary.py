"""What each measure means, and its names in every language."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rocwise.columns.spelling import name_key
from rocwise.core.exporting import as_columns
from rocwise.core.result import Result, frozen, public
from rocwise.stats.measures import VARY_WITH_PREVALENCE
from rocwise.text import LANGUAGES, InputError, Message

FORMULAS = {
    "sensitivity": "TP / (TP + FN)",
    "specificity": "TN / (TN + FP)",
    "false_positive_rate": "FP / (FP + TN) = 1 − Sp",
    "false_negative_rate": "FN / (TP + FN) = 1 − Se",
    "ppv": "TP / (TP + FP)",
    "npv": "TN / (TN + FN)",
    "accuracy": "(TP + TN) / (TP + FN + FP + TN)",
    "balanced_accuracy": "(Se + Sp) / 2",
    "lr_positive": "Se / (1 − Sp)",
    "lr_negative": "(1 − Se) / Sp",
    "odds_ratio": "(TP × TN) / (FP × FN)",
    "youden": "Se + Sp − 1",
    "f1": "2 TP / (2 TP + FP + FN)",
    "mcc": "(TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))",
    "prevalence": "(TP + FN) / (TP + FN + FP + TN)",
    "auc": "P(X₁ > X₀) + P(X₁ = X₀) / 2",
    "average_precision": "Σ (Seᵢ − Seᵢ₋₁) × PPVᵢ",
    "cutoff": "X ≥ c",
}
_VARYING = (*VARY_WITH_PREVALENCE, "prevalence", "average_precision")


@dataclass(frozen=True)
class Entry:
    measure: str
    name: str
    meaning: str
    formula: str
    depends_on_prevalence: bool
    synonyms: Mapping[str, tuple[str, ...]]  # by language


@frozen
class Explanation(Result):
    """Terms with their meanings, formulas and synonyms, in `entries`."""

    entries: tuple[Entry, ...]

    def _columns(self) -> Mapping[str, Any]:
        rows = [
            vars(e) | {"synonyms": ", ".join(sum(e.synonyms.values(), ()))} for e in self.entries
        ]
        return as_columns(rows)


@public
def explain(term: str | None = None, *, lang: str = "en") -> Explanation:
    """Look a term up in English, Chinese or Japanese.

    Parameters
    ----------
    term : str, optional
        A measure's name or abbreviation. By default, every term is listed.
    $lang

    Returns
    -------
    Explanation
        An entry for each meaning that the term has.

    Examples
    --------
    >>> rw.explain("真阳性率").entries[0].formula
    'TP / (TP + FN)'
    """
    entries = [_entry(measure, lang) for measure in FORMULAS]
    if term is None:
        return Explanation(entries=tuple(entries), lang=lang)
    names = {entry.measure: [entry.measure, *sum(entry.synonyms.values(), ())] for entry in entries}
    found = [entry for entry in entries if _key(term) in map(_key, names[entry.measure])]
    if not found:
        known = {_key(name): name for synonyms in names.values() for name in synonyms}
        nearest = [known[key] for key in difflib.get_close_matches(_key(term), known, cutoff=0)]
        raise InputError("glossary.unknown", word=str(term), nearest=nearest)
    meanings = [Message(f"terms.{entry.measure}") for entry in found]
    notes = [Message("glossary.ambiguous", word=term, meanings=meanings)] if len(found) > 1 else []
    return Explanation(entries=tuple(found), notes=tuple(notes), lang=lang)


def _key(word: object) -> str:
    """Ignore case, width, spaces and hyphens, but not the sign that ends "LR-"."""
    return re.sub(r"[\s_'’]|-(?!$)", "", name_key(str(word)).replace("−", "-"))


def _entry(measure: str, lang: str) -> Entry:
    names = Message(f"glossary.{measure}_names")
    return Entry(
        measure,
        Message(f"terms.{measure}").text(lang),
        Message(f"glossary.{measure}").text(lang),
        FORMULAS[measure],
        measure in _VARYING,
        {each: tuple(names.text(each).split(", ")) for each in LANGUAGES},
    )
