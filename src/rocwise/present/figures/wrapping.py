"""Measures and wraps text in points, without a renderer and whatever CJK font is installed."""

import re
from functools import cache

from matplotlib.ft2font import LoadFlags

from rocwise.present.figures.fonts import is_wide, latin_font

LINE_SPACING = 1.3

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "（「『【《“"
_CLOSING = "）」』】》”、。，．：；！？・ーァィゥェォッャュョっゃゅょ"
# A line may break between words or CJK characters, but brackets, stops and operators hold on.
_UNBREAKABLE = re.compile(
    f"[{_OPENING}]*(?:[≥≤<>=±] )?(?:[{_CJK}]|[^ {_CJK}{_OPENING}]+)[{_CLOSING}]* *|."
)


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return size * max(sum(_advance(char, bold) for char in line) for line in text.split("\n"))


def text_height(text: str, size: float) -> float:
    return size * LINE_SPACING * len(text.splitlines())


def wrap(text: str, width: float, size: float, *, bold: bool = False) -> str:
    def fits(line: str) -> bool:
        return text_width(line.rstrip(), size, bold=bold) <= width

    lines = [""]
    for word in _UNBREAKABLE.findall(text):
        for piece in [word] if fits(word) else word:
            if lines[-1] and not fits(lines[-1] + piece):
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


@cache
def _advance(character: str, bold: bool) -> float:
    font = latin_font(bold)
    if is_wide(character) or not font.get_char_index(ord(character)):
        return 1.0
    return font.load_char(ord(character), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
