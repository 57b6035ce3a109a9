"""Sizes well above real use, past which a file is refused before it can exhaust the memory."""

from rocwise.text import InputError, Message

LIMITS = {
    "piped_bytes": 2 * 10**9,
    "unpacked_bytes": 10**9,
    "sheet_cells": 20 * 10**6,
    "stored_cells": 10**9,
    "columns": 100_000,
}
_WORDINGS = {
    "piped_bytes": "files.piped_bytes",
    "unpacked_bytes": "files.unpacked_bytes",
    "sheet_cells": "files.sheet_cells",
    "stored_cells": "files.stored_cells",
    "columns": "files.columns",
}


def check_size(quantity: str, size: int) -> None:
    """Refuse a size that is past its limit."""
    if size > LIMITS[quantity]:
        excess = Message(_WORDINGS[quantity], limit=LIMITS[quantity])
        raise InputError("files.too_large", excess=excess)
