"""Messages are a key and parameters; they become words only when shown.

The key `notes.tied_cutoffs` is the entry `tied_cutoffs` of `catalogues/notes.toml`. In an entry,
`{n:count}` applies a number style, `{name:quoted}` adds the language's quotation marks,
`{n:row|rows}` picks an English singular or plural, and a list is joined with commas.
"""

import re
import string
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from rocwise.text.formats import STYLES, format_number

LANGUAGES = ("en", "zh", "ja")
CATALOGUES = Path(__file__).with_name("catalogues")

_COMMAS = {"en": ", ", "zh": "、", "ja": "、"}
_QUOTES = {"en": '"{}"', "zh": "“{}”", "ja": "「{}」"}
# These would steer a terminal, reorder a line, or make an SVG or xlsx file invalid.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, init=False)
class Message:
    """A note, label or error: a stable `code` with `params`, translated by `text`."""

    key: str
    params: Mapping[str, Any]

    def __init__(self, key: str, /, **params: Any) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "params", params)

    @property
    def code(self) -> str:
        return self.key.partition(".")[2]

    def text(self, lang: str = "en") -> str:
        topic, _, code = self.key.partition(".")
        words = _Wording(lang).vformat(catalogue(topic)[code][lang], (), self.params)
        # A space sets a number off from CJK text, but a full-width bracket brings its own.
        return words if lang == "en" else words.replace("） ", "）")

    def __str__(self) -> str:
        return self.text()

    def __hash__(self) -> int:
        return hash(self.key)


Text: TypeAlias = Message | str
"""A message, or the user's own words, which are never translated or interpreted."""


def say(text: Text, lang: str) -> str:
    if isinstance(text, Message):
        return text.text(lang)
    return _UNPRINTABLE.sub(" ", text)


@cache
def catalogue(topic: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((CATALOGUES / f"{topic}.toml").read_text(encoding="utf-8"))


class _Wording(string.Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list | tuple):
            return _COMMAS[self.lang].join(self.format_field(item, format_spec) for item in value)
        if "|" in format_spec:
            return format_spec.split("|")[int(value != 1)]
        if format_spec in STYLES:
            return format_number(value, format_spec)
        words = say(value if isinstance(value, Message) else str(value), self.lang)
        return _QUOTES[self.lang].format(words) if format_spec == "quoted" else words
