"""How the fields of a text file's rows line up with its header."""

import re
from collections.abc import Sequence

from rocwise.files.headers import Row, filled
from rocwise.files.names import names_identifiers
from rocwise.text import InputError


def has_row_names(table: Sequence[Row], start: str, delimiter: str, file: str) -> bool:
    """Whether each row starts with a name that has no heading, as R's write.table writes it.

    A decimal comma in every row also makes one field more, and so does a delimiter that ends it.
    `table` starts with the header, and `start` is the beginning of the file's text.
    """
    header, rows = table[0], [row for row in table[1:] if filled(row) > 1]
    if len(rows) < 2 or set(map(len, rows)) != {len(header) + 1}:
        return False
    names = [row[0] for row in rows]
    numbered = names == [str(number) for number in range(1, len(rows) + 1)]
    is_numbered_oddly = numbered and not names_identifiers(header[0] or "id")
    ends_empty = not any(row[-1] for row in rows)
    # R quotes its row names even if they are numbers, and writes empty text as "".
    lines = re.findall(rf'(?m)^"{re.escape(names[0] or "")}"[{delimiter}].*', start)
    if lines and len(set(names)) == len(names):
        line = lines[0].rstrip("\r")
        quotes_all = not re.sub(rf'"[^"]*"|[{delimiter}]', "", line)
        if not ends_empty or line.endswith('""') or (str(names[0]).isdecimal() and not quotes_all):
            return True
    if is_numbered_oddly and not ends_empty and delimiter != ",":
        return True
    if is_numbered_oddly or not ends_empty:
        raise InputError("files.short_header", file=file)
    return False


def row_width(table: Sequence[Row]) -> int:
    """The header's, or one more where a program ends every row but that with a delimiter."""
    width = len(table[0])
    rows = [row for row in table[1:] if filled(row) > 1]
    padded = sum(len(row) == width + 1 and row[-1] is None for row in rows)
    ends_in_value = any(len(row) == width + 1 and row[-2] for row in rows)
    return width + 1 if ends_in_value and 10 * padded >= 9 * len(rows) else width
