"""How the fields of a text file's rows line up with its header."""

import re
from collections.abc import Sequence

from rocwise.columns.names import names_identifiers
from rocwise.files.headers import Row, filled
from rocwise.text import InputError


def has_row_names(table: Sequence[Row], start: str, delimiter: str, file: str) -> bool:
    """Whether each row starts with a name that has no heading, as R's write.table writes it.

    A decimal comma in every row also makes one field more, and so does a delimiter that ends it.
    `table` starts with the header, and `start` is the beginning of the file's text.
    """
    header, rows = table[0], [row for row in table[1:] if filled(row) > 1]
    if len(rows) < 2 or set(map(len, rows)) != {len(header) + 1}:
        return False
    names, seconds = [row[0] or "" for row in rows], {row[1] or "" for row in rows}
    is_unique, ends_empty = len(set(names)) == len(rows), not any(row[-1] for row in rows)
    # R quotes its row names even if they are numbers, and writes empty text as "".
    quoted = re.search(rf'(?m)^"{re.escape(names[0])}"[{delimiter}][^\r\n]*', start)
    if quoted and is_unique:
        has_bare_cells = re.sub(rf'"[^"]*"|[{delimiter}]', "", quoted[0]) != ""
        if not ends_empty or quoted[0].endswith('""') or (names[0].isdecimal() and has_bare_cells):
            return True
    is_numbered = names == [str(number) for number in range(1, len(rows) + 1)]
    heads_ids = names_identifiers(header[0] or "id")
    if is_numbered and not (heads_ids or ends_empty or delimiter == ","):
        return True
    # The first heading suits the second field better than the first.
    second_are_ids = len(seconds) == len(rows) and all(re.fullmatch(r"\D+\d+", x) for x in seconds)
    is_misplaced = second_are_ids or not heads_ids
    if not ends_empty or (is_unique and (is_numbered or quoted) and is_misplaced):
        raise InputError("files.short_header", file=file)
    return False


def row_width(table: Sequence[Row]) -> int:
    """The header's, or one more where a program ends every row but that with a delimiter."""
    width = len(table[0])
    rows = [row for row in table[1:] if filled(row) > 1]
    padded = sum(len(row) == width + 1 and row[-1] is None for row in rows)
    ends_in_value = any(len(row) == width + 1 and row[-2] for row in rows)
    return width + 1 if ends_in_value and 10 * padded >= 9 * len(rows) else width
