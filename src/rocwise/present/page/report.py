"""Puts the report together."""

import base64
import hashlib
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from rocwise.present import citations
from rocwise.present.look import DEFAULT_LOOK, Look
from rocwise.present.outline import about, outline
from rocwise.present.page.drawings import figure
from rocwise.present.page.explorer import ExplorerView
from rocwise.present.page.templating import asset, render
from rocwise.present.palette import CELL_COLOURS, CELL_INKS
from rocwise.present.records import Section
from rocwise.version import __version__


def html(
    sections: Sequence[Section], lang: str, command: str | None = None, look: Look = DEFAULT_LOOK
) -> str:
    """Write the report: one file with its own figures, styles and script, which loads nothing.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}
    command : str, optional
        The command that reproduces the results.
    look : Look
        How to draw the figures.

    Returns
    -------
    str

    Examples
    --------
    >>> html([Section("CRP", ["It helps."])], "en").splitlines()[0]
    '<!DOCTYPE html>'
    """
    return render(
        "report.html",
        lang,
        subjects=[part.title for part in outline(sections).body],
        result=fragment(sections, lang, command, look),
        version=__version__,
        stylesheet=stylesheet(),
        script=script(),
        # The page's policy lets this one script run, and nothing load.
        script_hash=base64.b64encode(hashlib.sha256(script().encode()).digest()).decode(),
    )


def fragment(
    sections: Sequence[Section],
    lang: str,
    command: str | None = None,
    look: Look = DEFAULT_LOOK,
    *,
    drawn: bool = True,
) -> Markup:
    """Write the results as one `<rocwise-result>` element, with no inline script or style.

    A page that has loaded `stylesheet` and `script` may insert or replace it at any time. It
    fits the width that it is given, and follows the page's `color-scheme`.

    Parameters
    ----------
    sections : sequence of Section
    lang : {"en", "zh", "ja"}
    command : str, optional
        The command that reproduces the results.
    look : Look
        How to draw the figures.
    drawn : bool
        If False, each figure is an empty `<figure data-figure="1">`, for `figure` to replace.

    Returns
    -------
    Markup

    Examples
    --------
    >>> "It helps." in fragment([Section("CRP", ["It helps."])], "en")
    True
    """
    explorers = [
        ExplorerView(section.title, section.explorer(), lang)
        for section in sections
        if section.explorer
    ]
    return Markup(
        render(
            "result.html",
            lang,
            outline=outline(sections),
            methods=citations.methods(sections, lang),
            explorers=explorers,
            calculators=[section for section in sections if section.calculator],
            command=command,
            about=about,
            draw=partial(figure, lang=lang, look=look) if drawn else None,
        )
    )


def stylesheet() -> Markup:
    """Give the CSS of a `fragment`. It touches nothing outside the fragment.

    Returns
    -------
    Markup

    Examples
    --------
    >>> ".rocwise" in stylesheet()
    True
    """
    colours = "".join(
        f'.rocwise [data-cell="{cell}"] {{ --fill: {colour}; --ink: {CELL_INKS[cell]}; }}\n'
        for cell, colour in CELL_COLOURS.items()
    )
    return asset("tables.css", "result.css", "explorer.css", "calculator.css") + Markup(colours)


def script() -> Markup:
    """Give the JavaScript module that brings each `fragment` to life as it enters a page.

    Returns
    -------
    Markup

    Examples
    --------
    >>> "rocwise-result" in script()
    True
    """
    return asset("explorer.js", "calculator.js", "exports.js", "result.js")
