"""When two names or labels that are typed differently mean the same."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from rocwise.text import InputError

# Folded. "none" and "-" are absent on purpose: they are grades and test results.
MISSING_WORDS = frozenset(
    {"", ".", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "#null!"}
    | {"#nv", "#n/d", "#n/b"}  # #N/A, as Excel writes it in other European languages
)
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
DASHES = "−‐‑‒–—―"

_PLAIN = str.maketrans(DASHES, "-" * len(DASHES), INVISIBLE)
# "1,000" is left alone: it may be one or a thousand.
_WHOLE_NUMBER = re.compile(r"([+-]?)0*([0-9]+)(?:\.0*|,(?!000$)0+)?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]+)?e\+0[0-9]")  # as numpy.savetxt writes 0 and 1
_MOST_LISTED = 12
_LONGEST_SHOWN = 40


def name_key(text: str) -> str:
    """Remove the differences of case, width and spacing."""
    return "".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).casefold().split())


def spell(value: Any) -> str:
    """Write a cell as a person would: 1.0 is "1"."""
    if isinstance(value, float | np.floating) and value.is_integer() and abs(float(value)) < 1e16:
        return str(int(value))
    return str(value).strip()


def label_key(value: Any) -> str:
    """What all spellings of a label share: 1, 1.0 and "０１" have one key."""
    folded = name_key(spell(value))
    if _SCIENTIFIC.fullmatch(folded):
        folded = spell(float(folded))
    if whole := _WHOLE_NUMBER.fullmatch(folded):
        return whole[2] if whole[1] != "-" or whole[2] == "0" else f"-{whole[2]}"
    return "-" if folded == "ー" else folded


def plainest(spellings: Iterable[str]) -> str:
    """Choose among spellings of one label, whatever their order."""
    return min(spellings, key=lambda s: (len(s.encode()), s.isupper(), s.islower(), s))


def reading_order(label: str) -> tuple[float, str, str]:
    """A sort key that puts numbers first, by value, and "Site 2" before "Site 10"."""
    key = label_key(label)
    try:
        number = float(key)
    except ValueError:
        number = math.inf
    padded = re.sub("[0-9]+", lambda digits: digits[0].zfill(9), key)
    return math.inf if math.isnan(number) else number, padded, key


def shortened(text: str) -> str:
    """As much of a cell as a message has room for."""
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…"


def listed(items: Sequence[object]) -> list[str]:
    """As many items as a message has room for."""
    shown = [shortened(str(item)) for item in items[:_MOST_LISTED]]
    return [*shown, "…"] if len(items) > _MOST_LISTED else shown


def name_index(names: Sequence[str]) -> dict[str, list[int]]:
    """The positions of each folded name."""
    index: dict[str, list[int]] = {}
    for position, name in enumerate(names):
        index.setdefault(name_key(name), []).append(position)
    return index


def find_name(
    wanted: str, names: Sequence[str], index: Mapping[str, list[int]] | None = None
) -> int | None:
    """The position of a column. An exact match wins; two equally good ones are refused."""
    alike = (index or name_index(names)).get(name_key(wanted), [])
    found = [i for i in alike if names[i].strip() == wanted.strip()] or alike
    if len(found) > 1:
        raise InputError("columns.duplicate_name", name=wanted, positions=[i + 1 for i in found])
    return found[0] if found else None


def nearest_names(wanted: str, names: Sequence[str]) -> list[str]:
    """The names most like one that was not found."""
    likeness = difflib.SequenceMatcher(b=name_key(wanted))

    def distance(name: str) -> float:
        likeness.set_seq1(name_key(shortened(name)))
        return -likeness.ratio()

    nearest = sorted(filter(None, names), key=distance)
    return listed(nearest)
