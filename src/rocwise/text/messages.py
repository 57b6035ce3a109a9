"""Messages are a key and parameters; they become words only when shown.

The key `cutoffs.tied_cutoffs` is the entry `tied_cutoffs` of `cutoffs.toml`, which lies beside the
code that uses it. Catalogues that several folders use lie in `catalogues`. In an entry,
`{n:count}` applies a number style, `{name:quoted}` adds the language's quotation marks,
`{n:row|rows}` picks an English singular or plural by a number or a list; a list is joined
with commas, and `{names:and}` ends an English one with "and".
"""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import rtoml

from rocwise.text.formats import STYLES, format_number

LANGUAGES = ("en", "zh", "ja")

_PACKAGE = Path(__file__).parents[1]
_COMMAS = {"en": ", ", "zh": "、", "ja": "、"}
_QUOTES = {"en": '"{}"', "zh": "“{}”", "ja": "「{}」"}
_LETTER, _PUNCTUATION = "\u3041-\u30ff\u4e00-\u9fff", "（）「」“”"
# These two are slow to compile, so that is left until Chinese or Japanese is written.
_UNSPACED = f"[{_LETTER}{_PUNCTUATION}]{{2}}"
_SPACED = f"[{_LETTER}][0-9A-Za-z]|[0-9A-Za-z%][{_LETTER}]"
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
        return _Wording(lang).fill(catalogue(topic)[code][lang], self.params)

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
    return rtoml.load(catalogue_files()[topic])


@cache
def catalogue_files() -> dict[str, Path]:
    places = "text/catalogues/*.toml", "features/*/*.toml", "*/*.toml"
    return {path.stem: path for place in places for path in _PACKAGE.glob(place)}


class _Wording(string.Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def fill(self, template: str, params: Mapping[str, Any]) -> str:
        words = ""
        for literal, name, style, _ in self.parse(template):
            words = self._join(words, literal)
            if name is not None:
                words = self._join(words, self.format_field(params[name], style or ""))
        return words

    def _join(self, left: str, right: str) -> str:
        """Chinese and Japanese set Latin words and numbers off by a space, but not their own."""
        if self.lang == "en":
            return left + right
        seam = left.rstrip(" ")[-1:] + right.lstrip(" ")[:1]
        if re.fullmatch(_UNSPACED, seam):
            return left.rstrip(" ") + right.lstrip(" ")
        if re.fullmatch(_SPACED, left[-1:] + right[:1]):
            return f"{left} {right}"
        return left + right

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            count = len(value) if isinstance(value, list | tuple) else value
            return format_spec.split("|")[0 if count == 1 or isinstance(count, str) else 1]
        if isinstance(value, list | tuple):
            items = [self.format_field(item, format_spec) for item in value]
            if format_spec == "and" and self.lang == "en":
                items[-2:] = [" and ".join(items[-2:])]
            return _COMMAS[self.lang].join(items)
        if format_spec in STYLES:
            return format_number(value, format_spec)
        words = say(value if isinstance(value, Message) else str(value), self.lang)
        return _QUOTES[self.lang].format(words) if format_spec == "quoted" else words
