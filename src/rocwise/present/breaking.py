"""Breaks text into lines, in English, Chinese and Japanese, for terminals and figures alike."""

import re
from collections.abc import Callable

_CJK = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_OPENING = "（「『【《“"
_CLOSING = "）」』】》”、。，．：；！？・ーァィゥェォッャュョっゃゅょ"
# A line may end at a space or beside a CJK character, but punctuation stays with its word and an
# operator with its number.
_OPERATOR = r"\(?[A-Za-z] [=<] |[≥≤<>=±] "
_WORD = re.compile(f" *[{_OPENING}]*(?:{_OPERATOR})?(?:[^ {_CJK}{_OPENING}]+|[^ ])[{_CLOSING}]*")


def break_lines(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Break `text` into lines no wider than `width`.

    A word that is wider than a line is cut, unless it is a number, which would be misread.

    Parameters
    ----------
    text : str
        One paragraph.
    width : float
        The room for a line, in the unit of `measure`.
    measure : callable
        Gives the width of a piece of text. A line is as wide as its pieces together.

    Returns
    -------
    list of str
        At least one line.

    Examples
    --------
    >>> break_lines("Youden: ≥ 52", 10, len)
    ['Youden:', '≥ 52']
    """
    lines, used = [""], 0.0
    for word in _WORD.findall(text):
        if lines[-1] and used + measure(word) <= width:
            lines[-1] += word
            used += measure(word)
            continue
        bare = word.lstrip(" ")
        lines += (
            [bare] if measure(bare) <= width or _is_number(bare) else _cut(bare, width, measure)
        )
        used = measure(lines[-1])
    return lines[1:] or lines


def _is_number(word: str) -> bool:
    return any(map(str.isdigit, word)) and not any(map(str.isalpha, word))


def _cut(word: str, width: float, measure: Callable[[str], float]) -> list[str]:
    pieces, used = [""], 0.0
    for character in word:
        if pieces[-1] and used + measure(character) > width:
            pieces.append("")
            used = 0.0
        pieces[-1] += character
        used += measure(character)
    return pieces
