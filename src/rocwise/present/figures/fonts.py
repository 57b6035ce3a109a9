"""Chooses fonts that really hold every character of a chart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from functools import cache

from matplotlib.font_manager import (
    FontEntry,
)

from rocwise.present.charts import Chart
from rocwise.present.figures.installed import (
    CJK_FAMILIES,
    candidates,
    face_of,
    glyphs_in,
    installed_family,
    is_truetype,
    list_new_fonts,
    register,
)
from rocwise.present.number import Number
from rocwise.text import InputError, Message, say
from rocwise.text.messages import catalogue

LATIN = "DejaVu Sans"  # ships with matplotlib, so a layout is the same on every machine
LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans", "ja": "ja"}


@dataclass(frozen=True)
class Fonts:
    """The font families of a chart, best first, and the characters that none of them has."""

    families: tuple[str, ...]
    script: str  # the language whose glyph forms are wanted
    missing: frozenset[str] = frozenset()

    @property
    def css(self) -> str:
        """Families for a viewer on another machine, which may have none of ours."""
        first, *others = self.families
        names = [first, LATIN, "Arial", *others, *CJK_FAMILIES.get(self.script, ())]
        safe = [re.sub(r"[^\w .-]", "", name) for name in dict.fromkeys(names)]
        return ", ".join([*(f"'{name}'" for name in safe), "sans-serif"])

    @property
    def all_truetype(self) -> bool:
        """Whether every family has TrueType outlines, rather than PostScript ones."""
        return all(is_truetype(face_of(family).path) for family in self.families)

    def require_every_glyph(self) -> None:
        """Refuse to draw empty boxes."""
        if self.missing:
            key = "figures.no_cjk_font" if any(map(_is_wide, self.missing)) else "figures.no_font"
            raise InputError(key, characters="".join(sorted(self.missing)[:8]))


def fonts_for(
    chart: Chart, lang: str, font: str | None = None, usual: Sequence[str] = (LATIN,)
) -> Fonts:
    """The families that `font` lists, or else the `usual` ones, and others for what they lack."""
    preferred = [installed_family(name.strip()) for name in font.split(",")] if font else usual
    wanted = _own_characters(lang) | frozenset(filter(_has_ink, "".join(_words(chart, lang))))
    families = list(preferred)
    for family in dict.fromkeys([*preferred, LATIN]):
        held = _held_by_family(family, wanted)
        if held and family not in families:
            families.append(family)
        wanted -= held
    if not wanted:
        return Fonts(tuple(families), lang)
    script = lang if lang in CJK_FAMILIES else _guess_script(wanted)
    fallbacks, missing = _choose(wanted, script)
    if missing:
        list_new_fonts()
        fallbacks, missing = _choose(wanted, script)
    families += [LATIN, *map(register, fallbacks)]
    return Fonts(tuple(dict.fromkeys(families)), script, missing)


@cache
def _own_characters(lang: str) -> frozenset[str]:
    """Those of the words that drawings add to a chart's."""
    entries = [*catalogue("terms").values(), *catalogue("figures").values()]
    return frozenset(filter(_has_ink, "".join(entry[lang] for entry in entries)))


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WFH"


def _has_ink(character: str) -> bool:
    is_selector = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return not is_selector and unicodedata.category(character) not in ("Cc", "Cf")


def _words(record: object, lang: str) -> Iterator[str]:
    if isinstance(record, str | Message):
        yield say(record, lang)
    elif isinstance(record, Number):
        yield record.head
    elif is_dataclass(record):
        yield from _words([getattr(record, field.name) for field in fields(record)], lang)
    elif isinstance(record, list | tuple):
        for item in record:
            yield from _words(item, lang)


def _choose(wanted: frozenset[str], script: str) -> tuple[list[FontEntry], frozenset[str]]:
    """Fonts for the wanted characters, and the characters that no font has."""
    patchwork: list[FontEntry] = []
    missing = wanted
    for font in candidates(script):
        held = glyphs_in(font.fname, font.index, wanted)
        if held == wanted:  # one face throughout looks better
            return [font], frozenset()
        if held & missing:
            patchwork.append(font)
            missing -= held
    return patchwork, missing


def _guess_script(characters: frozenset[str]) -> str:
    """Chinese, unless there is kana or a character that Simplified Chinese does not use."""
    wide = "".join(filter(_is_wide, characters))
    has_kana = any("\u3040" <= character <= "\u30ff" for character in wide)
    is_simplified = wide.encode("gb2312", "ignore").decode("gb2312") == wide
    return "zh" if is_simplified and not has_kana else "ja"


def _held_by_family(family: str, characters: frozenset[str]) -> frozenset[str]:
    # Our own font has fewer glyphs in bold. Another may have no bold face at all.
    for weight in ("normal", "bold") if family == LATIN else ("normal",):
        face = face_of(family, weight)
        characters = glyphs_in(face.path, face.face_index, characters)
    return characters
