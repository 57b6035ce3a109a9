"""Puts the report together."""

import base64
import hashlib
from collections.abc import Sequence
from functools import partial
from itertools import count

from rocwise.present import citations, repeats
from rocwise.present.page.drawings import inline_svg
from rocwise.present.page.explorer import ExplorerView
from rocwise.present.page.templating import asset, render
from rocwise.present.palette import CELL_COLOURS, CELL_INKS
from rocwise.present.records import Section
from rocwise.version import __version__


def html(sections: Sequence[Section], lang: str, command: str | None = None) -> str:
    script = asset("explorer.js", "exports.js")
    return render(
        "report.html",
        lang,
        sections=sections,
        notes=repeats.notes(sections),
        data=repeats.data(sections),
        methods=citations.methods(sections, lang),
        explorers=[
            (section.title, ExplorerView(section.explorer(), lang))
            for section in sections
            if section.explorer
        ],
        about=repeats.titled,
        command=command,
        version=__version__,
        draw=partial(inline_svg, lang=lang),
        next_figure=count(1).__next__,
        next_table=count(1).__next__,
        colours=CELL_COLOURS,
        inks=CELL_INKS,
        script=script,
        # The page's policy lets this one script run, and nothing load.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
