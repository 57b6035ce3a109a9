"""A desktop shortcut that starts the app."""

from pathlib import Path

import pyshortcuts

from rocwise.text import InputError, Message


def make_shortcut(lang: str) -> Path:
    """Put the shortcut on the desktop, and say where. Closing its window ends the app."""
    try:
        made = pyshortcuts.make_shortcut(
            "-m rocwise app",
            name="rocwise",
            description=Message("app.tagline").text(lang),
            terminal=True,
            startmenu=False,
        )
    except OSError as error:
        raise InputError("saving.failed", path=error.filename, reason=error.strerror) from None
    return Path(made.desktop_dir, made.target)
