"""Finds installed fonts that really hold every character of a chart."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib import get_data_path
from matplotlib.font_manager import FontEntry, fontManager, ttfFontProperty, weight_dict
from matplotlib.ft2font import FT2Font

from rocwise.present.charts import Chart
from rocwise.present.records import Number
from rocwise.text import InputError, Message, say
from rocwise.text.messages import catalogue

LATIN = "DejaVu Sans"  # ships with matplotlib, so a layout is the same on every machine
LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans", "ja": "ja"}

# A face for each language: matplotlib forgets `language` in text of more than one line.
_EXTRA_PACKAGE = "noto_cjk_sans_otc"
_EXTRA_FACES = {"ja": 0, "zh": 2}
_CJK_FAMILIES = {
    "zh": (
        *("Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Hiragino Sans GB"),
        *("Microsoft YaHei", "SimHei", "Heiti SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
    ),
    "ja": (
        *("Noto Sans CJK JP", "Source Han Sans JP", "Hiragino Sans", "Hiragino Kaku Gothic ProN"),
        *("Yu Gothic", "Meiryo", "MS Gothic", "IPAexGothic", "IPAGothic", "TakaoGothic"),
    ),
}
_REGULAR, _BOLD = 400, 700


@dataclass(frozen=True)
class Fonts:
    """The fonts that back up the Latin one, and the characters that none of them has."""

    script: str  # the language whose glyph forms are wanted
    fallbacks: tuple[FontEntry, ...]
    missing: frozenset[str]

    @property
    def families(self) -> list[str]:
        return [LATIN, *(font.name for font in self.fallbacks)]

    @property
    def css(self) -> str:
        """Families for a viewer on another machine, which may have none of ours."""
        names = [LATIN, "Arial", *self.families, *_CJK_FAMILIES.get(self.script, ())]
        return ", ".join([*(f"'{name}'" for name in dict.fromkeys(names)), "sans-serif"])

    @property
    def all_truetype(self) -> bool:
        return all(map(_is_truetype, self.fallbacks))

    def require_every_glyph(self) -> None:
        if self.missing:
            key = "no_cjk_font" if any(map(is_wide, self.missing)) else "no_font"
            raise InputError(f"figures.{key}", characters="".join(sorted(self.missing)[:8]))


def fonts_for(chart: Chart, lang: str) -> Fonts:
    own_words = (entry[lang] for name in ("terms", "figures") for entry in catalogue(name).values())
    characters = set("".join([*_words(chart, lang), *own_words]))
    return _choose(frozenset(filter(_has_ink, characters)) - _latin_characters(), lang)


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WFH"


@cache
def latin_font(bold: bool) -> FT2Font:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return FT2Font(str(Path(get_data_path(), "fonts", "ttf", name)))


@cache
def _latin_characters() -> frozenset[str]:
    regular, bold = (latin_font(bold).get_charmap().keys() for bold in (False, True))
    return frozenset(map(chr, regular & bold))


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


def _choose(wanted: frozenset[str], lang: str) -> Fonts:
    if not wanted:
        return Fonts(lang, (), wanted)
    script = lang if lang in _CJK_FAMILIES else _guess_script(wanted)
    partial: list[FontEntry] = []
    missing = wanted
    for font in _candidates(script):
        held = _held(font, wanted)
        if held == wanted:  # one face throughout looks better than a patchwork
            return Fonts(script, (_register(font),), frozenset())
        if held & missing:
            partial.append(font)
            missing -= held
    return Fonts(script, tuple(map(_register, partial)), missing)


def _guess_script(characters: frozenset[str]) -> str:
    """Chinese, unless there is kana or a character that Simplified Chinese does not use."""
    wide = "".join(filter(is_wide, characters))
    has_kana = any("\u3040" <= character <= "\u30ff" for character in wide)
    is_simplified = wide.encode("gb2312", "ignore").decode("gb2312") == wide
    return "zh" if is_simplified and not has_kana else "ja"


def _candidates(script: str) -> Iterator[FontEntry]:
    """One upright face of each family, best first."""
    faces = [font for font in fontManager.ttflist if font.style == "normal"]
    faces.sort(key=lambda font: (abs(_weight(font) - _REGULAR), font.fname), reverse=True)
    # Last Resort fonts claim every character, and draw a box for each.
    installed = {font.name: font for font in faces if "lastresort" not in _squeezed(font.name)}
    yield from (installed.pop(name) for name in _CJK_FAMILIES[script] if name in installed)
    yield from _extra_fonts(script)
    known = [name for names in _CJK_FAMILIES.values() for name in names]
    for name in sorted(installed, key=lambda name: (name not in known, "Sans" not in name, name)):
        yield installed[name]


def _extra_fonts(script: str) -> Iterator[FontEntry]:
    package = find_spec(_EXTRA_PACKAGE)
    if package and package.origin:
        for path in Path(package.origin).parent.glob("*.ttc"):
            yield ttfFontProperty(FT2Font(str(path), face_index=_EXTRA_FACES[script]))


def _held(font: FontEntry, characters: frozenset[str]) -> frozenset[str]:
    try:
        face = FT2Font(font.fname, face_index=font.index)
    except (OSError, RuntimeError):  # matplotlib's list outlives fonts that were removed
        return frozenset()
    return frozenset(character for character in characters if face.get_char_index(ord(character)))


def _register(font: FontEntry) -> FontEntry:
    """List the font under both our weights; matplotlib logs a warning for one it cannot find."""
    listed = {_weight(other) for other in fontManager.ttflist if other.name == font.name}
    fontManager.ttflist += [replace(font, weight=weight) for weight in {_REGULAR, _BOLD} - listed]
    return font


def _is_truetype(font: FontEntry) -> bool:
    with Path(font.fname).open("rb") as file:
        return b"glyf" in file.read(4096)  # the table directory names TrueType outlines so


def _weight(font: FontEntry) -> int:
    return weight_dict[font.weight] if isinstance(font.weight, str) else font.weight


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()
