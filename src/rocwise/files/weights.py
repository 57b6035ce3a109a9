"""The variable that an SPSS file names under Weight Cases, which pyreadstat does not pass on."""

import re
import struct
from collections.abc import Mapping

from rocwise.files.source import Source

_LAYOUT, _WEIGHT, _DICTIONARY = 64, 76, 176  # offsets in a system file
_VARIABLE = 2  # the type of a variable's record
_PORTABLE = re.compile(rb"4[0-9A-T]+/(?:5[0-9A-T]+/)?6([1-8])/(.{8})")


def weight_variable(source: Source, types: Mapping[str, str]) -> str | None:
    """Its name. `types` gives each variable's type, in the file's order."""
    numeric = [name for name, kind in types.items() if kind != "string"]
    if source.format == "por":
        found = _PORTABLE.search(re.sub(rb"[\r\n]", b"", source.content[:2000]))
        name = found[2][: int(found[1])].decode("latin-1") if found else None
        return name if name in numeric else None
    if source.format != "spss":
        return None
    order = "<" if source.content[_LAYOUT] else ">"
    (index,) = struct.unpack_from(f"{order}i", source.content, _WEIGHT)
    # The index counts records, of which a long string has several.
    offset, widths = _DICTIONARY, []
    for _ in range(index):
        kind, width, labelled, n_missing = struct.unpack_from(f"{order}4i", source.content, offset)
        if kind != _VARIABLE:
            return None
        widths.append(width)
        offset += 32
        if labelled:
            (length,) = struct.unpack_from(f"{order}i", source.content, offset)
            offset += 4 + (length + 3) // 4 * 4
        offset += 8 * abs(n_missing)
    return numeric[widths.count(0) - 1] if widths and widths[-1] == 0 else None
