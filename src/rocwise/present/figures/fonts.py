"""Finds installed fonts that really hold every character of a chart."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from difflib import get_close_matches
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from matplotlib.font_manager import (
    FontEntry,
    FontPath,
    FontProperties,
    findSystemFonts,
    fontManager,
    ttfFontProperty,
    weight_dict,
)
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
    """The font families of a chart, best first, and the characters that none of them has."""

    families: tuple[str, ...]
    script: str  # the language whose glyph forms are wanted
    missing: frozenset[str] = frozenset()

    @property
    def css(self) -> str:
        """Families for a viewer on another machine, which may have none of ours."""
        first, *others = self.families
        names = [first, LATIN, "Arial", *others, *_CJK_FAMILIES.get(self.script, ())]
        safe = [re.sub(r"[^\w .-]", "", name) for name in dict.fromkeys(names)]
        return ", ".join([*(f"'{name}'" for name in safe), "sans-serif"])

    @property
    def all_truetype(self) -> bool:
        """Whether every family has TrueType outlines, rather than PostScript ones."""
        return all(_is_truetype(_face_of(family).path) for family in self.families)

    def require_every_glyph(self) -> None:
        """Refuse to draw empty boxes."""
        if self.missing:
            key = "figures.no_cjk_font" if any(map(_is_wide, self.missing)) else "figures.no_font"
            raise InputError(key, characters="".join(sorted(self.missing)[:8]))


def fonts_for(chart: Chart, lang: str, preferred: Sequence[str] = (LATIN,)) -> Fonts:
    """The `preferred` families, followed by others for the characters that they lack."""
    wanted = _own_characters(lang) | frozenset(filter(_has_ink, "".join(_words(chart, lang))))
    families = list(preferred)
    for family in dict.fromkeys([*preferred, LATIN]):
        face = _face_of(family)
        held = _held(face.path, face.face_index, wanted)
        if held and family not in families:
            families.append(family)
        wanted -= held
    if not wanted:
        return Fonts(tuple(families), lang)
    script = lang if lang in _CJK_FAMILIES else _guess_script(wanted)
    fallbacks, missing = _choose(wanted, script)
    if missing:
        _list_new_fonts()
        fallbacks, missing = _choose(wanted, script)
    return Fonts((*families, *map(_register, fallbacks)), script, missing)


def installed_family(name: str) -> str:
    """The family that the user means by `name`, whatever its case and spacing."""
    if _squeezed(name) in ("serif", "sans-serif", "monospace"):
        return FT2Font(_face_of(_squeezed(name)).path).family_name
    if _squeezed(name) not in map(_squeezed, _installed()):
        _list_new_fonts()
    fonts = {_squeezed(font.name): font for font in [*_extra_fonts("zh"), *_extra_fonts("ja")]}
    fonts |= {_squeezed(family): font for family, font in _installed().items()}
    if _squeezed(name) not in fonts:
        nearest = get_close_matches(_squeezed(name), fonts, n=5, cutoff=0)
        raise InputError(
            "figures.unknown_font", name=name, nearest=[fonts[n].name for n in nearest]
        )
    return _register(fonts[_squeezed(name)])


def _list_new_fonts() -> None:
    """matplotlib lists the system's fonts on its first run, and never looks again."""
    listed = {font.fname for font in fontManager.ttflist}
    for path in sorted(set(findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError):  # damaged, or made of bitmaps
            fontManager.addfont(path)


def _face_of(family: str) -> FontPath:
    upright = FontProperties(family=[family], style="normal", weight="normal")
    return fontManager.findfont(upright)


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
    for font in _candidates(script):
        held = _held(font.fname, font.index, wanted)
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


def _installed() -> dict[str, FontEntry]:
    """The upright face of each family that is nearest to the regular weight."""
    faces = [font for font in fontManager.ttflist if font.style == "normal"]
    faces.sort(key=lambda font: (abs(_weight(font) - _REGULAR), font.fname), reverse=True)
    # Last Resort fonts claim every character, and draw a box for each.
    return {font.name: font for font in faces if "lastresort" not in _squeezed(font.name)}


def _candidates(script: str) -> Iterator[FontEntry]:
    """One face of each family, best first."""
    installed = _installed()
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


def _held(path: str, index: int, characters: frozenset[str]) -> frozenset[str]:
    try:
        face = FT2Font(path, face_index=index)
    except (OSError, RuntimeError):  # matplotlib's list outlives fonts that were removed
        return frozenset()
    return frozenset(character for character in characters if face.get_char_index(ord(character)))


def _register(font: FontEntry) -> str:
    """List the font under both our weights; matplotlib logs a warning for one it cannot find."""
    listed = {_weight(other) for other in fontManager.ttflist if other.name == font.name}
    fontManager.ttflist += [replace(font, weight=weight) for weight in {_REGULAR, _BOLD} - listed]
    return font.name


def _is_truetype(path: str) -> bool:
    with Path(path).open("rb") as file:
        return b"glyf" in file.read(4096)  # the table directory names TrueType outlines so


def _weight(font: FontEntry) -> int:
    return weight_dict[font.weight] if isinstance(font.weight, str) else font.weight


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()
