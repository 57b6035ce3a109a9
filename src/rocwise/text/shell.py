r"""Words of a command, written so that POSIX shells, PowerShell and cmd.exe all read them alike.

Double quotes are the only ones that all three know. A character that one of them would act on even
there is written by its code, such as `\u{24}` for a dollar sign, and the command reads it back.
"""

import re
from collections.abc import Iterable

_PLAIN = r"[\w./:=+-]+"
_ALWAYS_ACTIVE = r'`"!“”„\x00-\x1f'
_ACTIVE = (
    rf"[{_ALWAYS_ACTIVE}]"
    r"|\$(?![ )]|$)"  # a variable or a substitution, but not "Cost ($)"
    r"|%(?=[A-Za-z_][^%]*%)"  # a variable of cmd.exe, but not "95%"
    rf"|\\(?=[{_ALWAYS_ACTIVE}$%\\]|u\{{|$)"  # an escape, but not a folder's separator
)
_CODED = r"\\u\{([0-9a-f]{1,4})\}"


def joined(words: Iterable[str]) -> str:
    r"""Quote words, and join them into a line.

    Examples
    --------
    >>> print(joined(["--score", "Cost ($)", "--positive", "yes!"]))
    --score "Cost ($)" --positive "yes\u{21}"
    """
    return " ".join(map(_quoted, words))


def uncoded(word: str) -> str:
    """Restore the characters that `joined` wrote by their codes."""
    return re.sub(_CODED, lambda code: chr(int(code[1], 16)), word)


def _quoted(word: str) -> str:
    if re.fullmatch(_PLAIN, word):
        return word
    coded = re.sub(_ACTIVE, lambda active: rf"\u{{{ord(active[0]):x}}}", word)
    return f'"{coded}"'
