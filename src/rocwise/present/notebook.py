"""Sections as a fragment of HTML, for a notebook to show."""

from collections.abc import Sequence

from rocwise.present import repeats
from rocwise.present.records import Section


def html(sections: Sequence[Section], lang: str) -> str:
    from rocwise.present.page.templating import render

    data, notes = repeats.data(sections), repeats.notes(sections)
    return render("notebook.html", lang, sections=sections, data=data, notes=notes)
