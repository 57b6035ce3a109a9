"""The fonts on this machine, as matplotlib lists them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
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

from rocwise.text import InputError

# A face for each language: matplotlib forgets `language` in text of more than one line.
_EXTRA_PACKAGE = "noto_cjk_sans_otc"
_EXTRA_FACES = {"ja": 0, "zh": 2}
CJK_FAMILIES = {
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


def installed_family(name: str) -> str:
    """The family that the user means by `name`, whatever its case and spacing."""
    if _squeezed(name) in ("serif", "sans-serif", "monospace"):
        return FT2Font(face_of(_squeezed(name)).path).family_name
    if _squeezed(name) not in map(_squeezed, _installed()):
        list_new_fonts()
    fonts = {_squeezed(font.name): font for font in [*_extra_fonts("zh"), *_extra_fonts("ja")]}
    fonts |= {_squeezed(family): font for family, font in _installed().items()}
    if _squeezed(name) not in fonts:
        nearest = get_close_matches(_squeezed(name), fonts, n=5, cutoff=0)
        raise InputError(
            "figures.unknown_font", name=name, nearest=[fonts[n].name for n in nearest]
        )
    return register(fonts[_squeezed(name)])


def list_new_fonts() -> None:
    """matplotlib lists the system's fonts on its first run, and never looks again."""
    listed = {font.fname for font in fontManager.ttflist}
    for path in sorted(set(findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError):  # damaged, or made of bitmaps
            fontManager.addfont(path)


def candidates(script: str) -> Iterator[FontEntry]:
    """One face of each family, best first."""
    installed = _installed()
    yield from (installed.pop(name) for name in CJK_FAMILIES[script] if name in installed)
    yield from _extra_fonts(script)
    known = [name for names in CJK_FAMILIES.values() for name in names]
    for name in sorted(installed, key=lambda name: (name not in known, "Sans" not in name, name)):
        yield installed[name]


def face_of(family: str, weight: str = "normal") -> FontPath:
    """The file that matplotlib will draw a family from."""
    return fontManager.findfont(FontProperties(family=[family], style="normal", weight=weight))


def glyphs_in(path: str, index: int, characters: frozenset[str]) -> frozenset[str]:
    """Those of the characters that a face has a glyph for."""
    try:
        face = FT2Font(path, face_index=index)
    except (OSError, RuntimeError):  # matplotlib's list outlives fonts that were removed
        return frozenset()
    return frozenset(character for character in characters if face.get_char_index(ord(character)))


def register(font: FontEntry) -> str:
    """List the font under both our weights; matplotlib logs a warning for one it cannot find."""
    listed = {_weight(other) for other in fontManager.ttflist if other.name == font.name}
    fontManager.ttflist += [replace(font, weight=weight) for weight in {_REGULAR, _BOLD} - listed]
    return font.name


def is_truetype(path: str) -> bool:
    """Whether a font file has TrueType outlines, rather than PostScript ones."""
    with Path(path).open("rb") as file:
        return b"glyf" in file.read(4096)  # the table directory names TrueType outlines so


def _installed() -> dict[str, FontEntry]:
    """The upright face of each family that is nearest to the regular weight."""
    faces = [font for font in fontManager.ttflist if font.style == "normal"]
    faces.sort(key=lambda font: (abs(_weight(font) - _REGULAR), font.fname), reverse=True)
    # Last Resort fonts claim every character, and draw a box for each.
    return {font.name: font for font in faces if "lastresort" not in _squeezed(font.name)}


def _extra_fonts(script: str) -> Iterator[FontEntry]:
    package = find_spec(_EXTRA_PACKAGE)
    if package and package.origin:
        for path in Path(package.origin).parent.glob("*.ttc"):
            yield ttfFontProperty(FT2Font(str(path), face_index=_EXTRA_FACES[script]))


def _weight(font: FontEntry) -> int:
    return weight_dict[font.weight] if isinstance(font.weight, str) else font.weight


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()
